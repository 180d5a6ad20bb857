import type { Call } from '../../calls/call.ts';
import { refusal } from '../../calls/result.ts';
import { queryAll } from '../../umbraco/dom.ts';
import type { Field, FieldElement } from './fields.ts';
import { choose, fileFrom } from './files.ts';

/** Typing, as the page hears it. No key is pressed, so no form is submitted. */
function type(element: FieldElement, text: string): void {
  element.value = text;
  element.dispatchEvent(new InputEvent('input', { bubbles: true, composed: true }));
  element.dispatchEvent(new Event('change', { bubbles: true }));
}

/** What the field will read once it has been given `value`. It is refused if the field cannot take it. */
export function accepted(call: Call, field: Field, value: unknown): Field['value'] {
  const { label, element, options } = field;
  const refuse = (words: string): Error => refusal('invalid-input', `The field \`${label}\` ${words}.`);
  if (field.isLocked) throw refusal('disabled', `The field \`${label}\` is read-only.`);
  if (field.type === 'file') return fileFrom(element, value).name;
  if (typeof field.value === 'boolean') {
    if (typeof value !== 'boolean') throw refuse('takes true or false');
    if (!value && field.value && field.type === 'radio') throw refuse('is turned off by choosing another');
    return value;
  }
  if (typeof value !== 'string' && typeof value !== 'number') throw refuse('takes text or a number');
  const wanted = String(value);
  if (options) {
    const choices = options.map((option) => ({ id: option.value, label: option.label }));
    return options[call.ask('choose', { what: 'option', wanted, choices })].value;
  }
  // The browser drops what does not fit the type, such as letters in a number.
  const probe = Object.assign(element.cloneNode() as FieldElement, { value: wanted });
  if (probe.value !== wanted) throw refuse(`is of type ${field.type}, and cannot hold that`);
  if (element.maxLength > 0 && wanted.length > element.maxLength)
    throw refuse(`takes ${element.maxLength} characters at most`);
  return wanted;
}

/** Checks a value, and gives the function that enters it. */
export function prepareTyping(call: Call, field: Field, value: unknown): () => void {
  const { element } = field;
  const wanted = accepted(call, field, value);
  if (field.type === 'file') return () => choose(element, fileFrom(element, value));
  if (typeof wanted === 'boolean') return () => void (element.checked !== wanted && element.click());
  const option = queryAll<FieldElement>(element, 'uui-combobox-list-option').find((each) => each.value === wanted);
  return () => (option ? option.click() : type(element, wanted));
}
