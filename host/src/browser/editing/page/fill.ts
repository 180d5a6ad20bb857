import type { Call } from '../../calls/call.ts';
import { Flow } from '../../calls/flow.ts';
import { perform } from '../../calls/perform.ts';
import { failure, type Result } from '../../calls/result.ts';
import { hasDraft } from '../../drafts/draft.ts';
import { parseKey } from '../../drafts/fields.ts';
import type { Loss } from '../../person/edits.ts';
import { lineage } from '../../umbraco/dom.ts';
import { permitModal } from '../../umbraco/modal-origin.ts';
import { nameField, nameKeyIn } from '../content/name.ts';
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

/** What the person has entered in a field, if its workspace does not know that to be saved. */
function lossesInField({ backoffice }: Call, { element }: Field): Loss[] {
  const { edits } = backoffice.person;
  const above = lineage(element);
  const workspace = backoffice.workspaces.all.findLast((each) => above.includes(each.getHostElement()));
  const typed = edits.lossesAmong((field) => field === element);
  if (!hasDraft(workspace)) return typed;
  const property = above.findLast(({ localName }) => localName === 'umb-property') as { alias?: string } | undefined;
  const keys = edits.keysIn(workspace);
  const isInField = (key: string): boolean =>
    element === nameField(workspace)?.element ? key === nameKeyIn(workspace) : parseKey(key).alias === property?.alias;
  return keys.some(isInField) ? edits.lossesIn(workspace, keys.filter(isInField)) : keys.length > 0 ? typed : [];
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
  await call.proceed();
  await call.spare(
    entries.flatMap(({ field, expected }) => (field.value === expected ? [] : lossesInField(call, field))),
    () => ({}),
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
