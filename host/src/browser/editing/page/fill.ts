import type { Call } from '../../calls/call.ts';
import { Flow } from '../../calls/flow.ts';
import { perform } from '../../calls/perform.ts';
import { failure, type Result } from '../../calls/result.ts';
import { lineage } from '../../umbraco/dom.ts';
import { permitModal } from '../../umbraco/modal-origin.ts';
import { nameField } from '../content/name.ts';
import { permitAs, VALUE_TOOLS } from '../policy.ts';
import { fieldsIn, valueOf, type Field } from './fields.ts';
import { accepted, prepareTyping } from './typing.ts';

/** A field is judged as the modal that it is in, and as the tools that set the same thing. */
async function permitFields(call: Call, fields: Field[]): Promise<Flow> {
  const { modals, workspaces, place } = call.backoffice;
  const isProperty = fields.some(({ element }) => lineage(element).some((each) => each.localName === 'umb-property'));
  const name = workspaces.top && nameField(workspaces.top)?.element;
  const isName = fields.some(({ element }) => element === name);
  const alike = [...(isProperty ? VALUE_TOOLS : []), ...(isName ? ['umbraco_set_document_name'] : [])];
  await permitAs(call, ['umbraco_set_form_field', ...alike], place);
  return modals.top ? permitModal(call, modals.top) : new Flow(call, { ...place, risk: 'write' });
}

/** Enters values by a field's id or label, once all of them are known to fit, and reads them back. */
export async function fill(call: Call, root: Element, values: Record<string, unknown>): Promise<Result> {
  const all = fieldsIn(root);
  const choices = all.map(({ id, label }) => ({ id, label }));
  const entries = Object.entries(values).map(([wanted, value]) => {
    const field = all[call.ask('choose', { what: 'field', wanted, choices })];
    return { field, expected: accepted(call, field, value), enter: prepareTyping(call, field, value) };
  });
  const flow = await permitFields(
    call,
    entries.map(({ field }) => field),
  );
  const outcome = await perform(call, flow, { start: () => entries.forEach(({ enter }) => enter()) });

  // A page may have drawn a field anew.
  const readBack = ({ id, element }: Field): unknown =>
    element.isConnected ? valueOf(element) : fieldsIn(root).find((field) => field.id === id)?.value;
  const fields = Object.fromEntries(entries.map(({ field }) => [field.id, readBack(field)]));
  const lost = entries.find(({ field, expected }) => (fields[field.id] ?? expected) !== expected);
  return {
    ...outcome,
    fields,
    ...(lost && {
      completed: false,
      ...failure('failed', `The field \`${lost.field.label}\` did not keep the value.`),
    }),
  };
}
