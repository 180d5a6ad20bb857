// Form fields. Each `uui-*` input wraps a native one, which is what a person's typing reaches.
import type { Result } from '../../calls/result.ts';
import { descendants, isVisible, lineage, queryAll, visibleText } from '../../umbraco/dom.ts';
import { isFileToImport } from './files.ts';

const COMBOBOX = 'uui-combobox';
const FIELDS = `input, textarea, select, ${COMBOBOX}`;
const NOT_FIELDS = ['hidden', 'file', 'button', 'submit', 'reset', 'image'];
const LAYOUTS = 'umb-property-layout, uui-form-layout-item';
/** The key of a term that is missing. 17 gives the same one to both dates of a schedule. */
const RAW_TERM = /^[a-z]\w*_\w+$/;
const MOST_OPTIONS = 50;

export interface FieldElement extends HTMLInputElement {
  label?: string;
  readonly?: boolean;
}

export interface Field {
  /** Made from its label, and unique among the fields. */
  id: string;
  label: string;
  type: string;
  value: string | boolean;
  options?: { value: string; label: string }[];
  isLocked: boolean;
  element: FieldElement;
}

/** Also one whose "show" button has been pressed. */
const isPassword = (element: Element): boolean =>
  lineage(element)
    .slice(0, 4)
    .some((each) => each.matches('uui-input-password, [type=password], [autocomplete*=password]'));

/** The element, and the `uui-*` input that it is the inside of. */
function withWrapper(element: FieldElement): FieldElement[] {
  const { host } = element.getRootNode() as Partial<ShadowRoot>;
  return host && 'formAssociated' in host.constructor ? [element, host as FieldElement] : [element];
}

/** The heading that a form shows above or beside an element, in the person's language. */
export function labelAbove(element: Element): string | undefined {
  const layout = lineage(element).find((each) => each.matches(LAYOUTS));
  const heading = layout?.querySelector('[slot=label]') ?? layout?.shadowRoot?.querySelector('uui-label');
  // A required field's has a star.
  return (heading && visibleText(heading).replace(/\s*\*$/, '')) || undefined;
}

/** What else the person may know a field by. A heading over several fields is the first one's. */
export function otherLabelsOf({ element }: Field): string[] {
  const layout = lineage(element).find((each) => each.matches(LAYOUTS));
  const isFirst = layout && queryAll(layout, FIELDS).at(0) === element;
  const own = withWrapper(element).flatMap((each) => [each.label, each.ariaLabel, each.placeholder, each.name]);
  return [isFirst && labelAbove(element), ...own].filter(
    (label): label is string => typeof label === 'string' && label !== '',
  );
}

/** An id made from a label, which is then among those `taken`. */
export function idFrom(label: string, taken: string[]): string {
  const stem =
    label
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join('-') ?? 'field';
  let id = stem;
  for (let count = 2; taken.includes(id); count++) id = `${stem}_${count}`;
  taken.push(id);
  return id;
}

function labelOf(element: FieldElement): string {
  const own = withWrapper(element);
  const layout: Partial<FieldElement> | undefined = lineage(element).find((each) => each.matches(LAYOUTS));
  const written = [...own.flatMap((each) => [...(each.labels ?? [])]), layout?.querySelector?.('[slot=label]')];
  // Umbraco words the label of a property's only input for screen readers, as in "Field for Title".
  const isAlone = layout instanceof Element && queryAll(layout, FIELDS).length === 1;
  const given = own.flatMap((each) => [each.label, each.ariaLabel]);
  const labels = [
    isAlone ? (layout as { label?: string }).label : undefined,
    ...given.filter((label) => !RAW_TERM.test(String(label))),
    ...written.map((label) => label && visibleText(label, (inner) => inner.matches(FIELDS))),
    ...given,
    layout?.label,
    ...own.flatMap((each) => [each.placeholder, each.name]),
  ];
  return labels.find((label) => typeof label === 'string' && label.trim() && label !== 'undefined')?.trim() ?? '';
}

function optionsOf(element: Element): Field['options'] {
  if (element instanceof HTMLSelectElement) {
    return [...element.options]
      .filter((each) => !each.disabled && !each.hidden)
      .map(({ value, label }) => ({ value, label }));
  }
  if (element.localName !== COMBOBOX) return undefined;
  const options = queryAll<FieldElement>(element, 'uui-combobox-list-option').filter(({ disabled }) => !disabled);
  return options.map(({ value, textContent }) => ({ value, label: textContent.trim() }));
}

export function valueOf(element: FieldElement): Field['value'] {
  if (element.type === 'file') return element.files?.[0]?.name ?? '';
  return ['checkbox', 'radio'].includes(element.type) ? element.checked : String(element.value ?? '');
}

/** The fields that a person sees in `root`, except passwords. */
export function fieldsIn(root: Element): Field[] {
  const elements = descendants(root, (element) => element.matches(FIELDS)).filter((element) =>
    element.matches(FIELDS),
  ) as FieldElement[];
  const taken: string[] = [];
  return elements
    .filter(
      (element) =>
        isFileToImport(element) || (!NOT_FIELDS.includes(element.type) && !isPassword(element) && isVisible(element)),
    )
    .map((element) => {
      const label = element.type === 'file' ? 'File' : labelOf(element);
      const options = optionsOf(element);
      return {
        id: idFrom(label, taken),
        label,
        type: options ? 'select' : element.type,
        value: valueOf(element),
        options,
        isLocked:
          element.matches(':disabled') ||
          withWrapper(element).some((each) => each.readOnly || each.readonly || each.disabled) ||
          lineage(element).some((each) => each.hasAttribute('inert')),
        element,
      };
    });
}

/** The schedule dialog has the same fields under each language. */
function itemAbove(element: Element): string | undefined {
  const before = lineage(element).map(({ previousElementSibling }) => previousElementSibling);
  return (before.find((each) => each?.matches('uui-menu-item[selected]')) as FieldElement | undefined)?.label;
}

export function describeField({ id, label, type, value, options, isLocked, element }: Field): Result {
  const beside = type === 'checkbox' ? visibleText(withWrapper(element).at(-1) ?? element) : '';
  return {
    id,
    label,
    item: itemAbove(element),
    ...(beside && beside !== label && { beside }),
    type,
    value,
    accept: element.accept || undefined,
    options: options?.slice(0, MOST_OPTIONS),
    ...(withWrapper(element).some(({ required }) => required) && { required: true }),
    ...(isLocked && { readOnly: true }),
  };
}
