// The fake Management API: every built-in route, and what follows from a write.
import type { Site, SiteNode } from '../site/site.ts';
import { bindRequest } from './binding.ts';
import { collectionRoutes } from './collections.ts';
import { contentTypeRoutes } from './content-types.ts';
import { blueprintRoutes } from './content/blueprints.ts';
import { editingRoutes } from './content/editing.ts';
import { publishingRoutes } from './content/publishing.ts';
import { referenceRoutes } from './content/references.ts';
import { pageSettingRoutes } from './content/settings.ts';
import { urlRoutes } from './content/urls.ts';
import { versionRoutes } from './content/versions.ts';
import { dashboardRoutes } from './dashboards.ts';
import { dataTypeRoutes } from './data-types.ts';
import { dictionaryRoutes } from './dictionary.ts';
import { hubRoutes } from './hub.ts';
import { languageRoutes } from './languages.ts';
import { readRoutes } from './reads.ts';
import { recycleBinRoutes } from './recycle-bin.ts';
import { dispatch, route, type ApiResponse, type Incoming } from './route.ts';
import { searchRoutes } from './search.ts';
import { requireSection } from './sections.ts';
import { signInRoutes } from './sign-in.ts';
import { structureRoutes } from './structure.ts';
import { systemRoutes } from './system.ts';
import { transferRoutes } from './transfer.ts';
import { treeRoutes } from './trees.ts';
import { uploadRoutes } from './uploads.ts';
import { userRoutes } from './users.ts';
import { writeRoutes } from './writes.ts';

const gates = ['GET', 'POST', 'PUT', 'DELETE'].map((method) =>
  route(method, '.+', (request) => requireSection(request) ?? bindRequest(request)),
);

/** A kind's own routes come before those that serve every kind. */
const ROUTES = [
  gates,
  signInRoutes,
  hubRoutes,
  systemRoutes,
  dashboardRoutes,
  languageRoutes,
  userRoutes,
  uploadRoutes,
  transferRoutes,
  contentTypeRoutes,
  dataTypeRoutes,
  dictionaryRoutes,
  blueprintRoutes,
  editingRoutes,
  publishingRoutes,
  versionRoutes,
  pageSettingRoutes,
  referenceRoutes,
  urlRoutes,
  recycleBinRoutes,
  structureRoutes,
  treeRoutes,
  collectionRoutes,
  searchRoutes,
  readRoutes,
  writeRoutes,
].flat();

const stateOf = ({ history, ...node }: SiteNode): string => JSON.stringify([node, history.updated, history.schedules]);
const snapshot = (site: Site): Map<SiteNode, string> => new Map(site.nodes.map((node) => [node, stateOf(node)]));

export async function answer(request: Incoming): Promise<ApiResponse> {
  const apply = (): Promise<ApiResponse> => dispatch(ROUTES, request, () => ({ status: 404 }));
  if (request.method === 'GET') return apply();

  const { site, hub, searchIndex } = request.server;
  const before = snapshot(site);
  const response = await apply();
  const after = snapshot(site);
  for (const node of new Set([...before.keys(), ...after.keys()])) {
    const state = before.get(node);
    if (state === after.get(node)) continue;
    const old = state === undefined ? undefined : (JSON.parse(state)[0] as SiteNode);
    searchIndex.fallBehind(node, old);
    const wasTrashed = node.isTrashed && !old?.isTrashed;
    hub.announce(node, !old ? 'Created' : !after.has(node) ? 'Deleted' : wasTrashed ? 'Trashed' : 'Updated');
  }
  return response;
}
