import type { Backoffice } from '../backoffice.ts';
import { descendants, isVisible, lineage } from './dom.ts';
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
  element: Selectable;
}

/** The dialogs that save and publish list one item for each culture, and label it with the variant's name. */
function cultureOf(element: Element): string | undefined {
  const root = element.getRootNode() as ShadowRoot & { host?: { variantLanguageOptions?: { unique: string }[] } };
  return root.host?.variantLanguageOptions?.[[...root.querySelectorAll(element.localName)].indexOf(element)]?.unique;
}

/** The items that a picker shows and lets a person select. */
export function pickerItems(backoffice: Backoffice, modal: Element): PickerItem[] {
  const selectable = descendants(modal).filter(
    (element: Partial<Selectable>) => element.selectable === true && 'selectableTarget' in element,
  ) as Selectable[];
  return selectable.filter(isVisible).map((element) => {
    const row = lineage(element)
      .slice(0, 2)
      .map((each) => (each as Selectable).item)
      .find(Boolean);
    const name = element.label ?? element.name ?? (row ? nameOf(backoffice, row) : '');
    return { unique: row ? row.unique : cultureOf(element), name, selected: Boolean(element.selected), element };
  });
}
