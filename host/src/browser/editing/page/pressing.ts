// Presses any button of a page. It is judged as itself, and as whatever else would do its work.
import type { Call, Subject } from '../../calls/call.ts';
import { CONTROL_TOOLS } from '../../calls/control-tools.ts';
import { Flow } from '../../calls/flow.ts';
import { perform } from '../../calls/perform.ts';
import { nextCall, refusal, type Result } from '../../calls/result.ts';
import { describeSave } from '../../drafts/describe.ts';
import type { ToolsetInputs } from '../../generated/engine.ts';
import { lossesByAction } from '../../person/losses.ts';
import { runAction } from '../../tools/actions.ts';
import { clickModalButton } from '../../tools/modals.ts';
import { runWorkspaceAction } from '../../tools/workspace.ts';
import { buttonsIn, press } from '../../umbraco/buttons.ts';
import { lineage } from '../../umbraco/dom.ts';
import { registered } from '../../umbraco/extensions.ts';
import { permitModal } from '../../umbraco/modal-origin.ts';
import { modalReady } from '../../umbraco/modals.ts';
import { navigate } from '../../umbraco/navigation.ts';
import { Signs } from '../../umbraco/signs.ts';
import type { Entity } from '../../umbraco/types.ts';
import { footerButtons, workspaceButtons } from '../../umbraco/workspace-buttons.ts';
import { itemIn } from '../../umbraco/workspaces.ts';
import { runBulkAction, runCollectionAction } from '../collection/actions.ts';
import { Collection } from '../collection/collection.ts';
import { extensionsAround, pageButtons, type PageButton } from './buttons.ts';
import { pageRoot } from './root.ts';
import { lossesAt, propertyAround, toolsFor, workspaceAround } from './stakes.ts';

const TOOL = 'umbraco_click_page_button';
const BLOCK_TOOLS = ['add', 'move', 'remove'].map((verb) => `umbraco_${verb}_block`);
const CONTROLS = [...Object.keys(CONTROL_TOOLS), 'entityBulkAction', 'collectionAction'];

interface Plan {
  /** All that policy must allow. The first is the press itself. */
  subjects: Subject[];
  /** The tool whose button it is does the work, with all of its own checks. */
  handOver?: () => Promise<Result>;
}

function ownSubject(call: Call, { element }: PageButton): Subject {
  const { place } = call.backoffice;
  const workspace = workspaceAround(call, element);
  const around = extensionsAround(element);
  // A package answers for the core elements that it is built of.
  const owner =
    around.find(({ type }) => CONTROLS.includes(type)) ?? around.find(({ alias }) => !alias.startsWith('Umb.'));
  const action = (owner ?? around.at(0))?.alias;
  const risk = call.ask('buttonRisk', {
    extension: action,
    workspace: workspace?.workspaceAlias,
    holdsDraft: workspace !== undefined && 'requestSubmit' in workspace,
    entityType: place.entityType,
  });
  const open = itemIn(workspace);
  return { ...place, tool: TOOL, action, risk, items: open && [open] };
}

/** A view can draw a button of its own for what the item's menu or footer does, as History does for Rollback. */
function namesakes({ backoffice }: Call, own: Subject, { label, element }: PageButton): Subject[] {
  const { top } = backoffice.workspaces;
  if (!own.entityType || propertyAround(element)) return [];
  const controls = [
    ...registered(backoffice, 'entityAction', own.entityType),
    ...(top ? workspaceButtons(backoffice, top).flatMap(({ manifest }) => manifest ?? []) : []),
  ];
  return controls
    .filter((manifest) => backoffice.labelOf(manifest).toLowerCase() === label.toLowerCase())
    .map(({ type, alias }) => ({ ...own, tool: CONTROL_TOOLS[type], action: alias, risk: undefined }));
}

