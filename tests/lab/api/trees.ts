// Trees and the trees of recycle bins. Start nodes filter the rows before they are paged, and permissions after.
import { isFileKind, type SiteNode } from '../site/site.ts';
import { access, hasVerb, startNodes } from './access.ts';
import { numberedPage, page } from './paging.ts';
import { present } from './present.ts';
import { get, KIND, problem, Refusal, route, type ApiRequest, type Route } from './route.ts';

const AREA = `(?<area>tree|recycle-bin)/${KIND}`;

const isBin = ({ params }: ApiRequest): boolean => params.area === 'recycle-bin';
const isReadable = (request: ApiRequest, node: SiteNode): boolean => isBin(request) || hasVerb(request, 'Read', node);

const presentRows = (request: ApiRequest, nodes: SiteNode[]): object[] =>
  nodes.map((node) => present(request, node, isBin(request) ? 'bin' : 'tree'));

function level(request: ApiRequest, parent: string | null): SiteNode[] {
  const { server, params, query, user } = request;
  if (isBin(request) && startNodes(user, params.kind)) {
    const detail = 'The current backoffice user should have access to the tree root';
    throw new Refusal(problem(403, 'Forbidden', { detail }));
  }
  return server.site
    .siblingsOf({ kind: params.kind, parent, isTrashed: isBin(request) })
    .filter((node) => (node.isFolder || query.get('foldersOnly') !== 'true') && access(request, node) !== 'hidden');
}

function pageOf(request: ApiRequest, parent: string | null): object {
  const { params, query, user } = request;
  const rows = level(request, parent);
  const { total, items } =
    !parent && startNodes(user, params.kind)
      ? { total: rows.length, items: rows }
      : params.kind === 'dictionary' || isFileKind(params.kind)
        ? page(rows, query)
        : numberedPage(rows, query, { canCount: true });
  const readable = items.filter((node) => isReadable(request, node));
  return { total: total - (items.length - readable.length), items: presentRows(request, readable) };
}

/** An id is read whatever its case; a path is not. */
function asked({ query }: ApiRequest, idName: string, pathName: string): string | null {
  return query.get(idName)?.toLowerCase() ?? query.get(pathName);
}

export const treeRoutes: Route[] = [
  get(`${AREA}/root`, (request) => pageOf(request, null)),
  get(`${AREA}/children`, (request) => pageOf(request, asked(request, 'parentId', 'parentPath') ?? '')),
  // Ancestors are not filtered, and are never marked as out of reach.
  get(`(?<area>tree)/${KIND}/ancestors`, (request) => {
    const { site } = request.server;
    const path = site.pathOf(site.find(request.params.kind, asked(request, 'descendantId', 'descendantPath')));
    return presentRows(request, path).map((row) => ('noAccess' in row ? { ...row, noAccess: false } : row));
  }),
  route('GET', `${AREA}/siblings`, (request) => {
    const { server, params, query } = request;
    const target = server.site.find(params.kind, asked(request, 'target', 'path'));
    const siblings = target ? level(request, target.parent) : [];
    const index = siblings.findIndex((node) => node === target);
    if (index < 0) return { status: 404 };
    const start = Math.max(index - Number(query.get('before') ?? 0), 0);
    const end = Math.min(index + 1 + Number(query.get('after') ?? 0), siblings.length);
    const readable = (from: number, to: number): SiteNode[] =>
      siblings.slice(from, to).filter((node) => isReadable(request, node));
    const dropped = (from: number, to: number): number => to - from - readable(from, to).length;
    return {
      json: {
        totalBefore: start - dropped(start, index),
        totalAfter: siblings.length - end - dropped(index + 1, end),
        items: presentRows(request, readable(start, end)),
      },
    };
  }),
];
