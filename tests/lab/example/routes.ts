// The server side of the example package.
import type { Site, SiteNode } from '../site/site.ts';
import { page } from '../api/paging.ts';
import { DONE, get, problem, route, type ApiResponse, type Route } from '../api/route.ts';

const API = '/umbraco/acme-forms/api/v1';
const RESOURCE = '(?<resource>form|data-source)';

interface Body {
  entityType: string;
  unique: string;
  name: string;
  parentUnique: string | null;
  fields?: unknown[];
  address?: string;
}

function present(site: Site, node: SiteNode): object {
  const { kind, parent, isFolder } = node;
  return {
    entityType: isFolder ? `${kind}-folder` : kind,
    unique: node.id,
    name: node.name,
    parent: { entityType: `${kind}-${parent ? 'folder' : 'root'}`, unique: parent },
    icon: isFolder ? 'icon-folder' : 'icon-document',
    isFolder,
    hasChildren: site.childrenOf(node).length > 0,
    ...node.fields,
  };
}

function save(site: Site, node: SiteNode, { name, fields, address }: Body): ApiResponse {
  node.name = name;
  node.fields = { ...node.fields, ...(fields && { fields }), ...(address !== undefined && { address }) };
  return { json: present(site, node) };
}

function withNode(
  method: string,
  tail: string,
  answer: (site: Site, node: SiteNode, body: Body) => ApiResponse | void,
): Route {
  return route<Body>(method, `${API}/${RESOURCE}/(?<id>[^/]+)${tail}`, ({ server: { site }, params, body }) => {
    const node = site.find(`acme-${params.resource}`, params.id);
    return node ? (answer(site, node, body) ?? DONE) : problem(404, 'Not found');
  });
}

function list(
  pattern: string,
  pick: (nodes: SiteNode[], query: URLSearchParams, site: Site) => SiteNode[],
  { paged = true } = {},
): Route {
  return get(`${API}/${pattern}`, ({ server: { site }, params, query }) => {
    const items = pick(site.ofKind(`acme-${params.resource}`), query, site).map((node) => present(site, node));
    return paged ? page(items, query) : items;
  });
}

export const exampleRoutes: Route[] = [
  list(`tree/${RESOURCE}`, (nodes, query) =>
    nodes.filter(
      (node) => node.parent === query.get('parent') && (node.isFolder || query.get('foldersOnly') !== 'true'),
    ),
  ),
  list(
    `tree/${RESOURCE}/ancestors`,
    (nodes, query, site) => site.pathOf(nodes.find((node) => node.id === query.get('descendant'))),
    { paged: false },
  ),
  list(`item/${RESOURCE}`, (nodes, query) => nodes.filter((node) => query.getAll('unique').includes(node.id)), {
    paged: false,
  }),
  list(`search/${RESOURCE}`, (nodes, query) =>
    nodes.filter((node) => !node.isFolder && node.name.toLowerCase().includes(query.get('query')?.toLowerCase() ?? '')),
  ),
  route<Body>('POST', `${API}/${RESOURCE}`, ({ server: { site }, params, body }) => {
    const { unique, name, parentUnique: parent, entityType } = body;
    const isFolder = entityType.endsWith('-folder');
    return save(
      site,
      site.add({
        kind: `acme-${params.resource}`,
        key: unique,
        id: unique,
        name,
        parent,
        isFolder,
        fields: { entryCount: 0 },
      }),
      body,
    );
  }),
  route<Body>('POST', `${API}/connection-test`, ({ body }) =>
    body.address ? DONE : problem(400, 'The address is empty'),
  ),
  withNode('GET', '', (site, node) => ({ json: present(site, node) })),
  withNode('PUT', '', save),
  withNode('PUT', '/move', (site, node, body) => site.move(node, body.parentUnique)),
  withNode('POST', '/synchronize', (_site, node) => void (node.fields.synchronized = true)),
  withNode('DELETE', '/entries', (_site, node) => void (node.fields.entryCount = 0)),
  withNode('DELETE', '', (site, node) =>
    site.childrenOf(node).length > 0 ? problem(400, 'The folder is not empty') : site.remove(node),
  ),
];
