// The accounts of the Users section.
import { randomUUID } from 'node:crypto';
import { now } from '../site/history.ts';
import type { Reference } from '../site/ids.ts';
import type { Site } from '../site/site.ts';
import type { Account } from '../site/users.ts';
import { currentUser } from './groups.ts';
import { contains } from './names.ts';
import { mapPage, numberedPage } from './paging.ts';
import { refuse } from './refusals.ts';
import { created, get, ID, route, write, type ApiRequest, type Route } from './route.ts';

const INSTALLED = now();

const accountOf = (site: Site, id: string): Account =>
  site.accounts.find((each) => each.id === id) ?? refuse('UserNotFound');

/** Its start nodes are its own, without those of its groups. */
function presentAccount(site: Site, account: Account): object {
  const { id, name, email, userName, userGroupIds, state, kind } = account;
  return {
    ...{ id, name, email, userName, userGroupIds, state, kind },
    languageIsoCode: 'en-US',
    avatarUrls: [],
    isAdmin: currentUser(site, account).isAdmin,
    documentStartNodeIds: account.documentStartNodeIds ?? [],
    hasDocumentRootAccess: account.hasDocumentRootAccess ?? false,
    mediaStartNodeIds: account.mediaStartNodeIds ?? [],
    hasMediaRootAccess: account.hasMediaRootAccess ?? false,
    elementStartNodeIds: account.elementStartNodeIds ?? [],
    hasElementRootAccess: account.hasElementRootAccess ?? false,
    failedLoginAttempts: account.failedLoginAttempts ?? 0,
    createDate: INSTALLED,
    updateDate: account.updateDate ?? INSTALLED,
    lastLoginDate: account.lastLoginDate ?? null,
    lastLockoutDate: null,
    lastPasswordChangeDate: account.password ? INSTALLED : null,
  };
}

function change(
  { server }: ApiRequest<unknown>,
  users: Reference[],
  changes: (account: Account) => Partial<Account>,
): void {
  for (const account of users.map(({ id }) => accountOf(server.site, id))) {
    Object.assign(account, changes(account), { updateDate: now() });
    server.hub.announce({ kind: 'user', id: account.id }, 'Updated');
  }
}

const setState = (action: string, state: string): Route =>
  write<{ userIds: Reference[] }>('POST', `user/${action}`, (request) =>
    change(request, request.body.userIds, () => ({ state, failedLoginAttempts: 0 })),
  );

const setMembership = (method: string, isMember: boolean): Route =>
  write<Reference[]>(method, `user-group/${ID}/users`, (request) => {
    const { id } = request.server.site.find('user-group', request.params.id) ?? refuse('NotFound:user-group');
    change(request, request.body, ({ userGroupIds }) => ({
      userGroupIds: [...userGroupIds.filter((group) => group.id !== id), ...(isMember ? [{ id }] : [])],
    }));
  });

export const userRoutes: Route[] = [
  get('user/current', ({ user }) => user),
  get('filter/user', ({ server: { site }, query }) => {
    const found = site.accounts.filter(({ name }) => contains(name, query.get('filter')));
    return mapPage(numberedPage(found, query), (account) => presentAccount(site, account));
  }),
  get('item/user', ({ server, query }) =>
    server.site.accounts
      .filter(({ id }) => query.getAll('id').includes(id))
      .map(({ id, name, kind }) => ({ id, name, kind, avatarUrls: [], flags: [] })),
  ),
  get(`user/${ID}`, ({ server: { site }, params }) => presentAccount(site, accountOf(site, params.id))),
  get(`user/${ID}/calculate-start-nodes`, ({ server: { site }, params }) =>
    currentUser(site, accountOf(site, params.id)),
  ),
  get(`user/${ID}/(client-credentials|2fa)`, () => []),

  route<Account>('POST', 'user(?<invite>/invite)?', ({ server, params, body }) => {
    const { id = randomUUID(), name, email, userName, userGroupIds, kind = 'Default' } = body;
    server.site.accounts.push({
      id,
      name,
      email,
      userName,
      userGroupIds,
      kind,
      state: params.invite ? 'Invited' : 'Inactive',
    });
    return created('user', id);
  }),
  write<Account>('PUT', `user/${ID}`, (request) => {
    const { name, email, userName, userGroupIds } = request.body;
    const access = Object.entries(request.body).filter(([field]) => /(StartNodeIds|RootAccess)$/.test(field));
    change(request, [{ id: request.params.id }], () => ({
      ...{ name, email, userName, userGroupIds },
      ...Object.fromEntries(access),
    }));
  }),
  write('DELETE', `user/${ID}`, ({ server: { site }, params }) =>
    site.accounts.splice(site.accounts.indexOf(accountOf(site, params.id)), 1),
  ),
  write<{ newPassword: string }>('POST', `user/${ID}/change-password`, (request) =>
    change(request, [{ id: request.params.id }], () => ({ password: request.body.newPassword })),
  ),
  write<Record<'userIds' | 'userGroupIds', Reference[]>>('POST', 'user/set-user-groups', (request) =>
    change(request, request.body.userIds, () => ({ userGroupIds: request.body.userGroupIds })),
  ),
  write('POST', 'user/invite/resend', () => undefined),
  setState('disable', 'Disabled'),
  setState('enable', 'Active'),
  setState('unlock', 'Active'),
  setMembership('POST', true),
  setMembership('DELETE', false),
];
