// A picker keeps its selection to itself and writes it over the modal's value, so it is set where a click sets it.
import type { Call } from '../../calls/call.ts';
import { refusal } from '../../calls/result.ts';
import { descendants, queryAll } from '../../umbraco/dom.ts';
import type { Modal } from '../../umbraco/modals.ts';
import { pickerItems } from '../../umbraco/picker-items.ts';
import { pickItem } from '../../umbraco/picker.ts';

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

/** Checks that a person could select these, and gives the function that does. None if the modal is no known picker. */
export async function prepareSelection(
  call: Call,
  modal: Modal & { element: Element },
  wanted: (string | null)[],
): Promise<(() => void) | undefined> {
  const languages = languagePicker(modal.element);
  if (languages) return () => languages.select(wanted as string[]);
  const knowsUniques = pickerItems(call.backoffice, modal.element).some(({ unique }) => unique !== undefined);
  if (!knowsUniques && queryAll(modal.element, 'umb-tree').length === 0) return undefined;

  const { selection = [] } = Object(modal.context.getValue()) as { selection?: (string | null)[] };
  const toggles: (() => void)[] = [];
  for (const unique of new Set([...selection, ...wanted])) {
    const isWanted = wanted.includes(unique);
    if (isWanted !== selection.includes(unique))
      toggles.push((await pickItem(call, modal, { unique }, !isWanted)).toggle);
  }
  return () => toggles.forEach((toggle) => toggle());
}
