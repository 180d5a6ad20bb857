// Configs for conditions: as their types ask, and as people get them wrong.
import type { Dice } from './dice.ts';
import * as words from './words.ts';

type Fields = Record<string, unknown>;
type Make = (dice: Dice) => Fields;

const PREFIX = 'Umb.Condition.';
const WRONG = [null, true, false, 0, 1, '', 'true', 'false', [], {}, [null], [1]];

const matchOrOneOf =
  (values: unknown[]): Make =>
  (dice) =>
    dice.chance() ? { match: dice.pick(values) } : { oneOf: dice.subset(values) };
const match =
  (values: unknown[]): Make =>
  (dice) => ({ match: dice.pick(values) });
const flag = match([undefined, true, false]);
const lists =
  (values: string[], keys = ['allOf', 'oneOf']): Make =>
  (dice) =>
    Object.fromEntries(dice.subset(keys, 0.6).map((key) => [key, dice.subset(values, 0.45)]));
const verbs = lists(words.VERBS);

/** A condition that is not here takes no config. */
const CONFIGS: Partial<Record<string, Make>> = {
  SectionAlias: matchOrOneOf(words.SECTIONS),
  SectionUserPermission: match(words.SECTIONS),
  WorkspaceAlias: matchOrOneOf(words.WORKSPACES),
  WorkspaceEntityType: match(words.ENTITY_TYPES),
  WorkspaceEntityIsNew: flag,
  WorkspaceContentTypeAlias: matchOrOneOf(words.CONTENT_TYPES),
  WorkspaceContentTypeUnique: matchOrOneOf(words.NODES),
  CollectionAlias: match(words.COLLECTIONS),
  TreeAlias: match(words.TREES),
  MenuAlias: match(words.MENUS),
  'Entity.Type': matchOrOneOf(words.ENTITY_TYPES),
  'Entity.Unique': matchOrOneOf([null, ...words.NODES]),
  'EntityContentType.Unique': matchOrOneOf(words.NODES),
  InModal: flag,
  IsRoutableContext: flag,
  'Server.IsProductionMode': flag,
  Delay: (dice) => ({ offset: dice.pick([1, '1', '2ms', ' +1', 0, '-1', 0.5, 'soon']) }),
  // With a frequency it flips for ever, and there is no answer to compare.
  Switch: (dice) => ({ frequency: dice.pick([undefined, 0, '-1', 'often']) }),
  BlockWorkspaceIsExposed: flag,
  BlockWorkspaceIsReadOnly: flag,
  BlockEntryIsExposed: flag,
  BlockEntryIsReadOnly: flag,
  BlockEntryShowContentEdit: flag,
  'UserPermission.Document': (dice) => ({
    ...verbs(dice),
    ignorerUserStartNodes: dice.maybe(0.3, () => dice.chance()),
  }),
  'UserPermission.Document.PropertyValue': (dice) => ({
    ...verbs(dice),
    match: dice.maybe(0.8, () => ({ propertyType: { unique: dice.pick(words.PROPERTY_TYPES) } })),
  }),
  'UserPermission.Element': verbs,
  'UserPermission.ElementFolder': verbs,
  'UserPermission.ElementOrElementFolder': (dice) => ({
    element: dice.maybe(0.7, () => verbs(dice)),
    folder: dice.maybe(0.7, () => verbs(dice)),
  }),
  'UserPermission.Fallback': verbs,
  'UserPermission.Language': lists(words.CULTURES),
  'CurrentUser.GroupId': (dice) => ({
    match: dice.maybe(0.2, () => dice.pick(words.GROUPS)),
    ...lists(words.GROUPS, dice.subset(['oneOf', 'allOf', 'noneOf'], 0.7))(dice),
  }),
};

function spoil(dice: Dice, config: Fields): Fields {
  const key = dice.pick([...Object.keys(config), ...Object.keys(config), 'match', 'oneOf', 'allOf']);
  const given = Object.values(config).find((value) => value !== undefined);
  const items: unknown[] = [given ?? []].flat();
  const value = dice.pick([undefined, dice.pick(WRONG), dice.pick(WRONG), items, items[0], [...items, 1], `${items}`]);
  return { ...(dice.chance(0.7) && config), [key]: value };
}

export function randomConfig(dice: Dice, alias: string): Fields {
  const config = CONFIGS[alias.slice(PREFIX.length)]?.(dice) ?? {};
  return { alias, ...(dice.chance(0.3) && !alias.endsWith('Switch') ? spoil(dice, config) : config) };
}
