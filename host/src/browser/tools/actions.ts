import { CONTROL_TOOLS } from '../calls/control-tools.ts';
import type { Call, Subject } from '../calls/call.ts';
import { Flow } from '../calls/flow.ts';
import { perform } from '../calls/perform.ts';
import { nextCall, refusal, type Result } from '../calls/result.ts';
import type { Effect, StableInputs } from '../generated/engine.ts';
import { lossesByAction } from '../person/losses.ts';
import { entityMenu, type Action, type EntityMenu } from '../umbraco/entity-menu.ts';
import { stageEntity, type StagedEntity } from '../umbraco/entity-stage.ts';
import { explainAt } from '../umbraco/explain.ts';
import { registered } from '../umbraco/extensions.ts';
import { modalInTheWay } from '../umbraco/modals.ts';
import { navigate } from '../umbraco/navigation.ts';
import { nameOf } from '../umbraco/trees.ts';
import type { Manifest } from '../umbraco/types.ts';
import { chooseControl, describeControls } from './controls.ts';
import type { Effects } from './effects.ts';
import { withWorkspace } from './workspace.ts';

type ActionType = keyof EntityMenu;
type Input = StableInputs['umbraco_run_entity_action'];

const CHILDREN_PREVIEWED = 10;

function subjectOf({ entity, name, section }: StagedEntity, { type, alias }: Manifest): Subject {
  return {
    tool: CONTROL_TOOLS[type],
    action: alias,
    entityType: entity.entityType,
    section,
    items: [{ ...entity, name }],
  };
}

function list(call: Call, staged: StagedEntity, actions: Action[]): Result[] {
  return describeControls(
    call,
    actions.map(({ manifest }) => ({
      id: manifest.alias,
      label: call.backoffice.labelOf(manifest),
      subject: subjectOf(staged, manifest),
    })),
  );
}

/** What the action would be done to. */
async function preview(call: Call, { entity, name, inTree }: StagedEntity, manifest: Manifest): Promise<Result> {
  const below = inTree?.row.hasChildren ? await inTree.tree.children(inTree.row, 0, CHILDREN_PREVIEWED) : undefined;
  const children = below && {
    total: below.total,
    names: below.items.slice(0, CHILDREN_PREVIEWED).map((row) => nameOf(call.backoffice, row)),
  };
  return { action: call.backoffice.labelOf(manifest), name, ...entity, children };
}

/** A create option is reached through Create, and Create runs a lone option at once, so each answers for the other. */
async function companions(call: Call, staged: StagedEntity, menu: EntityMenu, { manifest }: Action): Promise<Action[]> {
  const isCreate = ({ kind }: Manifest): boolean => kind === 'create';
  const options = menu.entityCreateOptionAction;
  if (manifest.type === 'entityAction') return isCreate(manifest) && options.length === 1 ? options : [];

  const creates = menu.entityAction.filter((action) => isCreate(action.manifest));
  const hidden = registered(call.backoffice, 'entityAction', staged.entity.entityType).find(isCreate);
  if (creates.length === 0 && hidden)
    throw refusal('hidden', (await explainAt(call, hidden.alias, staged.host, false)).summary);
  return creates;
}

/** Runs an entity action or a create option as its menu item would, or lists them if none is named. */
export async function runAction(
  call: Call,
  type: ActionType,
  { entityType, unique = null, action: wanted }: Input,
): Promise<Result> {
  const { backoffice } = call;
  const { top } = backoffice.modals;
  if (top && wanted !== undefined) throw modalInTheWay(top);
  const staged = await stageEntity(call, { entityType, unique });
  const menu = await entityMenu(call, staged);
  if (wanted === undefined) {
    await call.permit({ tool: 'umbraco_list_actions', entityType, section: staged.section });
    return { available: list(call, staged, menu[type]) };
  }

  const action = await chooseControl(call, {
    what: type === 'entityAction' ? 'action' : 'create option',
    wanted,
    shown: menu[type].map((action) => ({
      ...action,
      id: action.manifest.alias,
      label: backoffice.labelOf(action.manifest),
    })),
    registered: registered(backoffice, type, entityType),
    at: staged.host,
    next: nextCall('umbraco_list_actions', { ...staged.entity }),
  });
  const { manifest, api } = action;
  const subject = subjectOf(staged, manifest);
  call.items = subject.items ?? [];
  const { effect, asksFirst } = call.ask('judge', { tool: call.invocation.tool, ...subject });
  // The person is asked about a move when its destination is known.
  const asksLater = effect === 'ask' && asksFirst;
  const losses = lossesByAction(call, subject);
  for (const each of [action, ...(await companions(call, staged, menu, action))]) {
    const granted = asksLater ? (['ask'] as Effect[]) : [];
    await call.permit(
      { ...subjectOf(staged, each.manifest), granted },
      () => preview(call, staged, each.manifest),
      losses,
    );
  }
  await call.spare(losses, () => preview(call, staged, manifest), subject);

  const href = await call.wait(api.getHref?.());
  if (href) return { ran: manifest.alias, ...withWorkspace(call, await navigate(call, href, { byAction: true })) };
  const flow = Object.assign(new Flow(call, subject, staged.keep()), { asksLater });
  return { ran: manifest.alias, ...(await perform(call, flow, { start: () => flow.run(() => api.execute()) })) };
}

export const actionTools = {
  async umbraco_list_actions({ entityType, unique = null }, call) {
    await call.permit({ entityType });
    const staged = await stageEntity(call, { entityType, unique });
    const menu = await entityMenu(call, staged);
    call.checkServer();
    return {
      name: staged.name,
      entityActions: list(call, staged, menu.entityAction),
      createOptions: list(call, staged, menu.entityCreateOptionAction),
    };
  },

  umbraco_run_entity_action: (input, call) => runAction(call, 'entityAction', input),

  umbraco_run_create_option: (input, call) => runAction(call, 'entityCreateOptionAction', input),
} satisfies Effects<StableInputs>;
