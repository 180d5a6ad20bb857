// An action's modal, answered in the call that opens it.
import type { Call, Subject } from '../calls/call.ts';
import type { Flow } from '../calls/flow.ts';
import { perform } from '../calls/perform.ts';
import { asResult, EarlyResult, refusal, unlessEmpty, type Result } from '../calls/result.ts';
import { describeValues } from '../drafts/describe.ts';
import { mainButton } from '../editing/modal/buttons.ts';
import { prepareSelection } from '../editing/modal/selection.ts';
import { fill } from '../editing/page/fill.ts';
import { lossesByClosing } from '../person/losses.ts';
import { choiceIn, describeChoice } from '../umbraco/modal-choice.ts';
import { modalFor } from '../umbraco/modals.ts';
import { rowToPick } from '../umbraco/picker.ts';
import { nameOf, Tree } from '../umbraco/trees.ts';
import { clickModalButton } from './modals.ts';

export interface Answers {
  pick?: string[];
  fields?: Record<string, unknown>;
  submit?: boolean;
}

/** The tools whose work each answer does. */
const ALIKE = {
  pick: ['umbraco_select_picker_item', 'umbraco_set_modal_value'],
  fields: ['umbraco_fill_modal_fields', 'umbraco_set_form_field'],
  submit: ['umbraco_click_modal_button', 'umbraco_submit_modal'],
};

const given = (answers: Answers): (keyof Answers)[] =>
  (['pick', 'fields', 'submit'] as const).filter((name) => answers[name]);

/** What policy judges beside the action itself. */
export const subjectsOf = ({ backoffice }: Call, answers: Answers, action: Subject): Subject[] => [
  ...given(answers).flatMap((name) => ALIKE[name].map((tool) => ({ ...action, tool }))),
  // Typing is also judged by the page that it is done on.
  ...(answers.fields ? [{ ...backoffice.place, tool: 'umbraco_set_form_field', risk: 'write' as const }] : []),
];

const pinOf = (wanted: string): string => `pick ${wanted}`;

/** For a preview. A destination in a known tree is looked up, and the call is then held to that item. */
export async function describeAnswers(call: Call, { pick = [], fields }: Answers, treeAlias?: string): Promise<Result> {
  const meanings = (call.invocation.meanings ??= new Map<string, string>());
  const names = pick.map(async (wanted) => {
    if (!treeAlias) return wanted;
    const row = await rowToPick(call, new Tree(call, call.ask('tree', { alias: treeAlias })), wanted);
    meanings.set(pinOf(wanted), row.unique ?? '/');
    return nameOf(call.backoffice, row);
  });
  return { ...unlessEmpty('picked', await Promise.all(names)), ...unlessEmpty('changes', describeValues(fields)) };
}

/** Goes on from an action's first step. If an answer is refused, the modal is closed, so that a repeat starts afresh. */
export async function answer(call: Call, flow: Flow, answers: Answers, opened: Result): Promise<Result> {
  const { backoffice } = call;
  const { top } = backoffice.modals;
  if (given(answers).length === 0 || opened.isError) return opened;
  if (!top || !flow.modals.has(top.context))
    return { ...opened, ...unlessEmpty('unused', given({ ...answers, submit: false })) };

  const modal = modalFor(call, top.key);
  const succeed = (outcome: Result): Result => {
    if (outcome.isError) throw new EarlyResult(outcome);
    return outcome;
  };
  const isOpen = (): boolean => !modal.context.isResolved();
  try {
    let outcome = opened;
    if (answers.pick) {
      const wanted = answers.pick.map((each) => call.invocation.meanings?.get(pinOf(each)) ?? each);
      const { select, isKept } = await prepareSelection(call, modal, wanted);
      outcome = succeed(await perform(call, flow, { start: select }));
      if (isOpen() && !isKept())
        throw refusal('failed', 'The modal did not keep all that was picked. It may take one item only.');
    }
    if (answers.fields && isOpen()) outcome = succeed(await fill(call, modal.element, answers.fields));
    if (!answers.submit || !isOpen()) return outcome;

    const { picked, cultures } = await describeChoice(call, modal);
    // This is the choice that the call was permitted for.
    flow.firstChoice = JSON.stringify(choiceIn(backoffice, modal));
    const submitted = await clickModalButton(call, modal.key, mainButton(modal.element).id);
    return { ...submitted, clicked: undefined, ...unlessEmpty('picked', [...picked, ...(cultures ?? [])]) };
  } catch (error) {
    const result = asResult(error);
    if (result.pending || !isOpen() || lossesByClosing(backoffice, modal).length > 0) throw error;
    await perform(call, flow, { start: () => modal.context.reject(), isBackingOut: true });
    if (!result.isError) return result;
    // Without its answers, the call shows what the modal offers.
    const { tool, input } = call.invocation;
    const next = { tool, input: { ...input, pick: undefined, fields: undefined, submit: undefined } };
    return { ...result, completed: false, modals: undefined, next };
  }
}
