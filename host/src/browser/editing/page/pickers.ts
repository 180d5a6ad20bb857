// Pickers as fields. They have no native input, so they are known by their elements.
import type { UmbPickerInputContext } from '@umbraco-cms/backoffice/picker-input';
import type { Backoffice } from '../../backoffice.ts';
import { contextAt, descendants, isVisible, lineage } from '../../umbraco/dom.ts';
import { registered } from '../../umbraco/extensions.ts';
import { nameOf } from '../../umbraco/trees.ts';
import { idFrom, labelAbove, type Field } from './fields.ts';

export const PROPERTY_EDITOR = 'property-editor';

/** What each one picks. */
const PICKERS: Record<string, string | undefined> = {
  'umb-input-document': 'document',
  'umb-input-media': 'media',
  'umb-input-rich-media': 'media',
  'umb-input-member': 'member',
  'umb-input-member-group': 'member-group',
  'umb-input-document-type': 'document-type',
  'umb-input-media-type': 'media-type',
  'umb-input-member-type': 'member-type',
  'umb-data-type-input': 'data-type',
  'umb-input-language': 'language',
  'umb-input-section': 'section',
  'umb-user-input': 'user',
  'umb-user-group-input': 'user-group',
  'umb-data-type-details-workspace-property-editor-picker': PROPERTY_EDITOR,
};

export interface PickerElement extends HTMLElement {
  selection?: string[];
  value?: unknown;
  max?: number;
  multiple?: boolean;
  readonly?: boolean;
  startNode?: { unique?: string | null };
  allowedContentTypeIds?: string[];
  folderFilter?: string;
  documentTypesOnly?: boolean;
  elementTypesOnly?: boolean;
  propertyEditorUiAlias?: string;
}

export interface Picked {
  unique: string;
  name?: string;
}

export interface Picker {
  id: string;
  label: string;
  /** An entity type, `section` or `property-editor`. */
  picks: string;
  isLocked: boolean;
  element: PickerElement;
}

/** The pickers that a person sees in `root`. Their ids differ from those of its `fields`. */
export function pickersIn(root: Element, fields: Field[]): Picker[] {
  const isPicker = ({ localName }: Element): boolean => localName in PICKERS;
  const taken = fields.map(({ id }) => id);
  return (descendants(root, isPicker).filter(isPicker).filter(isVisible) as PickerElement[]).map((element) => {
    const label = labelAbove(element) ?? '';
    return {
      id: idFrom(label, taken),
      label,
      picks: PICKERS[element.localName] ?? '',
      isLocked: Boolean(element.readonly) || lineage(element).some((each) => each.hasAttribute('inert')),
      element,
    };
  });
}

/** The extensions that a picker offers, if it picks no entities. */
export function extensionsFor(backoffice: Backoffice, { picks }: Picker): Required<Picked>[] | undefined {
  const editors = (): ReturnType<typeof registered> =>
    registered(backoffice, 'propertyEditorUi').filter(({ meta }) => meta?.propertyEditorSchemaAlias);
  const manifests = picks === PROPERTY_EDITOR ? editors() : picks === 'section' && registered(backoffice, picks);
  return manifests ? manifests.map((each) => ({ unique: each.alias, name: backoffice.labelOf(each) })) : undefined;
}

export const isRichMedia = ({ element }: Picker): boolean => element.localName === 'umb-input-rich-media';

export function pickedIn(backoffice: Backoffice, picker: Picker): Picked[] {
  const { element, picks } = picker;
  const context = contextAt<UmbPickerInputContext>(element, 'UmbPickerInputContext');
  const uniques = picks === PROPERTY_EDITOR ? [element.propertyEditorUiAlias] : (context?.getSelection() ?? []);
  const items: Picked[] = extensionsFor(backoffice, picker) ?? context?.getSelectedItems() ?? [];
  return uniques
    .filter((unique): unique is string => Boolean(unique))
    .map((unique) => {
      const item = items.find((each) => each.unique === unique);
      return { unique, name: item && nameOf(backoffice, item) };
    });
}

export function mostIn({ picks, element }: Picker): number {
  return picks === PROPERTY_EDITOR || element.multiple === false ? 1 : element.max || Infinity;
}
