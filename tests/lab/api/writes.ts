// Creating, saving, renaming and deleting the kinds that have no rules of their own, and folders.
import { randomUUID } from 'node:crypto';
import { isFileKind, type Site, type SiteNode } from '../site/site.ts';
import { permitted } from './access.ts';
import { assignFields } from './fields.ts';
import { refuse } from './refusals.ts';
import { created, KIND, NODE, route, write, type ApiResponse, type Route } from './route.ts';

export interface NodeBody {
  id?: string | null;
  alias?: string;
  name?: string;
  parent?: { id?: string; path?: string } | null;
}

export function saveNode(site: Site, node: SiteNode, body: NodeBody): void {
  node.name = body.name ?? node.name;
  assignFields(site, node, body);
}

export function createNode(site: Site, kind: string, body: NodeBody, { isFolder = false } = {}): ApiResponse {
  const parent = body.parent?.id ?? body.parent?.path ?? null;
  const id = isFileKind(kind) ? `${parent ?? ''}/${body.name ?? ''}` : (body.id ?? randomUUID());
  if (site.find(kind, id)) refuse('Unknown');
  if (parent && !site.find(kind, parent)) refuse('ParentNotFound');
  saveNode(site, site.add({ kind, id, key: body.alias ?? id, name: '', parent, isFolder, state: 'Draft' }), body);
  return created(kind, id);
}

export const writeRoutes: Route[] = [
  route<NodeBody>('POST', `${KIND}/folder`, ({ server, params, body }) =>
    createNode(server.site, params.kind, body, { isFolder: true }),
  ),
  route<NodeBody>(
    'POST',
    '(?<kind>template|member-group|user-group|webhook|partial-view|script|stylesheet)',
    ({ server, params, body }) => createNode(server.site, params.kind, body),
  ),
  write<NodeBody>('PUT', NODE, (request) => saveNode(request.server.site, permitted(request, 'Update'), request.body)),
  route<{ name: string }>('PUT', `${NODE}/rename`, (request) => {
    const file = permitted(request, 'Update');
    Object.assign(file, { name: request.body.name, id: `${file.parent ?? ''}/${request.body.name}` });
    return created(file.kind, file.id);
  }),
  write('DELETE', NODE, (request) => {
    const { site } = request.server;
    const node = permitted(request, 'Delete');
    // A type takes its content with it.
    for (const each of [node, ...site.nodes.filter(({ type }) => type === node.id)]) site.remove(each);
  }),
];