function planFor(call: Call, button: PageButton): Plan {
  const { backoffice } = call;
  const { element, label } = button;
  const own = ownSubject(call, button);
  const as = (tool: string, subject = own): Subject[] => [subject, { ...subject, tool }];
  const control = extensionsAround(element).find(({ type }) => CONTROLS.includes(type));
  const [modal, workspace] = [backoffice.modals.top, backoffice.workspaces.top];

  const inModal = modal?.element && buttonsIn(modal.element).find((each) => each.element === element);
  if (inModal)
    return {
      subjects: as('umbraco_click_modal_button', { ...own, risk: 'read' }),
      handOver: () => clickModalButton(call, modal.key, inModal.id),
    };
  const inFooter = workspace && footerButtons(workspace).find((each) => each.element === element);
  if (inFooter || control?.type.startsWith('workspaceAction'))
    return {
      subjects: as('umbraco_run_workspace_action'),
      handOver: () => runWorkspaceAction(call, control?.alias ?? inFooter?.id ?? ''),
    };
  if (control) {
    const { type, alias } = control;
    const collection = Collection.onScreen(backoffice);
    const option = element.localName === 'uui-menu-item' ? label : undefined;
    if (collection && type === 'entityBulkAction')
      return { subjects: as('umbraco_run_bulk_action'), handOver: () => runBulkAction(call, collection, alias, {}) };
    if (collection && type === 'collectionAction')
      return {
        subjects: as('umbraco_run_collection_action'),
        handOver: () => runCollectionAction(call, collection, alias, option),
      };
    const entity = (lineage(element) as { api?: { args?: Entity } }[]).find(({ api }) => api?.args)?.api?.args;
    const handOver = (): Promise<Result> => {
      if (!entity) throw refusal('not-found', `It is not known which item \`${alias}\` is for.`);
      return runAction(call, type as 'entityAction', { ...entity, action: alias });
    };
    return { subjects: as(CONTROL_TOOLS[type] ?? TOOL, { ...own, entityType: entity?.entityType }), handOver };
  }
  const { href } = element;
  if (href) return { subjects: as('umbraco_navigate', { ...own, risk: 'read' }), handOver: () => navigate(call, href) };

  const above = lineage(element).map(({ localName }) => localName);
  const alike = [
    ...toolsFor(call, element),
    ...(above.some((name) => name.includes('-block')) ? BLOCK_TOOLS : []),
    ...(above.some((name) => /^umb-.*input/.test(name)) ? ['umbraco_set_form_field'] : []),
  ];
  return { subjects: [own, ...alike.map((tool) => ({ ...own, tool })), ...namesakes(call, own, button)] };
}

/** Leaves out what policy denies, and says what else policy will want. */
export function listButtons(call: Call): Result[] {
  return pageButtons(pageRoot(call.backoffice)).flatMap((button) => {
    const { id, label, within, element } = button;
    const effects = planFor(call, button).subjects.map((subject) => call.effectOf(subject));
    const policy = (['deny', 'ask', 'confirm'] as const).find((effect) => effects.includes(effect));
    return policy === 'deny' ? [] : { id, label, within, ...(element.disabled && { disabled: true }), policy };
  });
}

function chooseButton(call: Call, root: Element, wanted: string, within?: string): PageButton {
  const isWithin = (button: PageButton): boolean => button.within?.toLowerCase() === within?.trim().toLowerCase();
  const buttons = pageButtons(root).filter((button) => !within || isWithin(button));
  const choices = buttons.map(({ id, label }) => ({ id, label }));
  return buttons[call.ask('choose', { what: within ? `button in "${within}" called` : 'button', wanted, choices })];
}

export async function clickPageButton(input: ToolsetInputs[typeof TOOL], call: Call): Promise<Result> {
  const { backoffice } = call;
  await modalReady(call);
  const root = pageRoot(backoffice);
  const button = chooseButton(call, root, input.button, input.within);
  const { element, label, within } = button;
  const { subjects, handOver } = planFor(call, button);
  const [own, ...others] = subjects;
  const workspace = workspaceAround(call, element);
  const preview = (): Result => ({
    action: `Press "${label}"${within ? ` at "${within}"` : ''}${workspace && itemIn(workspace)?.name ? ' in' : ''}`,
    ...(workspace && call.ask('intent', own.action ?? '') !== 'other' && describeSave(workspace)),
  });
  const denied = subjects.filter((subject) => call.effectOf(subject) === 'deny');
  for (const subject of [...denied, ...subjects]) await call.permit(subject, preview);
  if (element.disabled) throw refusal('disabled', `\`${label}\` is disabled.`, nextCall('umbraco_list_page_buttons'));
  if (handOver) return { clicked: label, ...(await handOver()) };

  const { top: modal } = backoffice.modals;
  if (modal) await permitModal(call, modal, { isDangerous: element.color === 'danger', preview });
  await call.proceed();
  await call.spare([...lossesAt(call, element), ...others.flatMap((each) => lossesByAction(call, each))], preview);
  // Unlike core's actions, its buttons may write to any endpoint.
  const flow = new Flow(call, { ...own, action: own.action?.startsWith('Umb.') ? undefined : own.action });
  const signs = new Signs(call, root);
  const start = (): void => {
    if (!element.isConnected) throw refusal('moved', `\`${label}\` is gone.`, nextCall('umbraco_list_page_buttons'));
    signs.after(() => press(element));
  };
  return signs.judge(label, { clicked: label, ...(await perform(call, flow, { start })) });
}
