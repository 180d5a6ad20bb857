import type { Backoffice } from '../backoffice.ts';
import { descendants, isVisible, lineage } from './dom.ts';
import { rollbackIn } from './rollback.ts';
import { nameOf, type Row } from './trees.ts';

interface Selectable extends HTMLElement {
  selectable?: boolean;
  selected?: boolean;
  selectableTarget?: HTMLElement;
  label?: string;
  name?: string;
  item?: Row;
}

export interface PickerItem {
  /** Absent where the picker keeps it to itself. */
  unique?: string | null;
  name: string;
  selected: boolean;
  /** Does what a click on it does, if that leaves it selected or not as wanted. */
  set(this: void, isSelected: boolean): void;
}

interface Option {
  unique?: unknown;
  name?: string;
  variant?: { name: string };
  variants?: { name: string }[];
  language?: { name: string };
}

/** Umbraco's pickers draw their items from a list in their own state, so an item's place and name tell its unique. */
function uniqueOf(element: Element, name: string): string | undefined {
  const root = element.getRootNode() as ShadowRoot;
  const state = Object(root.host) as Record<PropertyKey, unknown> & {
    constructor: { elementProperties?: Map<PropertyKey, unknown> };
  };
  const drawn = [...root.querySelectorAll(element.localName)];
  for (const property of state.constructor.elementProperties?.keys() ?? []) {
    const list = state[property];
    if (!Array.isArray(list) || list.length !== drawn.length) continue;
    const option = Object(list[drawn.indexOf(element)]) as Option;
    const names = [option, option.variant, option.variants?.[0], option.language].map((each) => each?.name);
    if (typeof option.unique === 'string' && (property === 'variantLanguageOptions' || names.includes(name)))
      return option.unique;
  }
  return undefined;
}

/** The items that a picker shows and lets a person select. */
export function pickerItems(backoffice: Backoffice, modal: Element): PickerItem[] {
  const versions = rollbackIn(modal)?.items;
  if (versions) return versions;
  const selectable = descendants(modal).filter(
    (element: Partial<Selectable>) => element.selectable === true && 'selectableTarget' in element,
  ) as Selectable[];
  return selectable.filter(isVisible).map((element) => {
    const row = lineage(element)
      .slice(0, 2)
      .map((each) => (each as Selectable).item)
      .find(Boolean);
    const name = element.label ?? element.name ?? (row ? nameOf(backoffice, row) : '');
    return {
      unique: row ? row.unique : uniqueOf(element, name),
      name,
      selected: Boolean(element.selected),
      set(isSelected) {
        if (Boolean(element.selected) !== isSelected) (element.selectableTarget ?? element).click();
      },
    };
  });
}
