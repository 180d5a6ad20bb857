// Trashing, restoring and deleting for good. Only the item's own permission counts, not its descendants'.
import type { SiteNode } from '../site/site.ts';
import { permitted, requireVerb } from './access.ts';
import { touch } from './content/states.ts';
import { refuse } from './refusals.ts';
import { get, KIND, NODE, write, type ApiRequest, type Route } from './route.ts';
import { moveNode, type Destination } from './structure.ts';

function trashed(request: ApiRequest<unknown>, verb: string): SiteNode {
  const node = permitted(request, verb);
  return node.isTrashed ? node : refuse('NotInTrash');
}

export const recycleBinRoutes: Route[] = [
  write('PUT', `${NODE}/move-to-recycle-bin`, (request) => {
    const node = permitted(request, 'Delete');
    if (node.isTrashed) refuse('InTrash');
    request.server.site.move(node, null, { isTrashed: true });
    touch(node);
  }),
  get(`recycle-bin/${NODE}/original-parent`, (request) => {
    const node = permitted(request, 'Read');
    if (!node.isTrashed) refuse('NotTrashed');
    if (!node.parent && !node.originalParent) return null;
    const parent = node.parent ? undefined : request.server.site.find(node.kind, node.originalParent);
    return parent && !parent.isTrashed ? { id: parent.id } : refuse('ParentNotFound:original');
  }),
  write<Destination>('PUT', `recycle-bin/${NODE}/restore`, (request) =>
    moveNode(request, trashed(request, 'Move'), request.body),
  ),
  write('DELETE', `recycle-bin/${NODE}`, (request) => request.server.site.remove(trashed(request, 'Delete'))),
  write('DELETE', `recycle-bin/${KIND}`, (request) => {
    const { server, params } = request;
    requireVerb(request, 'Delete', params.kind);
    server.site.nodes = server.site.nodes.filter((node) => node.kind !== params.kind || !node.isTrashed);
  }),
];
