// Trees, recycle bins and collections. They page, and a kind's endpoints know only that kind.
import type { SiteNode } from '../site/site.ts';
import { access } from './access.ts';
import { presentAll } from './present.ts';
import { get, page, problem, route, type ApiRequest, type Route } from './route.ts';

const AREA = '(?<area>tree|recycle-bin)/(?<kind>[a-z-]+)';

function level({ server, params, query }: ApiRequest, parent: string | null): SiteNode[] {
  return server.site
    .ofKind(params.kind)
    .filter(
      (node) =>
        node.parent === parent &&
        node.isTrashed === (params.area === 'recycle-bin') &&
        (node.isFolder || query.get('foldersOnly') !== 'true') &&
        access(server, node) !== 'hidden',
    );
}

const pageOf = (request: ApiRequest, parent: string | null): object =>
  page(presentAll(request.server, level(request, parent)), request.query);

export const treeRoutes: Route[] = [
  get(`${AREA}/root`, (request) => pageOf(request, null)),
  get(`${AREA}/children`, (request) =>
    pageOf(request, request.query.get('parentId') ?? request.query.get('parentPath')),
  ),
  get(`${AREA}/ancestors`, ({ server, params, query }) =>
    presentAll(
      server,
      server.site.pathOf(server.site.find(params.kind, query.get('descendantId') ?? query.get('descendantPath'))),
    ),
  ),
  route('GET', `${AREA}/siblings`, (request) => {
    const { server, params, query } = request;
    const target = server.site.find(params.kind, query.get('target') ?? query.get('path'));
    const siblings = target ? level(request, target.parent) : [];
    const index = siblings.findIndex((node) => node === target);
    if (index < 0) return problem(404, 'The target was not found');
    const start = Math.max(index - Number(query.get('before') ?? 0), 0);
    const items = siblings.slice(start, index + 1 + Number(query.get('after') ?? 0));
    return {
      json: {
        totalBefore: start,
        totalAfter: siblings.length - start - items.length,
        items: presentAll(server, items),
      },
    };
  }),
  get('collection/(?<kind>[a-z-]+)(/(?<id>[^/]+))?', (request) => {
    const { server, params, query } = request;
    const filter = query.get('filter')?.toLowerCase() ?? '';
    const rows = level(request, params.id || query.get('id')).filter((node) =>
      node.name.toLowerCase().includes(filter),
    );
    return page(presentAll(server, rows), query);
  }),
];
