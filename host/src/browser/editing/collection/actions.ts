// A collection's buttons. Each is judged as itself, and as the entity actions that do the same.
import { UmbActionExecutedEvent } from '@umbraco-cms/backoffice/event';
import type { Call, Preview, Subject } from '../../calls/call.ts';
import { Flow } from '../../calls/flow.ts';
import { perform } from '../../calls/perform.ts';
import { nextCall, refusal, type Result } from '../../calls/result.ts';
import type { Effect } from '../../generated/engine.ts';
import { answer, describeAnswers, subjectsOf, type Answers } from '../../tools/answers.ts';
import { chooseControl, describeControls } from '../../tools/controls.ts';
import { buttonsIn, press } from '../../umbraco/buttons.ts';
import { descendants, queryAll } from '../../umbraco/dom.ts';
import { registered } from '../../umbraco/extensions.ts';
import { permitAddress } from '../../umbraco/navigation.ts';
import type { ActionApi, Manifest } from '../../umbraco/types.ts';
import type { Collection } from './collection.ts';

type ActionType = 'entityBulkAction' | 'collectionAction';

interface ActionElement extends Element {
  manifest?: Manifest;
  api?: ActionApi;
  /** The create options behind a Create button: in 18, and before. */
  _options?: { alias: string }[];
  _apiControllers?: { alias: string }[];
}

interface Control {
  id: string;
  label: string;
  element: ActionElement;
  subjects: Subject[];
}

const TOOLS = { entityBulkAction: 'umbraco_run_bulk_action', collectionAction: 'umbraco_run_collection_action' };

function controlsOf(call: Call, collection: Collection, type: ActionType): Control[] {
  const { place } = call.backoffice;
  const { items, selection } = collection;
  // What is selected on other pages may be of any type that this page has.
  const isAllHere = selection.every((unique) => items.some((item) => item.unique === unique));
  const types = items.filter(({ unique }) => !isAllHere || selection.includes(unique)).map((item) => item.entityType);
  const entityTypes = type === 'entityBulkAction' && types.length > 0 ? [...new Set(types)] : [place.entityType];

  const isAction = (element: ActionElement): boolean => element.manifest?.type === type;
  const elements: ActionElement[] = descendants(collection.element, isAction).filter(isAction);
  return elements.map((element) => {
    const manifest = element.manifest as Manifest;
    const subjects = entityTypes.flatMap((entityType) => [
      { ...place, tool: TOOLS[type], action: manifest.alias, entityType },
      ...(entityType ? call.ask('counterparts', { alias: manifest.alias, entityType }) : []).map((action) => ({
        ...place,
        tool: 'umbraco_run_entity_action',
        action,
        entityType,
      })),
    ]);
    return {
      id: manifest.alias,
      label: buttonsIn(element).at(0)?.label ?? call.backoffice.labelOf(manifest),
      element,
      subjects,
    };
  });
}

export function listActions(call: Call, collection: Collection, type: ActionType): Result[] {
  const strictest = (subjects: Subject[]): Subject =>
    ['deny', 'ask', 'confirm'].flatMap((effect) => subjects.filter((each) => call.effectOf(each) === effect)).at(0) ??
    subjects[0];
  return describeControls(
    call,
    controlsOf(call, collection, type).map((each) => ({ ...each, subject: strictest(each.subjects) })),
  );
}

/** The person is asked about a move when its destination is known, if it is the action's own rule that wants that. */
function asksLater(call: Call, [own, ...others]: Subject[]): boolean {
  const { effect, asksFirst } = call.ask('judge', { tool: call.invocation.tool, ...own });
  return effect === 'ask' && asksFirst && others.every((each) => call.effectOf(each) !== 'confirm');
}

