import type { Call } from '../calls/call.ts';
import { Flow } from '../calls/flow.ts';
import { perform } from '../calls/perform.ts';
import { nextCall, refusal, type Result } from '../calls/result.ts';
import { performSave } from '../drafts/saving.ts';
import type { StableInputs } from '../generated/engine.ts';
import { lossesByAction, lossesByClosing, lossesByDiscarding } from '../person/losses.ts';
import { buttonsIn, press, type Button } from '../umbraco/buttons.ts';
import { actionDrawing, flowOf, permitModal } from '../umbraco/modal-origin.ts';
import { describeChoice } from '../umbraco/modal-choice.ts';
import { describeModal, DISCARD_CHANGES, modalFor, modalReady, type Modal } from '../umbraco/modals.ts';
import { permitAddress } from '../umbraco/navigation.ts';
import { pickItem } from '../umbraco/picker.ts';
import { requireChosenVersion } from '../umbraco/rollback.ts';
import { Signs } from '../umbraco/signs.ts';
import { pressAndFollow } from '../umbraco/workspace-buttons.ts';
import { itemIn } from '../umbraco/workspaces.ts';
import type { Effects } from './effects.ts';
import { permitCreating } from './workspace.ts';

/** Backing out is always allowed, or a denied modal could never be closed. A dialog can put any words on Confirm. */
function backsOut(call: Call, { id, label, element }: Button): boolean {
  const labels = ['#general_cancel', '#general_close'].map((key) => call.backoffice.localize(key));
  return element.id === 'cancel' || (labels.includes(label) && id !== 'confirm' && element.look !== 'primary');
}

/** Clicks a button of the top modal, by id or label, and waits for its work. */
export async function clickModalButton(call: Call, key: string | undefined, wanted: string): Promise<Result> {
  const { backoffice } = call;
  await modalReady(call);
  const modal = modalFor(call, key);
  const buttons = buttonsIn(modal.element);
  const button =
    buttons[call.ask('choose', { what: 'button', wanted, choices: buttons.map(({ id, label }) => ({ id, label })) })];
  const { element, label } = button;
  const workspace = backoffice.workspaces.top;
  const action = actionDrawing(call, modal, element);
  const isBackingOut = !action && backsOut(call, button);

  if (element.look === 'primary') requireChosenVersion(modal.element);
  const isDiscarding = modal.alias === DISCARD_CHANGES && !isBackingOut;

  const preview = async (): Promise<Result> => ({
    button: label,
    ...describeModal(backoffice, modal),
    key: undefined,
    buttons: undefined,
    items: undefined,
    ...(await describeChoice(call, modal)),
  });
  const flow = isBackingOut
    ? flowOf(call, modal)
    : await permitModal(call, modal, { isDangerous: element.color === 'danger', preview });
  if (action) await call.permit({ ...action, granted: flow.subject.action ? flow.subject.granted : [] }, preview);
  if (workspace && action?.tool === 'umbraco_run_workspace_action') await permitCreating(call, workspace);
  const href = element.href && (await permitAddress(call, element.href, { byAction: Boolean(action) }));
  if (element.disabled) throw refusal('disabled', `\`${label}\` is disabled.`, nextCall('umbraco_list_modals'));

  if (isBackingOut) await call.spare(lossesByClosing(backoffice, modal), () => ({ action: 'Close this dialog' }));
  else if (isDiscarding) await spareDiscarded(call, modal);
  else await call.spare(lossesByAction(call, flow.subject), preview, flow.subject, flow.agreedLosses);

  const isWorkspaceStep = !isBackingOut && (action ?? flow.subject).tool === 'umbraco_run_workspace_action';
  // A workspace in a modal saves by a button of its own, which is no part of the action that opened the modal.
  const own = isWorkspaceStep && action ? Object.assign(new Flow(call, action), { workspace }) : flow;
  if (href) own.href = href;
  const signs = new Signs(call, modal.element);
  const step = {
    start: () => signs.after(() => (own === flow ? press(element) : own.run(() => pressAndFollow(element)))),
    isNavigation: Boolean(href) || (isDiscarding && flow.href !== undefined),
    isBackingOut,
    workspace: isWorkspaceStep ? workspace : undefined,
    form: !isBackingOut && element.look === 'primary' ? modal.element : undefined,
  };
  return signs.judge(label, { clicked: label, ...(await (isWorkspaceStep ? performSave : perform)(call, own, step)) });
}

/** Returns only if the person's edits are not among the changes that leaving would give up, or they have agreed. */
export function spareDiscarded(call: Call, dialog?: Modal): Promise<void> {
  const name = itemIn(call.backoffice.workspaces.top)?.name;
  return call.spare(lossesByDiscarding(call.backoffice, dialog), () => ({
    action: 'Discard the changes in',
    name,
    changes: [],
  }));
}

export const modalTools = {
  async umbraco_list_modals(_input, call) {
    const { backoffice } = call;
    await call.permit(backoffice.modals.top ? backoffice.place : {});
    await modalReady(call);
    return { modals: backoffice.modals.open.map((modal) => describeModal(backoffice, modal)) };
  },

  umbraco_click_modal_button({ key, id, label }, call) {
    const wanted = id ?? label;
    if (wanted === undefined)
      throw refusal('invalid-input', "Give the button's `id` or `label`.", nextCall('umbraco_list_modals'));
    return clickModalButton(call, key, wanted);
  },

  async umbraco_select_picker_item({ key, unique, name, deselect = false }, call) {
    if (unique === undefined && name === undefined)
      throw refusal('invalid-input', "Give the item's `unique` or `name`.");
    await modalReady(call);
    const modal = modalFor(call, key);
    const flow = await permitModal(call, modal);
    // Some models send null for whatever they leave out.
    const { item, toggle, isSelected } = await pickItem(call, modal, unique || (name ?? null), deselect);
    const outcome = await perform(call, flow, { start: toggle });
    if (!outcome.isError && modal.key === call.backoffice.modals.top?.key && isSelected() === deselect)
      throw refusal('failed', `The picker left \`${item.name}\` as it was.`, nextCall('umbraco_list_modals'));
    return { [deselect ? 'deselected' : 'selected']: item, ...outcome };
  },
} satisfies Effects<StableInputs>;
