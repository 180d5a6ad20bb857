// What the dashboards and the log viewer read. No write changes any of it, so it is served as it was recorded.
import fs from 'node:fs';
import { page } from './paging.ts';
import { get, GUID, type Route } from './route.ts';

const recorded = fs
  .readFileSync(new URL('../../recordings/server/browse.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line) as { path: string; answer: unknown });

/** Whatever its id and query. */
const patternOf = (path: string): string => path.split('?')[0].replace(new RegExp(GUID), GUID);

const SNIPPET = { id: 'Breadcrumb', name: 'Breadcrumb', content: '<nav></nav>' };

const EMPTY_LISTS = [
  '.+/(audit-log|blueprint|available-segment-options)',
  `redirect-management(/${GUID})?`,
  'package/(created|migration-status)',
  'webhook/(events|logs)',
  'segment|news-dashboard|user-data|item/media-type/folders|tag|help',
];

export const dashboardRoutes: Route[] = [
  ...recorded.map(({ path, answer }) => get(patternOf(path), () => answer)),
  get('relation-type', ({ query }) =>
    page(
      recorded.flatMap(({ path, answer }) => (path.startsWith('relation-type/') ? [answer] : [])),
      query,
    ),
  ),
  get('health-check-group', ({ query }) => page([{ name: 'Configuration' }, { name: 'Data Integrity' }], query)),
  get('health-check-group/(?<name>[^/]+)', ({ params }) => ({ name: params.name, checks: [] })),
  get('partial-view/snippet', ({ query }) => page([SNIPPET], query)),
  get(`partial-view/snippet/${SNIPPET.id}`, () => SNIPPET),
  get('published-cache/rebuild/status', () => ({ isRebuilding: false })),
  get('redirect-management/status', ({ user }) => ({ status: 'Enabled', userIsAdmin: user.isAdmin })),
  get(`(${EMPTY_LISTS.join('|')})`, ({ query }) => page([], query)),
  get('imaging/resize/urls', () => []),
];
