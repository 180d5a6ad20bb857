import type { Settings } from '../site/settings.ts';
import type { Site } from '../site/site.ts';
import type { User } from '../site/users.ts';

export const MANAGEMENT_API = '/umbraco/management/api/v1/';

export interface PackageManifest {
  name: string;
  allowPublicAccess?: boolean;
  importmap?: { imports: Record<string, string> };
  extensions: object[];
}

/** What the API answers from. */
export interface ServerState {
  readonly version: string;
  readonly site: Site;
  readonly packages: PackageManifest[];
  user: User;
  settings: Settings;
}

export interface ApiRequest<Body = unknown> {
  server: ServerState;
  /** The named groups of the route's pattern, decoded. */
  params: Record<string, string>;
  query: URLSearchParams;
  body: Body;
}

export interface ApiResponse {
  status?: number;
  headers?: Record<string, string>;
  json?: unknown;
}

/** Giving `undefined` passes the request on to the next route. */
export type Handler<Body = unknown> = (
  request: ApiRequest<Body>,
) => ApiResponse | undefined | Promise<ApiResponse | undefined>;

export interface Route {
  method: string;
  pattern: RegExp;
  handler: Handler<never>;
}

/** `pattern` is a regular expression for the whole path: below the Management API, unless it starts with `/`. */
export function route<Body = unknown>(method: string, pattern: string, handler: Handler<Body>): Route {
  return { method, pattern: new RegExp(`^${pattern.startsWith('/') ? '' : MANAGEMENT_API}${pattern}$`), handler };
}

/** A GET route that answers with JSON, unless `produce` gives `undefined`. */
export function get(pattern: string, produce: (request: ApiRequest) => unknown): Route {
  return route('GET', pattern, (request) => {
    const json = produce(request);
    return json === undefined ? undefined : { json };
  });
}

export const DONE: ApiResponse = { status: 200 };

export function problem(status: number, title: string, more: object = {}): ApiResponse {
  return { status, json: { type: 'Error', status, title, ...more } };
}

/** The page that `skip` and `take` ask for, with the real server's defaults. */
export function page<Item>(items: Item[], query: URLSearchParams): { total: number; items: Item[] } {
  const skip = Number(query.get('skip') ?? 0);
  return { total: items.length, items: items.slice(skip, skip + Number(query.get('take') ?? 100)) };
}
