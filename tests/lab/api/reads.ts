// Items, lists and details, for every kind of node.
import type { SiteNode } from '../site/site.ts';
import { requireVerb } from './access.ts';
import { contains } from './names.ts';
import { mapPage, numberedPage, page } from './paging.ts';
import { present } from './present.ts';
import { refuseMissing } from './refusals.ts';
import { get, KIND, NODE, type ApiRequest, type Route } from './route.ts';

/** Each once, and by their place among their siblings: not in the order that they were asked for. */
function asked({ server: { site }, params, query }: ApiRequest): SiteNode[] {
  const ids = new Set([...query.getAll('id').map((id) => id.toLowerCase()), ...query.getAll('path')]);
  const place = (node: SiteNode): number => site.siblingsOf(node).indexOf(node);
  return [...ids].flatMap((id) => site.find(params.kind, id) ?? []).sort((a, b) => place(a) - place(b));
}

const items = (request: ApiRequest, nodes: SiteNode[]): object[] => nodes.map((node) => present(request, node, 'item'));

export const readRoutes: Route[] = [
  get('(filter/)?(?<kind>member|member-group|user-group|webhook)', (request) => {
    const { server, params, query } = request;
    const nodes = server.site.ofKind(params.kind).filter((node) => contains(node.name, query.get('filter')));
    const cut = params.kind === 'member' ? numberedPage : page;
    return mapPage(cut(nodes, query), (node) => present(request, node, 'detail'));
  }),
  get(`item/${KIND}/ancestors`, (request) =>
    asked(request).map((node) => ({
      id: node.id,
      ancestors: items(request, request.server.site.pathOf(node).slice(0, -1)),
    })),
  ),
  get(`item/${KIND}(/folder)?`, (request) => items(request, asked(request))),
  get(`${KIND}/batch`, (request) =>
    mapPage(page(asked(request), request.query), (node) => present(request, node, 'detail')),
  ),
  get(NODE, (request) => {
    const { kind, id } = request.params;
    const node = request.server.site.find(kind, id) ?? refuseMissing(kind);
    requireVerb(request, 'Read', kind, node);
    return present(request, node, 'detail');
  }),
];
