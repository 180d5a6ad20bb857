// Data types. The server knows property editors, but nothing of their UIs.
import type { Site, SiteNode } from '../site/site.ts';
import { STOCK_IDS } from '../site/stock.ts';
import { permitted } from './access.ts';
import { isKnownEditor } from './content/editors.ts';
import { contains, uniqueName } from './names.ts';
import { mapPage, page } from './paging.ts';
import { present } from './present.ts';
import { refuse } from './refusals.ts';
import { get, ID, route, write, type Route } from './route.ts';
import { createNode, saveNode } from './writes.ts';

const NUMERIC_SETTINGS = ['maxChars', 'min', 'max', 'step', 'minNumber', 'maxNumber', 'pageSize'];

interface Body {
  name: string;
  editorAlias: string;
  values: { alias: string; value: unknown }[];
}

function asStored(site: Site, body: Body, self?: SiteNode): Body {
  if (!isKnownEditor(body.editorAlias)) refuse('PropertyEditorNotFound');
  if (body.values.some(({ alias, value }) => NUMERIC_SETTINGS.includes(alias) && Number.isNaN(Number(value ?? 0)))) {
    refuse('InvalidConfiguration');
  }
  const others = site.ofKind('data-type').filter((node) => node !== self && !node.isFolder);
  return {
    ...body,
    name: uniqueName(
      body.name,
      others.map(({ name }) => name),
    ),
  };
}

export const dataTypeRoutes: Route[] = [
  route<Body>('POST', 'data-type', ({ server: { site }, body }) => createNode(site, 'data-type', asStored(site, body))),
  write<Body>('PUT', `(?<kind>data-type)/${ID}`, (request) => {
    const node = permitted(request, 'Update', 'NotFound:data-type');
    saveNode(request.server.site, node, asStored(request.server.site, request.body, node));
  }),
  get('filter/data-type', (request) => {
    const { server, query } = request;
    const found = server.site
      .ofKind('data-type')
      .filter((node) => !node.isFolder && contains(node.name, query.get('name')));
    return mapPage(page(found, query), (node) => present(request, node, 'item'));
  }),
  get('data-type/configuration', ({ server }) => ({
    canBeChanged: 'True',
    documentListViewId: server.site.get('listView')?.id ?? STOCK_IDS.contentListView,
    mediaListViewId: STOCK_IDS.mediaListView,
  })),
];
