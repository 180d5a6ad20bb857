// Items, searches and details, for every kind of node.
import type { SiteNode } from '../site/site.ts';
import { present, presentAll } from './present.ts';
import { get, page, type ApiRequest, type Route } from './route.ts';

export const KIND = '(?<kind>[a-z-]+)';
export const NODE = `${KIND}(?:/folder)?/(?<id>[^/]+)`;

const asked = ({ server, params, query }: ApiRequest): SiteNode[] =>
  [...query.getAll('id'), ...query.getAll('path')].flatMap((id) => server.site.find(params.kind, id) ?? []);

/** A paged list of the nodes of the route's kind that pass `test`. */
const list = (pattern: string, test: (node: SiteNode, query: URLSearchParams) => boolean): Route =>
  get(pattern, ({ server, params, query }) =>
    page(
      presentAll(
        server,
        server.site.ofKind(params.kind).filter((node) => test(node, query)),
      ),
      query,
    ),
  );

export const readRoutes: Route[] = [
  list(
    `item/${KIND}/search`,
    (node, query) => !node.isFolder && node.name.toLowerCase().includes(query.get('query')?.toLowerCase() ?? ''),
  ),
  list(`${KIND}/(allowed-at-root|[^/]+/allowed-children)`, (node) => !node.isFolder && !node.fields.isElement),
  get(`${KIND}/[^/]+/allowed-parents`, ({ server, params }) => ({
    allowedParentIds: server.site.ofKind(params.kind).map(({ id }) => ({ id })),
  })),
  list(`${KIND}/allowed-in-library`, (node) => node.fields.allowedInLibrary === true),
  list('(filter/)?(?<kind>member|member-group|user-group|webhook|dictionary|data-type)', (node, query) =>
    node.name.toLowerCase().includes(query.get('filter')?.toLowerCase() ?? ''),
  ),
  get(`item/${KIND}/ancestors`, (request) =>
    asked(request).map((node) => ({
      id: node.id,
      ancestors: presentAll(request.server, request.server.site.pathOf(node).slice(0, -1)),
    })),
  ),
  get(`item/${KIND}(/folder)?`, (request) => presentAll(request.server, asked(request))),
  get(`${KIND}/batch`, (request) => page(presentAll(request.server, asked(request)), request.query)),
  get('(document|media)/urls', ({ query }) => query.getAll('id').map((id) => ({ id, urlInfos: [] }))),
  get(`recycle-bin/${NODE}/original-parent`, ({ server, params }) => {
    const parent = server.site.find(params.kind, params.id)?.originalParent;
    return parent ? { id: parent } : null;
  }),
  get(`${NODE}(/published)?`, ({ server, params }) => {
    const node = server.site.find(params.kind, params.id);
    return node && present(server, node);
  }),
];
