import { CONTROL_TOOLS } from '../calls/control-tools.ts';
import type { Call, Subject } from '../calls/call.ts';
import { Flow } from '../calls/flow.ts';
import { perform } from '../calls/perform.ts';
import { EarlyResult, nextCall, refusal, type Result } from '../calls/result.ts';
import type { Effect, NextCall, StableInputs } from '../generated/engine.ts';
import { lossesByAction } from '../person/losses.ts';
import { entityMenu, type Action, type EntityMenu } from '../umbraco/entity-menu.ts';
import { stageEntity, type StagedEntity } from '../umbraco/entity-stage.ts';
import { explainAt } from '../umbraco/explain.ts';
import { registered } from '../umbraco/extensions.ts';
import { modalInTheWay } from '../umbraco/modals.ts';
import { navigate } from '../umbraco/navigation.ts';
import { nameOf } from '../umbraco/trees.ts';
import type { Manifest } from '../umbraco/types.ts';
import { answer, describeAnswers, subjectsOf } from './answers.ts';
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

/** Documents, media and some others have no create options. Their Create action asks for the type. */
function wayToCreate(call: Call, staged: StagedEntity, menu: EntityMenu): { next: NextCall } | undefined {
  const create = menu.entityAction.find(
    ({ manifest }) =>
      (manifest.kind === 'create' || /\.Create(Options)?$/.test(manifest.alias)) &&
      call.effectOf(subjectOf(staged, manifest)) !== 'deny',
  );
  if (!create || menu.entityCreateOptionAction.length > 0) return undefined;
  return { next: nextCall('umbraco_run_entity_action', { ...staged.entity, action: create.manifest.alias }) };
}

/** Runs an entity action or a create option as its menu item would, or lists them if none is named. */
export async function runAction(
  call: Call,
  type: ActionType,
  { entityType, unique = null, action: wanted, ...answers }: Input,
): Promise<Result> {
  const { backoffice } = call;
  const { top } = backoffice.modals;
  if (top && wanted !== undefined) throw modalInTheWay(top);
  const staged = await stageEntity(call, { entityType, unique });
  const menu = await entityMenu(call, staged);
  if (wanted === undefined) {
    await call.permit({ tool: 'umbraco_list_actions', entityType, section: staged.section });
    return {
      available: list(call, staged, menu[type]),
      ...(type !== 'entityAction' && wayToCreate(call, staged, menu)),
    };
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
  }).catch((error: unknown) => {
    const way = type !== 'entityAction' && wayToCreate(call, staged, menu);
    if (!way || !(error instanceof EarlyResult)) throw error;
    throw new EarlyResult({ ...error.result, error: `${error.message} Use the Create action.`, ...way });
  });
  const { manifest, api } = action;
  const subject = subjectOf(staged, manifest);
  call.items = subject.items ?? [];
  const { effect, asksFirst } = call.ask('judge', { tool: call.invocation.tool, ...subject });
  // The person is asked about a move when its destination is known.
  const asksLater = effect === 'ask' && asksFirst && !answers.submit;
  const losses = lossesByAction(call, subject);
  const treeAlias = manifest.meta?.treeAlias ?? (asksFirst ? staged.inTree?.tree.entry.alias : undefined);
  const describe = async (each: Manifest): Promise<Result> => ({
    ...(await preview(call, staged, each)),
    ...(await describeAnswers(call, answers, treeAlias as string | undefined)),
  });
  const judged = [
    ...[action, ...(await companions(call, staged, menu, action))].map(
      (each) => [subjectOf(staged, each.manifest), each.manifest] as const,
    ),
    ...subjectsOf(call, answers, subject).map((each) => [each, manifest] as const),
  ];
  const granted = asksLater ? (['ask'] as Effect[]) : [];
  // Nobody is asked about a part of what is then denied.
  const denied = judged.filter(([each]) => call.effectOf(each) === 'deny');
  for (const [each, its] of [...denied, ...judged])
    await call.permit({ ...each, granted }, () => describe(its), losses);
  await call.spare(losses, () => describe(manifest), subject);

  const href = await call.wait(api.getHref?.());
  if (href) return { ran: manifest.alias, ...withWorkspace(call, await navigate(call, href, { byAction: true })) };
  const flow = Object.assign(new Flow(call, subject, staged.keep()), { asksLater });
  const opened = await perform(call, flow, { start: () => flow.run(() => api.execute()) });
  return { ran: manifest.alias, ...(await answer(call, flow, answers, opened)) };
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
      ...wayToCreate(call, staged, menu),
    };
  },

  umbraco_run_entity_action: (input, call) => runAction(call, 'entityAction', input),

  umbraco_run_create_option: (input, call) => runAction(call, 'entityCreateOptionAction', input),
} satisfies Effects<StableInputs>;
