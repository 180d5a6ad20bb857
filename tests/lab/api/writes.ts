// Creating, saving, publishing, moving and deleting, for every kind of node. No permission is enforced.
import { randomUUID } from 'node:crypto';
import type { Reference } from '../site/ids.ts';
import { isFileKind, type PropertyValue, type Site, type SiteNode, type Variant } from '../site/site.ts';
import { KIND, NODE } from './reads.ts';
import { DONE, route, type ApiRequest, type ApiResponse, type Route } from './route.ts';
import { checkValues, checkVariance } from './validation.ts';

interface Body {
  id?: string;
  alias?: string;
  name?: string;
  variants?: Variant[];
  cultures?: string[] | null;
  culturesToPublish?: string[];
  publishSchedules?: { culture: string | null }[];
  sorting?: { id: string; sortOrder: number }[];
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
  if (!body.variants?.some(({ culture }) => culture)) return;
  const stateOf = (culture: string | null): Variant['state'] =>
    node.variants?.find((variant) => variant.culture === culture)?.state ?? 'Draft';
  node.variants = body.variants.map(({ culture, segment, name }) => ({
    culture,
    segment,
    name,
    state: stateOf(culture),
  }));
}

/** In the cultures that the request names, else in all. */
function setState(node: SiteNode, body: Body, state: Variant['state']): void {
  const cultures = body.culturesToPublish ?? body.cultures ?? body.publishSchedules?.map(({ culture }) => culture);
  node.state = state;
  for (const variant of node.variants ?? []) if (cultures?.includes(variant.culture) ?? true) variant.state = state;
}

/** A route that answers only if a document's values do not pass `check`. */
function guard(method: string, pattern: string, check: typeof checkValues): Route {
  return route<Body | undefined>(method, pattern, ({ server: { site }, params, body = {} }) => {
    const cultures = body.cultures ?? body.variants?.flatMap(({ culture }) => culture ?? []) ?? [];
    return check(site, body.documentType?.id ?? site.find('document', params.id)?.type, body.values ?? [], cultures);
  });
}

function sort(site: Site, kind: string, { parent, sorting = [] }: Body): ApiResponse {
  const siblings = site.ofKind(kind).filter((node) => node.parent === (parent?.id ?? null));
  const ordered = siblings.filter((node) => !sorting.some(({ id }) => id === node.id));
  for (const { id, sortOrder } of sorting.toSorted((a, b) => a.sortOrder - b.sortOrder)) {
    ordered.splice(sortOrder, 0, ...siblings.filter((node) => node.id === id));
  }
  site.nodes = [...site.nodes.filter((node) => !siblings.includes(node)), ...ordered];
  return DONE;
}

function create(
  { server: { site }, params: { kind, folder }, body }: ApiRequest<Body>,
  state: SiteNode['state'],
): ApiResponse | undefined {
  if (site.ofKind(kind).length === 0) return undefined;
  const parent = body.parent?.id ?? body.parent?.path ?? null;
  const id = isFileKind(kind) ? `${parent ?? ''}/${body.name ?? ''}` : (body.id ?? randomUUID());
  const type = (body.documentType ?? body.mediaType ?? body.memberType)?.id;
  const node = site.add({ kind, id, key: body.alias ?? id, name: '', parent, type, isFolder: Boolean(folder) });
  save(node, body);
  setState(node, body, state);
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
  guard('POST', 'document(/create-and-publish|/validate)?', checkVariance),
  guard('PUT', 'document/(?<id>[^/]+)(/update-and-publish|/validate)?', checkVariance),
  guard('POST', 'document/validate', checkValues),
  guard('PUT', 'document/(?<id>[^/]+)/validate', checkValues),
  route<Body>('PUT', `${KIND}/sort`, ({ server, params, body }) => sort(server.site, params.kind, body)),
  route('POST', '.+/validate', () => DONE),
  route('PUT', '.+/validate', () => DONE),
  route('POST', '.+/available-compositions', () => ({ json: [] })),
  route<Body>('POST', `${KIND}/create-and-publish`, (request) => create(request, 'Published')),
  route<Body>('POST', `${KIND}(?<folder>/folder)?`, (request) => create(request, 'Draft')),
  change('PUT', NODE, save),
  change('PUT', `${NODE}/update-and-publish`, (node, body) => {
    save(node, body);
    setState(node, body, 'Published');
  }),
  change('PUT', `${NODE}/publish`, (node, body) => setState(node, body, 'Published')),
  change('PUT', `${NODE}/unpublish`, (node, body) => setState(node, body, 'Draft')),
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
