// Which documents point to an item.
import type { SiteNode } from '../../site/site.ts';
import { contentTypeOf } from '../fields.ts';
import { mapPage, page } from '../paging.ts';
import { get, ID, type Route, type ServerState } from '../route.ts';
import { liveCultures, presentVariants } from './states.ts';

function presentReferrer(server: ServerState, node: SiteNode): object {
  const { icon, alias } = contentTypeOf(server.site, node.type) ?? {};
  return {
    $type: 'DocumentReferenceResponseModel',
    id: node.id,
    name: node.name,
    published: liveCultures(node).length > 0,
    documentType: { id: node.type, icon, alias, name: server.site.get(node.type ?? '')?.name },
    variants: presentVariants(server, node),
  };
}

export const referenceRoutes: Route[] = [
  get(`(document|element|media|member)/${ID}/referenced-by`, ({ server, params, query }) => {
    const referrers = server.site.ofKind('document').filter(({ values }) => JSON.stringify(values).includes(params.id));
    return mapPage(page(referrers, query), (node) => presentReferrer(server, node));
  }),
  get('.+/(referenced-by|referenced-descendants|are-referenced)', ({ query }) => page([], query)),
];
