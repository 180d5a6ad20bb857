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
    return { unique: row?.unique, name, selected: Boolean(element.selected), element };
  });
}
