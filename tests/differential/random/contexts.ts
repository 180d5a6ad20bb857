// Contexts in which every fact is given: who is looking, and at what.
import { users } from '../../lab/site/users.ts';
import type { Dice } from './dice.ts';
import * as words from './words.ts';

const references = (ids: string[]) => ids.map((id) => ({ id }));

function randomPermission(dice: Dice) {
  const [node, verbs] = [{ id: dice.pick(words.NODES) }, dice.subset(words.VERBS)];
  return dice.pick([
    { $type: 'DocumentPermissionPresentationModel', document: node, verbs },
    { $type: 'DocumentPermissionPresentationModel', document: node, verbs },
    { $type: 'ElementPermissionPresentationModel', element: node, verbs },
    { $type: 'ElementContainerPermissionPresentationModel', elementContainer: node, verbs },
    {
      $type: 'DocumentPropertyValuePermissionPresentationModel',
      documentType: node,
      propertyType: { id: dice.pick(words.PROPERTY_TYPES) },
      verbs,
    },
    { $type: 'UnknownTypePermissionPresentationModel', context: 'Acme', verbs },
  ]);
}

export function randomViewer(dice: Dice) {
  const allowed = () => ({ allowChangePassword: dice.chance(), allowTwoFactor: dice.chance(0.7) });
  const user = {
    ...users.editor,
    id: dice.pick(words.ACCOUNTS),
    isAdmin: dice.chance(),
    userGroupIds: references(dice.subset(words.GROUPS)),
    allowedSections: dice.subset(words.SECTIONS, 0.75),
    fallbackPermissions: dice.subset(words.VERBS, 0.6),
    permissions: dice.several(0, 8, () => randomPermission(dice)),
    documentStartNodeIds: references(dice.subset(words.NODES, 0.25)),
    hasDocumentRootAccess: dice.chance(),
    hasMediaRootAccess: dice.chance(),
    hasElementRootAccess: dice.chance(),
    languages: dice.subset(words.CULTURES),
    hasAccessToAllLanguages: dice.chance(0.3),
  };
  const server = {
    ...allowed(),
    runtimeMode: dice.pick(['Production', 'Development', 'BackofficeDevelopment']),
    languages: words.CULTURES.slice(0, dice.pick([1, 2, 3])),
    currentUser: dice.orNull(allowed(), 0.5),
  };
  return {
    user: dice.orNull(user, 0.1),
    server: dice.orNull(server, 0.1),
    conditions: Object.fromEntries(words.OWN_CONDITIONS.map((alias) => [alias, dice.chance(0.7)])),
  };
}

export function randomPlace(dice: Dice) {
  const flag = () => dice.pick([true, false, null]);
  const unique = dice.orNull(dice.pick(words.NODES));
  const userWorkspace = dice.orNull(
    {
      unique: dice.pick(words.ACCOUNTS),
      state: dice.pick(['Active', 'Disabled', 'LockedOut', 'Invited']),
      kind: dice.pick(['Default', 'Api']),
    },
    0.6,
  );
  const entity = {
    entityType: dice.pick(words.ENTITY_TYPES),
    unique,
    isTrashed: flag(),
    hasChildren: flag(),
    ancestors: dice.orNull(dice.several(0, 3, () => dice.orNull(dice.pick(words.NODES), 0.1))),
    treeItemHasChildren: flag(),
    isDeletable: unique === null ? flag() : (words.IS_DELETABLE[unique] ?? null),
    contentTypeUnique: dice.orNull(dice.pick(words.NODES)),
    userWorkspace,
  };
  const workspace = {
    alias: dice.pick(words.WORKSPACES),
    entityType: userWorkspace ? 'user' : dice.pick(words.ENTITY_TYPES),
    isNew: flag(),
    isLoaded: flag(),
    hasCollection: flag(),
    hasProperties: flag(),
    contentTypeAliases: dice.orNull(dice.subset(words.CONTENT_TYPES)),
    contentTypeUniques: dice.orNull(dice.subset(words.NODES)),
  };
  const block = () => ({ hasSettings: dice.chance(), isExposed: flag(), isReadOnly: flag() });
  // An open user and an open block are each a workspace.
  const hasWorkspace = userWorkspace !== null || dice.chance(0.75);
  return {
    section: dice.orNull(dice.pick(words.SECTIONS)),
    entity: userWorkspace ? entity : dice.orNull(entity, 0.15),
    workspace: hasWorkspace ? workspace : null,
    blockWorkspace: hasWorkspace ? dice.orNull(block(), 0.3) : null,
    blockEntry: dice.orNull({ ...block(), showContentEdit: flag() }),
    collection: dice.orNull({ alias: dice.pick(words.COLLECTIONS), hasItems: dice.chance() }),
    tree: dice.orNull(dice.pick(words.TREES)),
    property: dice.orNull({ hasValue: dice.chance(), isReadOnly: flag() }),
    dataPicker: dice.orNull({ supportsTextFilter: dice.chance() }),
    inModal: dice.chance(),
    isRoutable: dice.chance(),
  };
}

export type Viewer = ReturnType<typeof randomViewer>;
export type Place = ReturnType<typeof randomPlace>;

/** The same context with some facts left out. */
export function forgetSome(dice: Dice, context: object): object {
  const isFacts = (value: unknown): value is object => value instanceof Object && !Array.isArray(value);
  // Leaving out the override of a setting says that there is none.
  const kept = Object.entries(context).filter(([key]) => key === 'currentUser' || dice.chance(0.85));
  return Object.fromEntries(
    kept.map(([key, value]) => [key, isFacts(value) && key !== 'currentUser' ? forgetSome(dice, value) : value]),
  );
}
