// The rows of a document's or a media folder's collection. Those that the user may not read are dropped after paging.
import type { PropertyValue, SiteNode } from '../site/site.ts';
import { access, hasVerb } from './access.ts';
import { updateDateOf } from './content/states.ts';
import { contentTypeOf, editorOf } from './fields.ts';
import { byName, contains } from './names.ts';
import { numberedPage } from './paging.ts';
import { present } from './present.ts';
import { refuse } from './refusals.ts';
import { get, ID, type ApiRequest, type Route } from './route.ts';

type Order = (a: SiteNode, b: SiteNode) => number;

const byText =
  (read: (node: SiteNode) => string): Order =>
  (a, b) =>
    Number(read(a) > read(b)) - Number(read(a) < read(b));

export const ORDERS: Partial<Record<string, Order>> = {
  name: byName,
  createdate: byText((node) => node.history.created),
  updatedate: byText(updateDateOf),
};

/** The aliases of the columns that the collection is configured with. */
function columnsOf({ server: { site }, params, query }: ApiRequest, parent: SiteNode | undefined): string[] {
  const own = contentTypeOf(site, parent?.type)?.collection?.id;
  if (params.kind === 'document' && !own) refuse('ContentNotCollection');
  const { includeProperties = [] } = editorOf(site, query.get('dataTypeId') || own).config;
  return (includeProperties as { alias: string }[]).map(({ alias }) => alias);
}

export const collectionRoutes: Route[] = [
  get(`collection/(?<kind>document|media)(/${ID})?`, (request) => {
    const { server, params, query } = request;
    const parentId = params.id || query.get('id');
    const parent = parentId
      ? (server.site.find(params.kind, parentId) ?? refuse('ContentNotFound:collection'))
      : undefined;
    const columns = columnsOf(request, parent);
    const orderBy = query.get('orderBy') ?? 'updateDate';
    if (params.kind === 'document' && !['name', ...columns].includes(orderBy)) {
      refuse('OrderByNotPartOfCollectionConfiguration');
    }

    const rows = server.site
      .siblingsOf({ kind: params.kind, parent: parentId, isTrashed: parent?.isTrashed ?? false })
      .filter((node) => contains(node.name, query.get('filter')))
      .sort(ORDERS[orderBy.toLowerCase()] ?? (() => 0));
    if (query.get('orderDirection') === 'Descending') rows.reverse();
    const { total, items } = numberedPage(rows, query);
    const readable = items.filter((node) => access(request, node) === 'open' && hasVerb(request, 'Read', node));
    return {
      total,
      items: readable.map((node) => {
        const row = present(request, node, 'row');
        return { ...row, values: (row.values as PropertyValue[]).filter(({ alias }) => columns.includes(alias)) };
      }),
    };
  }),
];
