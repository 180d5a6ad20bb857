// Content is searched in the index, by the beginnings of its names' words. The rest is searched by any part of its name.
import type { SiteNode } from '../site/site.ts';
import { access } from './access.ts';
import { ORDERS } from './collections.ts';
import { isContent } from './fields.ts';
import { byName, contains } from './names.ts';
import { mapPage, numberedPage } from './paging.ts';
import { present } from './present.ts';
import { get, KIND, type ApiRequest, type Route } from './route.ts';

const wordsOf = (text: string): string[] => text.toLowerCase().split(/\s+/).filter(Boolean);

function isFoundInIndex(request: ApiRequest, node: SiteNode): boolean {
  const { server, query } = request;
  const entry = server.searchIndex.entryOf(node);
  if (!entry) return false;
  const wanted = wordsOf(query.get('query') ?? '');
  const isNamed = (entry.variants ?? [entry]).some(({ name }) =>
    wanted.every((start) => wordsOf(name).some((word) => word.startsWith(start))),
  );
  const [parentId, trashed] = [query.get('parentId'), query.get('trashed')];
  const types = ['Document', 'Media', 'Member'].flatMap((kind) => query.getAll(`allowed${kind}Types`));
  return (
    (isNamed || wanted[0] === node.id) &&
    (trashed === null || trashed === String(entry.isTrashed)) &&
    (types.length === 0 || types.includes(node.type ?? '')) &&
    (!parentId || server.site.pathOf(node).some(({ parent }) => parent === parentId)) &&
    access(request, node) === 'open'
  );
}

export const searchRoutes: Route[] = [
  get(`item/${KIND}/search`, (request) => {
    const { server, params, query } = request;
    const nodes = server.site.ofKind(params.kind).filter((node) => !node.isFolder);
    const found = isContent(params.kind)
      ? nodes.filter((node) => isFoundInIndex(request, node)).sort(ORDERS.createdate)
      : nodes.filter((node) => contains(node.name, query.get('query')) || node.id === query.get('query')).sort(byName);
    return mapPage(numberedPage(found, query), (node) => present(request, node, 'item'));
  }),
];
