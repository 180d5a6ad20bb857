// Dictionary items. A save keeps the translations that it leaves out, and drops those of unknown languages.
import type { SiteNode } from '../site/site.ts';
import { permitted } from './access.ts';
import { contains } from './names.ts';
import { mapPage, page } from './paging.ts';
import { refuse } from './refusals.ts';
import { get, ID, route, write, type Route, type ServerState } from './route.ts';
import { createNode, saveNode } from './writes.ts';

interface Body {
  name: string;
  translations: { isoCode: string; translation: string }[];
}

const translationsOf = (node?: SiteNode): Body['translations'] =>
  (node?.fields.translations ?? []) as Body['translations'];

function asStored({ site, settings }: ServerState, body: Body, self?: SiteNode): Body {
  if (site.ofKind('dictionary').some((node) => node !== self && node.name === body.name)) refuse('DuplicateItemKey');
  const all = [...body.translations, ...translationsOf(self)];
  return {
    ...body,
    translations: settings.languages.flatMap((code) => all.find(({ isoCode }) => isoCode === code) ?? []),
  };
}

export const dictionaryRoutes: Route[] = [
  route<Body>('POST', 'dictionary', ({ server, body }) =>
    createNode(server.site, 'dictionary', asStored(server, body)),
  ),
  write<Body>('PUT', `(?<kind>dictionary)/${ID}`, (request) => {
    const node = permitted(request, 'Update', 'NotFound:other');
    saveNode(request.server.site, node, asStored(request.server, request.body, node));
  }),
  get('dictionary', ({ server, query }) => {
    const found = server.site.ofKind('dictionary').filter(({ name }) => contains(name, query.get('filter')));
    return mapPage(page(found, query), (node) => ({
      id: node.id,
      name: node.name,
      parent: node.parent && { id: node.parent },
      translatedIsoCodes: translationsOf(node).flatMap(({ isoCode, translation }) => (translation ? isoCode : [])),
    }));
  }),
];
