import type { Call } from '../../calls/call.ts';
import { Flow } from '../../calls/flow.ts';
import { perform } from '../../calls/perform.ts';
import { failure, refusal, unlessEmpty, type Result } from '../../calls/result.ts';
import { permitModal } from '../../umbraco/modal-origin.ts';
import { canonical } from '../json.ts';
import { permitAs } from '../policy.ts';
import { announceEdit } from '../then-save.ts';
import { valueOf } from './fields.ts';
import { chooseInput, describeInput, formIn, isPicker, type Input } from './form.ts';
import { pickedIn } from './pickers.ts';
import { acceptedPicks, pick } from './picking.ts';
import { lossesAt, lossesInField, toolsFor } from './stakes.ts';
import { accepted, prepareTyping } from './typing.ts';

const MOST_NEW_FIELDS = 30;

/** A value that is known to fit its field. */
interface Entry {
  input: Input;
  /** What `read` will give. */
  expected: unknown;
  inWords: string;
  enter(): void;
}

const read = ({ backoffice }: Call, input: Input): unknown =>
  isPicker(input) ? pickedIn(backoffice, input).map(({ unique }) => unique) : valueOf(input.element);

async function prepare(call: Call, input: Input, value: unknown): Promise<Entry> {
  if (!isPicker(input)) {
    const expected = accepted(call, input, value);
    const option = input.options?.find((each) => each.value === expected);
    return { input, expected, inWords: option?.label ?? String(expected), enter: prepareTyping(call, input, value) };
  }
  const before = canonical(read(call, input));
  const picks = await acceptedPicks(call, input, value);
  if (canonical(read(call, input)) !== before)
    throw refusal('busy', `The person changed \`${input.label}\` as it was being set. It is left as they have it.`);
  return {
    input,
    expected: picks.map(({ unique }) => unique),
    inWords: picks.map(({ unique, name }) => name ?? unique).join(', '),
    enter: () => pick(input, picks),
  };
}

/** Enters values by a field's id or label, once all of them are known to fit, and reads them back. */
export async function fill(call: Call, root: Element, values: Record<string, unknown>, saves = false): Promise<Result> {
  const form = formIn(root);
  const inputs = Object.entries(values).map(([wanted, value]) => chooseInput(call, form, wanted, value));
  const twice = inputs.find((input, index) => inputs.indexOf(input) < index);
  if (twice) throw refusal('invalid-input', `The field \`${twice.label}\` is given twice.`);
  const entries = await Promise.all(Object.values(values).map((value, index) => prepare(call, inputs[index], value)));

  const changes = entries.map(({ input, inWords }) => ({ field: input.label, value: inWords }));
  // A field is judged as the tools that set the same thing, and as its modal. Nobody is asked about what is then denied.
  const { modals, place } = call.backoffice;
  const alike = [...new Set(['umbraco_set_form_field', ...inputs.flatMap(({ element }) => toolsFor(call, element))])];
  await permitAs(call, alike, { ...place, granted: ['ask'] });
  const finish = await announceEdit(call, changes, saves);
  await permitAs(call, alike, place);
  const flow = modals.top ? await permitModal(call, modals.top) : new Flow(call, { ...place, risk: 'write' });
  await call.proceed();
  const holds = (input: Input, expected: unknown): boolean => canonical(read(call, input)) === canonical(expected);
  const losses = entries.flatMap(({ input, expected }) =>
    holds(input, expected) ? [] : (isPicker(input) ? lossesAt : lossesInField)(call, input.element),
  );
  await call.spare(losses, () => ({}));
  const outcome = await perform(call, flow, { start: () => entries.forEach((entry) => entry.enter()) });

  // A page may have drawn a field anew, or taken it away.
  const after = formIn(root);
  const shown = entries.map(({ input }) =>
    input.element.isConnected ? input : after.find(({ id }) => id === input.id),
  );
  const lost = entries.find(({ expected }, index) => shown[index] && !holds(shown[index], expected));
  const describe = (input: Input): Result => describeInput(call.backoffice, input);
  const appeared = after.filter(({ id }) => !saves && !form.some((input) => input.id === id));
  return finish({
    ...outcome,
    fields: Object.fromEntries(
      shown.flatMap((input) =>
        input ? [[input.id, isPicker(input) ? describe(input).value : read(call, input)]] : [],
      ),
    ),
    ...unlessEmpty('newFields', appeared.slice(0, MOST_NEW_FIELDS).map(describe)),
    ...(lost && {
      completed: false,
      ...failure('failed', `The field \`${lost.input.label}\` did not keep the value.`),
    }),
  });
}
