// What a user has from their groups.
import type { Reference } from '../site/ids.ts';
import type { Site } from '../site/site.ts';
import type { Account, Permission, User } from '../site/users.ts';
import { fieldsOf } from './fields.ts';

type Tree = 'document' | 'media' | 'element';

type Group = Pick<User, 'languages' | 'hasAccessToAllLanguages' | 'fallbackPermissions' | 'permissions'> &
  Record<`${Tree}StartNode`, Reference | null> &
  Record<`${Tree}RootAccess`, boolean> & { alias: string; sections: string[] };

const unite = (groups: Group[], read: (group: Group) => string[]): string[] => [...new Set(groups.flatMap(read))];

/** On an item that one group has verbs for, the others add their fallback verbs. So a second group undoes a denial. */
function permissionsOf(groups: Group[]): Permission[] {
  const ids = unite(groups, ({ permissions }) => permissions.flatMap(({ document }) => document?.id ?? []));
  return ids.map((id) => ({
    $type: 'DocumentPermissionPresentationModel',
    document: { id },
    verbs: unite(groups, ({ permissions, fallbackPermissions }) => {
      const { verbs = fallbackPermissions } = permissions.find(({ document }) => document?.id === id) ?? {};
      return verbs.length > 0 ? verbs : [''];
    }),
  }));
}

export function currentUser(site: Site, account: Account): User {
  const { state, kind, password, failedLoginAttempts, updateDate, lastLoginDate, ...own } = account;
  const groups = account.userGroupIds
    .flatMap(({ id }) => site.find('user-group', id) ?? [])
    .map((node) => fieldsOf<Group>(site, node));
  const hasRoot = (tree: Tree): boolean => groups.some((group) => group[`${tree}RootAccess`]);
  const starts = (tree: Tree): Reference[] =>
    hasRoot(tree) ? [] : groups.flatMap((group) => group[`${tree}StartNode`] ?? []);
  return {
    languageIsoCode: 'en-US',
    avatarUrls: [],
    isAdmin: groups.some(({ alias }) => alias === 'admin'),
    hasAccessToSensitiveData: groups.some(({ alias }) => alias === 'sensitiveData'),
    hasDocumentRootAccess: hasRoot('document'),
    documentStartNodeIds: starts('document'),
    hasMediaRootAccess: hasRoot('media'),
    mediaStartNodeIds: starts('media'),
    hasElementRootAccess: hasRoot('element'),
    elementStartNodeIds: starts('element'),
    languages: unite(groups, (group) => group.languages),
    hasAccessToAllLanguages: groups.some((group) => group.hasAccessToAllLanguages),
    allowedSections: unite(groups, (group) => group.sections),
    fallbackPermissions: unite(groups, (group) => group.fallbackPermissions),
    permissions: permissionsOf(groups),
    ...own,
  };
}