async function permitted(
  call: Call,
  collection: Collection,
  type: ActionType,
  wanted: string,
  preview: Result,
  answers: Answers = {},
): Promise<Control> {
  const control = await chooseControl(call, {
    what: type === 'entityBulkAction' ? 'bulk action' : 'collection action',
    wanted,
    shown: controlsOf(call, collection, type),
    registered: registered(call.backoffice, type).filter(({ alias }) => alias === wanted),
    at: collection.element,
    next: nextCall('umbraco_list_collection_items'),
  });
  const treeAlias = control.element.manifest?.meta?.treeAlias as string | undefined;
  const describe: Preview = async () => ({
    action: control.label,
    ...preview,
    ...(await describeAnswers(call, answers, treeAlias)),
  });
  const subjects = [...control.subjects, ...subjectsOf(call, answers, control.subjects[0])];
  const denied = subjects.filter((subject) => call.effectOf(subject) === 'deny');
  const granted: Effect[] = !answers.submit && asksLater(call, control.subjects) ? ['ask'] : [];
  for (const subject of [...denied, ...subjects]) await call.permit({ ...subject, granted }, describe);
  return control;
}

export async function runBulkAction(
  call: Call,
  collection: Collection,
  wanted: string,
  answers: Answers,
): Promise<Result> {
  const items = collection.selection.map((unique) => collection.nameOf(call, unique));
  if (items.length === 0)
    throw refusal('invalid-input', 'Nothing is selected. Give `items`.', nextCall('umbraco_list_collection_items'));
  const { selection } = collection;
  const { id, element, subjects } = await permitted(call, collection, 'entityBulkAction', wanted, { items }, answers);
  const typeOf = (unique: string): string =>
    collection.items.find((item) => item.unique === unique)?.entityType ?? subjects[0].entityType ?? '';
  const subject = {
    ...subjects[0],
    items: selection.map((unique, index) => ({ entityType: typeOf(unique), unique, name: items[index] })),
  };
  const { api } = element;
  // The button's own handler swallows the action's failure.
  const run = async (): Promise<void> => {
    if (!api) return press(buttonsIn(element).at(0)?.element ?? element);
    await Promise.resolve(api.execute()).finally(() => element.dispatchEvent(new UmbActionExecutedEvent()));
  };
  const flow = Object.assign(new Flow(call, subject), { asksLater: !answers.submit && asksLater(call, subjects) });
  const start = (): void => {
    collection.requireSelection(call, selection);
    flow.run(run);
  };
  return { ran: id, ...(await answer(call, flow, answers, await perform(call, flow, { start }))) };
}

export async function runCollectionAction(
  call: Call,
  collection: Collection,
  wanted: string,
  option?: string,
): Promise<Result> {
  const { id, element, subjects } = await permitted(call, collection, 'collectionAction', wanted, { option });
  const entries = queryAll<HTMLElement & { label: string; href?: string; disabled?: boolean }>(
    element,
    'uui-menu-item',
  );
  const creators = element._options ?? element._apiControllers ?? [];
  const creating = (index: number): Subject | undefined =>
    creators[index] && { ...call.backoffice.place, tool: 'umbraco_run_create_option', action: creators[index].alias };
  const choices = entries.map(({ label }, index) => ({ id: creators.at(index)?.alias ?? label, label }));
  if (entries.length > 0 && option === undefined) {
    const offered = choices.filter((_, index) => call.effectOf(creating(index) ?? subjects[0]) !== 'deny');
    throw refusal('ambiguous', `It has a menu. Give an \`option\`: ${offered.map(({ label }) => label).join(', ')}.`);
  }

  const index =
    entries.length > 0 && option !== undefined ? call.ask('choose', { what: 'option', wanted: option, choices }) : 0;
  const button = entries.at(index) ?? buttonsIn(element).at(0)?.element;
  if (!button || button.disabled) throw refusal('disabled', `\`${id}\` has no button that can be pressed.`);
  const creator = creating(index);
  if (creator) await call.permit(creator);
  const href = button.href ? await permitAddress(call, button.href, { byAction: Boolean(creator) }) : undefined;
  const flow = Object.assign(new Flow(call, creator ?? subjects[0]), { href });
  return {
    ran: id,
    ...(await perform(call, flow, { start: () => press(button), isNavigation: Boolean(button.href) })),
  };
}
