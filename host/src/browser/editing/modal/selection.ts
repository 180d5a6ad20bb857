// A picker keeps its selection to itself and writes it over the modal's value, so it is set where a click sets it.
import type { Backoffice } from '../../backoffice.ts';
import type { Call } from '../../calls/call.ts';
import { refusal } from '../../calls/result.ts';
import { descendants, queryAll } from '../../umbraco/dom.ts';
import type { Modal } from '../../umbraco/modals.ts';
import { pickerItems } from '../../umbraco/picker-items.ts';
import { pickItem } from '../../umbraco/picker.ts';
import { rollbackIn } from '../../umbraco/rollback.ts';

interface LanguagePickerElement extends Element {
  variantLanguageOptions: { unique: string }[];
  selectionManager: { getSelection(): string[]; setSelection(selection: string[]): void };
  pickableFilter?(option: unknown): boolean;
}

interface LanguagePicker {
  selection: string[];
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

/** Checks that a person could select these, and gives the function that does. None if the modal is no known picker. */
export async function prepareSelection(
  call: Call,
  modal: Modal & { element: Element },
  wanted: (string | null)[],
): Promise<(() => void) | undefined> {
  const languages = languagePicker(modal.element);
  if (languages) return () => languages.select(wanted as string[]);
  const selection = selectionIn(call.backoffice, modal);
  if (!selection) return undefined;

  const toggles: (() => void)[] = [];
  for (const unique of new Set([...selection, ...wanted])) {
    const isWanted = wanted.includes(unique);
    if (isWanted !== selection.includes(unique) || rollbackIn(modal.element))
      toggles.push((await pickItem(call, modal, { unique }, !isWanted)).toggle);
  }
  return () => toggles.forEach((toggle) => toggle());
}
