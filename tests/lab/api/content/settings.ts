// What a document has beside its values: hostnames, public access and notifications.
import type { Reference } from '../../site/ids.ts';
import { permitted } from '../access.ts';
import { present } from '../present.ts';
import { refuse } from '../refusals.ts';
import { created, get, ID, route, write, type ApiRequest, type Route } from '../route.ts';

const DOCUMENT = `(?<kind>document)/${ID}`;

export interface Domains {
  defaultIsoCode: string | null;
  domains: { domainName: string; isoCode: string }[];
}

interface PublicAccess {
  loginDocument: Reference;
  errorDocument: Reference;
  memberUserNames: string[];
  memberGroupNames: string[];
}

/** The alias of each action that can be subscribed to, by its verb. */
const NOTIFIABLE = {
  Duplicate: 'copy',
  Delete: 'delete',
  Move: 'move',
  Create: 'create',
  Publish: 'publish',
  Update: 'update',
};

function protect(request: ApiRequest<PublicAccess>): void {
  permitted(request, 'PublicAccess').fields.publicAccess = request.body;
}

export const pageSettingRoutes: Route[] = [
  get(
    `${DOCUMENT}/domains`,
    (request) => permitted(request, 'Read').fields.domains ?? { defaultIsoCode: null, domains: [] },
  ),
  write<Domains>('PUT', `${DOCUMENT}/domains`, (request) => {
    permitted(request, 'CultureAndHostnames').fields.domains = request.body;
  }),

  get(`${DOCUMENT}/notifications`, (request) => {
    const subscribed = (permitted(request, 'Read').fields.subscribedActionIds ?? []) as string[];
    return Object.entries(NOTIFIABLE).map(([verb, alias]) => {
      const actionId = `Umb.Document.${verb}`;
      return { actionId, alias, subscribed: subscribed.includes(actionId) };
    });
  }),
  write<{ subscribedActionIds: string[] }>('PUT', `${DOCUMENT}/notifications`, (request) => {
    permitted(request, 'Read').fields.subscribedActionIds = request.body.subscribedActionIds;
  }),

  get(`${DOCUMENT}/public-access`, (request) => {
    const { site } = request.server;
    const node = permitted(request, 'PublicAccess');
    const holder = site.pathOf(node).findLast(({ fields }) => fields.publicAccess) ?? refuse('NotFound:other');
    const { memberUserNames, memberGroupNames, ...pages } = holder.fields.publicAccess as PublicAccess;
    const items = (kind: string): Record<string, unknown>[] =>
      site.ofKind(kind).map((each) => present(request, each, 'item'));
    return {
      ...pages,
      members: items('member').filter(({ username }) => memberUserNames.includes(String(username))),
      groups: items('member-group').filter(({ name }) => memberGroupNames.includes(String(name))),
      isProtectedByAncestor: holder !== node,
    };
  }),
  route<PublicAccess>('POST', `${DOCUMENT}/public-access`, (request) => {
    protect(request);
    return created('document', request.params.id);
  }),
  write('PUT', `${DOCUMENT}/public-access`, protect),
  write(
    'DELETE',
    `${DOCUMENT}/public-access`,
    (request) => delete permitted(request, 'PublicAccess').fields.publicAccess,
  ),
];
