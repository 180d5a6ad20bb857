import type { Backoffice } from '../backoffice.ts';
import type { Call } from '../calls/call.ts';
import { languageName } from '../drafts/draft.ts';
import { fieldsIn } from '../editing/page/fields.ts';
import type { FieldChange } from '../generated/engine.ts';
import { queryAll } from './dom.ts';
import type { Modal } from './modals.ts';
import { pickerItems } from './picker-items.ts';
import { nameOf, Tree } from './trees.ts';

/** All that has been chosen or entered in a modal. */
export interface Choice {
  /** Uniques, or names where a picker keeps those to itself. */
  selection: (string | null)[];
  fields: FieldChange[];
  order: string[];
}

export function choiceIn(backoffice: Backoffice, { context, element }: Modal): Choice {
  if (!element) return { selection: [], fields: [], order: [] };
  const { selection, destination } = Object(context.getValue()) as {
    selection?: unknown;
    destination?: { unique?: string | null };
  };
  const held = [...(Array.isArray(selection) ? (selection as unknown[]) : []), destination?.unique];
  const shown = pickerItems(backoffice, element)
    .filter(({ selected }) => selected)
    .map(({ unique, name }) => (unique === undefined ? name : unique));
  const tables = queryAll<Element & { sortable?: boolean; items: { id: string }[] }>(element, 'umb-table');
  return {
    selection: [...new Set([...held.filter((each) => typeof each === 'string' || each === null), ...shown])],
    fields: fieldsIn(element).map(({ label, value }) => ({ field: label, value: String(value) })),
    order: tables.flatMap(({ sortable, items }) => (sortable ? items.map(({ id }) => id) : [])),
  };
}

/** The choice by name, for a preview. What is picked in a tree need not be on screen. */
export async function describeChoice(
  call: Call,
  modal: Modal & { element: Element },
): Promise<{ picked: string[]; cultures?: string[]; changes?: FieldChange[] }> {
  const { backoffice } = call;
  const { selection, fields, order } = choiceIn(backoffice, modal);
  const changes = [
    ...fields.filter(({ field, value }) => field && value),
    ...(order.length > 0 ? [{ field: 'The order' }] : []),
  ];
  const entered = changes.length > 0 && { changes };
  const { top } = backoffice.workspaces;
  if (queryAll(modal.element, '*').some((each) => 'variantLanguageOptions' in each))
    return {
      picked: [],
      cultures: selection.map((culture) => (top ? languageName(top, String(culture)) : String(culture))),
      ...entered,
    };

  const shown = pickerItems(backoffice, modal.element);
  const alias = queryAll<Element & { alias?: string }>(modal.element, 'umb-tree').at(0)?.alias;
  const names = selection.map(async (unique) => {
    const name = shown.find((item) => item.unique === unique)?.name;
    const row =
      name === undefined && alias ? await new Tree(call, call.ask('tree', { alias })).findByUnique(unique) : undefined;
    return name ?? (row ? nameOf(backoffice, row) : String(unique));
  });
  return { picked: await Promise.all(names), ...entered };
}
