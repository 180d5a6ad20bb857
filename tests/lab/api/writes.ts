// Creating, saving, publishing, moving and deleting, for every kind of node. No permission is enforced.
import { randomUUID } from 'node:crypto';
import type { Reference } from '../site/ids.ts';
import { isFileKind, type PropertyValue, type Site, type SiteNode } from '../site/site.ts';
import { KIND, NODE } from './reads.ts';
import { DONE, route, type ApiRequest, type ApiResponse, type Route } from './route.ts';

interface Body {
  id?: string;
  alias?: string;
  name?: string;
  variants?: { name: string }[];
  values?: PropertyValue[];
  parent?: { id?: string; path?: string } | null;
  target?: Reference | null;
  documentType?: Reference;
  mediaType?: Reference;
  memberType?: Reference;
}

function save(node: SiteNode, body: Body): void {
  node.name = body.variants?.[0]?.name ?? body.name ?? node.name;
  node.values = body.values ?? node.values;
}

function create(
  { server: { site }, params: { kind, folder }, body }: ApiRequest<Body>,
  state: SiteNode['state'],
): ApiResponse | undefined {
  if (site.ofKind(kind).length === 0) return undefined;
  const parent = body.parent?.id ?? body.parent?.path ?? null;
  const id = isFileKind(kind) ? `${parent ?? ''}/${body.name ?? ''}` : (body.id ?? randomUUID());
  const type = (body.documentType ?? body.mediaType ?? body.memberType)?.id;
  save(site.add({ kind, id, key: body.alias ?? id, name: '', parent, type, state, isFolder: Boolean(folder) }), body);
  return { status: 201, headers: { 'Umb-Generated-Resource': encodeURIComponent(id) } };
}

/** A route that changes the node which its path names. */
function change(method: string, pattern: string, apply: (node: SiteNode, body: Body, site: Site) => unknown): Route {
  return route<Body | undefined>(method, pattern, ({ server: { site }, params, body }) => {
    const node = site.find(params.kind, params.id);
    if (node) apply(node, body ?? {}, site);
    return node && DONE;
  });
}

export const writeRoutes: Route[] = [
  route('POST', '.+/validate', () => DONE),
  route('PUT', '.+/validate', () => DONE),
  route('POST', '.+/available-compositions', () => ({ json: [] })),
  route<Body>('POST', `${KIND}/create-and-publish`, (request) => create(request, 'Published')),
  route<Body>('POST', `${KIND}(?<folder>/folder)?`, (request) => create(request, 'Draft')),
  change('PUT', NODE, save),
  change('PUT', `${NODE}/update-and-publish`, (node, body) => {
    save(node, body);
    node.state = 'Published';
  }),
  change('PUT', `${NODE}/publish`, (node) => (node.state = 'Published')),
  change('PUT', `${NODE}/unpublish`, (node) => (node.state = 'Draft')),
  change('PUT', `${NODE}/move-to-recycle-bin`, (node, _body, site) => site.move(node, null, { isTrashed: true })),
  change('PUT', `(recycle-bin/)?${NODE}/(move|restore)`, (node, body, site) =>
    site.move(node, body.target?.id ?? null),
  ),
  route('DELETE', `recycle-bin/${KIND}`, ({ server: { site }, params }) => {
    for (const node of site.ofKind(params.kind)) if (node.isTrashed) site.remove(node);
    return DONE;
  }),
  change('DELETE', `(recycle-bin/)?${NODE}`, (node, _body, site) => site.remove(node)),
];
