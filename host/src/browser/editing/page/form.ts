// A page's fields and pickers as one form: listing them, and finding one by any name that the person sees it under.
import type { Backoffice } from '../../backoffice.ts';
import type { Call } from '../../calls/call.ts';
import type { Result } from '../../calls/result.ts';
import { nameField } from '../content/name.ts';
import { describeField, fieldsIn, otherLabelsOf, type Field } from './fields.ts';
import { mostIn, pickedIn, pickersIn, type Picker } from './pickers.ts';

export type Input = Field | Picker;

export const isPicker = (input: Input): input is Picker => 'picks' in input;

export function formIn(root: Element): Input[] {
  const fields = fieldsIn(root);
  return [...fields, ...pickersIn(root, fields)];
}

export function describeInput(backoffice: Backoffice, input: Input): Result {
  if (!isPicker(input)) return describeField(input);
  const { id, label, picks, isLocked } = input;
  return {
    id,
    label,
    type: 'picker',
    picks,
    value: pickedIn(backoffice, input),
    ...(mostIn(input) < Infinity && { max: mostIn(input) }),
    ...(isLocked && { readOnly: true }),
  };
}

/** By id or label, and failing that by the heading above it, its placeholder, or as the item's Name. */
export function chooseInput(call: Call, all: Input[], wanted: string, value: unknown): Input {
  const { backoffice } = call;
  const { top } = backoffice.workspaces;
  const name = top && nameField(top)?.element;
  const plain = (label: string): string =>
    label
      .replace(/[\s.…:*]+$/, '')
      .trim()
      .toLowerCase();
  const isIn = (labels: string[]): boolean => labels.map(plain).includes(plain(wanted));
  // Start nodes share their heading with the switch for the root, and the value says which is meant.
  const twins = all.filter(({ label }) => isIn([label]));
  const isSwitch = (input: Input): boolean => !isPicker(input) && input.type === 'checkbox';
  const isUnmeant = typeof value === 'boolean' ? isPicker : isSwitch;
  const form =
    twins.some(isPicker) && twins.some(isSwitch)
      ? all.filter((each) => !twins.includes(each) || !isUnmeant(each))
      : all;
  const others = (input: Input): string[] => [
    ...(isPicker(input) ? [] : otherLabelsOf(input)),
    ...(input.element === name ? ['Name', backoffice.localize('#general_name')] : []),
  ];
  const isOwnLabel = (input: Input): boolean => isIn([input.id, input.label]);
  const isMeant = form.some(isOwnLabel) ? isOwnLabel : (input: Input) => isIn(others(input));
  const choices = form.map((input) => ({
    id: input.id,
    label: input.label,
    also: isMeant(input) ? wanted : undefined,
  }));
  return form[call.ask('choose', { what: 'field', wanted, choices })];
}
