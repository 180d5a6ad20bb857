// A picker keeps its selection to itself and writes it over the modal's value, so it is set where a click sets it.
import type { Backoffice } from '../../backoffice.ts';
import type { Call } from '../../calls/call.ts';
import { refusal } from '../../calls/result.ts';
import type { Choice } from '../../generated/engine.ts';
import { descendants, queryAll } from '../../umbraco/dom.ts';
import type { Modal } from '../../umbraco/modals.ts';
import { pickerItems } from '../../umbraco/picker-items.ts';
import { pickItem } from '../../umbraco/picker.ts';
import { rollbackIn } from '../../umbraco/rollback.ts';

interface LanguagePickerElement extends Element {
  variantLanguageOptions: { unique: string; language?: { name: string } }[];
  selectionManager: { getSelection(): string[]; setSelection(selection: string[]): void };
  pickableFilter?(option: unknown): boolean;
}

interface LanguagePicker {
  selection: string[];
  choices: Choice[];
  select(cultures: string[]): void;
}

/** The list of cultures in the dialogs that save, publish and unpublish. */
export function languagePicker(modal: Element): LanguagePicker | undefined {
  const picker = descendants(modal).find((each) => 'variantLanguageOptions' in each && 'selectionManager' in each) as
    LanguagePickerElement | undefined;
  if (!picker) return undefined;
  const pickable = picker.variantLanguageOptions
    .filter((option) => picker.pickableFilter?.(option) ?? true)
    .map(({ unique }) => unique);
  return {
    selection: picker.selectionManager.getSelection(),
    choices: picker.variantLanguageOptions.map(({ unique, language }) => ({ id: unique, label: language?.name ?? '' })),
    select(cultures) {
      const refused = cultures.find((culture) => !pickable.includes(culture));
      if (refused !== undefined) {
        throw refusal(
          'disabled',
          `\`${refused}\` has not been created or is read-only. These can be chosen: ${pickable.join(', ') || 'none'}.`,
        );
      }
      picker.selectionManager.setSelection(cultures);
    },
  };
}

/** What is selected, if the modal is a known picker. Some write their value only when they are submitted. */
export function selectionIn(
  backoffice: Backoffice,
  { element, context }: Modal & { element: Element },
): (string | null)[] | undefined {
  const languages = languagePicker(element);
  if (languages) return languages.selection;
  const { selection } = Object(context.getValue()) as { selection?: unknown };
  const written = Array.isArray(selection) ? (selection as (string | null)[]) : [];
  if (queryAll(element, 'umb-tree').length > 0) return written;
  const shown = pickerItems(backoffice, element).filter(({ unique }) => unique !== undefined);
  if (shown.length === 0) return undefined;
  const isSelected = (wanted: string | null): boolean =>
    shown.find(({ unique }) => unique === wanted)?.selected ?? true;
  return [...new Set([...written, ...shown.map(({ unique }) => unique ?? null)])].filter(isSelected);
}

export interface Selecting {
  /** Of the items that have one. */
  uniques: (string | null)[];
  select(this: void): void;
  /** A picker that takes one item keeps the last. */
  isKept(this: void): boolean;
}

/** Checks that a person could select these and no others. Each is a unique, a name or a path. */
export async function prepareSelection(
  call: Call,
  modal: Modal & { element: Element },
  wanted: (string | null)[],
): Promise<Selecting> {
  const languages = languagePicker(modal.element);
  if (languages) {
    const { choices } = languages;
    const uniques = wanted.map(
      (each) => choices[call.ask('choose', { what: 'culture', wanted: String(each), choices })].id,
    );
    return { uniques, select: () => languages.select(uniques), isKept: () => true };
  }
  const selection = selectionIn(call.backoffice, modal) ?? [];
  const isRollback = Boolean(rollbackIn(modal.element));
  const uniques: Selecting['uniques'] = [];
  const toggles: (() => void)[] = [];
  const checks: (() => boolean)[] = [];
  for (const each of new Set(wanted)) {
    const picking = selection.includes(each) && !isRollback ? undefined : await pickItem(call, modal, each, false);
    const unique = picking ? picking.item.unique : each;
    if (picking && (unique === undefined || isRollback || !selection.includes(unique))) toggles.push(picking.toggle);
    if (unique !== undefined) uniques.push(unique);
    checks.push(picking?.isSelected ?? (() => Boolean(selectionIn(call.backoffice, modal)?.includes(each))));
  }
  for (const unique of selection.filter((each) => !uniques.includes(each)))
    toggles.unshift((await pickItem(call, modal, unique, true)).toggle);
  return {
    uniques,
    select: () => toggles.forEach((toggle) => toggle()),
    isKept: () => checks.every((check) => check()),
  };
}
