import type { Call } from '../calls/call.ts';
import { perform } from '../calls/perform.ts';
import { failure, nextCall, refusal, type Result } from '../calls/result.ts';
import type { ToolsetInputs } from '../generated/engine.ts';
import { lossesByClosing } from '../person/losses.ts';
import type { Effects } from '../tools/effects.ts';
import { clickModalButton } from '../tools/modals.ts';
import type { OwnToolset } from '../toolsets/own.ts';
import { lineage } from '../umbraco/dom.ts';
import { flowOf, permitModal } from '../umbraco/modal-origin.ts';
import { DISCARD_CHANGES, modalFor, modalReady, MOST_ENTRIES, type Modal } from '../umbraco/modals.ts';
import { pickerItems } from '../umbraco/picker-items.ts';
import { rollbackIn } from '../umbraco/rollback.ts';
import { canonical, isRecord } from './json.ts';
import { mainButton } from './modal/buttons.ts';
import { prepareSelection, selectionIn } from './modal/selection.ts';
import { sortRows } from './modal/sort.ts';
import { fill } from './page/fill.ts';
import { describeInput, formIn } from './page/form.ts';

type OpenModal = Modal & { element: Element };

const SECRET = /password|secret/i;

async function ready(call: Call, key: string): Promise<OpenModal> {
  await modalReady(call);
  return modalFor(call, key);
}

/** As JSON, without passwords and secrets. */
function valueOf({ backoffice }: Call, modal: OpenModal): unknown {
  const selection = selectionIn(backoffice, modal);
  const written: unknown = modal.context.getValue();
  const value = selection ? { ...(isRecord(written) && written), selection } : written;
  return JSON.parse(JSON.stringify(value ?? null, (name, member: unknown) => (SECRET.test(name) ? undefined : member)));
}

async function setValue({ key, value }: ToolsetInputs['umbraco_set_modal_value'], call: Call): Promise<Result> {
  const modal = await ready(call, key);
  const flow = await permitModal(call, modal);
  const secret = isRecord(value) && Object.keys(value).find((name) => SECRET.test(name));
  if (secret) throw refusal('denied', `\`${secret}\` is for the person to enter.`);

  const { select, uniques } =
    isRecord(value) && Array.isArray(value.selection) && selectionIn(call.backoffice, modal)
      ? await prepareSelection(call, modal, value.selection as string[])
      : {};
  const start = (): void => {
    select?.();
    const before: unknown = modal.context.getValue();
    const members = isRecord(value) && Object.entries(value).filter(([name]) => !select || name !== 'selection');
    modal.context.setValue(members ? { ...(isRecord(before) && before), ...Object.fromEntries(members) } : value);
  };
  await call.spare(call.backoffice.person.edits.looseLosses(modal.element), () => ({ action: 'Fill in this dialog' }));
  const outcome = await perform(call, flow, { start });
  if (modal.context.isResolved()) return outcome;

  const actual = valueOf(call, modal);
  // A picker has its own order.
  const comparable = (member: unknown): string =>
    canonical(select && Array.isArray(member) ? member.toSorted() : member);
  const isKept = isRecord(value)
    ? Object.entries({ ...value, ...(uniques && { selection: uniques }) }).every(
        ([name, member]) => comparable(member) === comparable((Object(actual) as Result)[name]),
      )
    : canonical(value) === canonical(actual);
  return { ...outcome, value: actual, ...(!isKept && failure('failed', 'The modal did not keep the value.')) };
}

async function close({ key, discardChanges }: ToolsetInputs['umbraco_close_modal'], call: Call): Promise<Result> {
  const { modals, workspaces } = call.backoffice;
  const modal = await ready(call, key);
  const inside = workspaces.all.filter((workspace) => lineage(workspace.getHostElement()).includes(modal.element));
  if (!discardChanges && inside.some((workspace) => workspace.getHasUnpersistedChanges?.())) {
    throw refusal(
      'disabled',
      'The modal has unsaved changes. Submit it, or give them up.',
      nextCall('umbraco_close_modal', { key, discardChanges: true }),
    );
  }
  await call.spare(lossesByClosing(call.backoffice, modal), () => ({ action: 'Close this dialog' }));
  const outcome = await perform(call, flowOf(call, modal), { start: () => modal.context.reject(), isBackingOut: true });
  const isAsking = discardChanges && modals.top?.alias === DISCARD_CHANGES && inside.length > 0;
  return {
    ...(isAsking ? await clickModalButton(call, undefined, 'confirm') : outcome),
    closed: modal.context.isResolved(),
  };
}

const tools: Effects<ToolsetInputs> = {
  async umbraco_get_modal_value({ key }, call) {
    const modal = await ready(call, key);
    const items = pickerItems(call.backoffice, modal.element).map(({ unique, name }) => ({ unique, name }));
    return {
      value: valueOf(call, modal),
      fields: formIn(modal.element).map((input) => describeInput(call.backoffice, input)),
      version: rollbackIn(modal.element)?.selected,
      // The description of a modal has only the first.
      ...(items.length > MOST_ENTRIES && { items }),
    };
  },

  umbraco_set_modal_value: setValue,

  umbraco_fill_modal_fields: async ({ key, fields }, call) => fill(call, (await ready(call, key)).element, fields),

  async umbraco_sort_modal_items({ key, order }, call) {
    const modal = await ready(call, key);
    await permitModal(call, modal);
    return sortRows(call, modal.element, order);
  },

  async umbraco_submit_modal({ key }, call) {
    const modal = await ready(call, key);
    await call.permit({ ...call.backoffice.place, tool: 'umbraco_click_modal_button', risk: 'read' });
    return { ...(await clickModalButton(call, key, mainButton(modal.element).id)), closed: modal.context.isResolved() };
  },

  umbraco_close_modal: close,
};

export const modalToolset: OwnToolset = {
  type: 'webMcpToolset',
  name: 'Modal',
  looksUpFirst: ['umbraco_fill_modal_fields'],
  tools: ({ modals }) => (modals.top ? tools : {}),
};
