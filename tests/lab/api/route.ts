import type { IncomingHttpHeaders } from 'node:http';
import type { DOCUMENT_CONFIGURATION, Settings } from '../site/settings.ts';
import type { Site } from '../site/site.ts';
import type { User } from '../site/users.ts';
import type { Hub } from './hub.ts';
import type { SearchIndex } from './search-index.ts';
import type { Sessions } from './sessions.ts';

export const MANAGEMENT_API = '/umbraco/management/api/v1/';
export const GUID = '[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}';
export const KIND = '(?<kind>[a-z-]+)';
export const ID = `(?<id>${GUID})`;
/** An item or folder of any kind. A file's id is its encoded path. */
export const NODE = `${KIND}(?:/folder)?/(?<id>${GUID}|%2[Ff][^/]*)`;

export const isGuid = (text: unknown): text is string => typeof text === 'string' && new RegExp(`^${GUID}$`).test(text);

export interface PackageManifest {
  name: string;
  allowPublicAccess?: boolean;
  importmap?: { imports: Record<string, string> };
  extensions: object[];
}

/** What the API answers from. */
export interface ServerState {
  readonly version: string;
  readonly base: string;
  readonly site: Site;
  readonly packages: PackageManifest[];
  readonly configuration: typeof DOCUMENT_CONFIGURATION;
  readonly searchIndex: SearchIndex;
  readonly signIn: Sessions;
  readonly hub: Hub;
  settings: Settings;
}

/** A request before any route has matched it. */
export interface Incoming<Body = unknown> {
  server: ServerState;
  /** Who sent it. */
  user: User;
  method: string;
  /** The whole path, with `v1` for any version of the Management API. */
  path: string;
  apiVersion: string;
  query: URLSearchParams;
  headers: IncomingHttpHeaders;
  /** JSON, or a form's fields. */
  body: Body;
}

export interface ApiRequest<Body = unknown> extends Incoming<Body> {
  /** The named groups of the route's pattern, decoded. */
  params: Record<string, string>;
  /** Lets the later routes apply the request, and gives their answer. */
  next(): Promise<ApiResponse>;
}

export interface ApiResponse {
  status?: number;
  headers?: Record<string, string | string[]>;
  json?: unknown;
  /** In place of JSON. */
  text?: string;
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

/** A route that answers 200 with no body, unless `apply` refuses. */
export function write<Body>(method: string, pattern: string, apply: (request: ApiRequest<Body>) => unknown): Route {
  return route<Body>(method, pattern, (request) => {
    apply(request);
    return DONE;
  });
}

export const DONE: ApiResponse = { status: 200 };

/** In place of an answer, the connection breaks. */
export const DROP: ApiResponse = { status: 0 };

export function problem(status: number, title: string, more: object = {}): ApiResponse {
  return { status, json: { type: 'Error', status, title, ...more } };
}

export function created(kind: string, id: string, headers: ApiResponse['headers'] = {}): ApiResponse {
  const resource = encodeURIComponent(id);
  return {
    status: 201,
    headers: { ...headers, 'Umb-Generated-Resource': resource, Location: `${MANAGEMENT_API}${kind}/${resource}` },
  };
}

/** Thrown by a rule, to end the request with an answer. What was stored before that stays stored. */
export class Refusal extends Error {
  readonly response: ApiResponse;

  constructor(response: ApiResponse) {
    super(`Refused with ${response.status}`);
    this.response = response;
  }
}

/** The answer of the first route that gives one, else of `otherwise`. */
export async function dispatch(
  routes: Route[],
  request: Incoming,
  otherwise: () => ApiResponse | Promise<ApiResponse>,
): Promise<ApiResponse> {
  for (const [index, { method, pattern, handler }] of routes.entries()) {
    const match = method === request.method && pattern.exec(request.path);
    if (!match) continue;
    const groups: [string, string | undefined][] = Object.entries(match.groups ?? {});
    const decoded = groups.map(([name, value = '']) => [
      name,
      isGuid(value) ? value.toLowerCase() : decodeURIComponent(value),
    ]);
    const next = (): Promise<ApiResponse> => dispatch(routes.slice(index + 1), request, otherwise);
    try {
      const response = await handler({ ...(request as Incoming<never>), params: Object.fromEntries(decoded), next });
      if (response) return response;
    } catch (error) {
      if (error instanceof Refusal) return error.response;
      throw error;
    }
  }
  return otherwise();
}
