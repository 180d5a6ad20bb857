import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { readRoutes } from './api/reads.ts';
import {
  MANAGEMENT_API,
  problem,
  route,
  type ApiResponse,
  type Handler,
  type PackageManifest,
  type Route,
  type ServerState,
} from './api/route.ts';
import { systemRoutes } from './api/system.ts';
import { treeRoutes } from './api/trees.ts';
import { writeRoutes } from './api/writes.ts';
import { AppPlugins } from './app-plugins.ts';
import { ASSETS, bundleBackoffice, type Backoffice, type Major } from './backoffice.ts';
import { LOGO, shell } from './shell.ts';
import { createSite } from './site/content.ts';
import { settings, type Settings } from './site/settings.ts';
import { users, type User } from './site/users.ts';

const MIME: Partial<Record<string, string>> = {
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.json': 'application/json',
  '.svg': 'image/svg+xml',
  '.html': 'text/html',
};

export interface LoggedRequest {
  method: string;
  /** Relative to the Management API, where it is below it. */
  path: string;
  status: number;
  body?: unknown;
}

/** A real backoffice over a fake Management API, on 127.0.0.1. Its fields can be changed while it runs. */
export class Lab implements ServerState {
  readonly site = createSite();
  readonly plugins = new AppPlugins();
  /** Every request but those for the backoffice's own files, in the order of their answers. */
  readonly requests: LoggedRequest[] = [];
  user: User = users.admin;
  settings: Settings = settings.default;
  /** Delays every API answer by this many milliseconds, which brings out races. */
  latency = 0;
  /** The backoffice's path. */
  base = '/umbraco/';

  readonly #backoffice: Backoffice;
  readonly #routes: Route[] = [...systemRoutes, ...treeRoutes, ...readRoutes, ...writeRoutes];
  readonly #server = http.createServer((request, response) => {
    this.#answer(request, response).catch((error: unknown) => response.writeHead(500).end(String(error)));
  });

  private constructor(backoffice: Backoffice) {
    this.#backoffice = backoffice;
  }

  static async start(umbraco: Major, port = 0): Promise<Lab> {
    const lab = new Lab(await bundleBackoffice(umbraco));
    await once(lab.#server.listen(port, '127.0.0.1'), 'listening');
    return lab;
  }

  get version(): string {
    return this.#backoffice.version;
  }

  get packages(): PackageManifest[] {
    return this.plugins.packages;
  }

  /** The address of an href. In the lab's browser, every name under `.test` reaches the lab too. */
  url(href = '', hostname = '127.0.0.1'): string {
    return `http://${hostname}:${(this.#server.address() as AddressInfo).port}${this.base}${href}`;
  }

  /** Puts routes before all others. Gives a function that takes them away again. */
  use(...routes: Route[]): () => void {
    this.#routes.unshift(...routes);
    return () => routes.forEach((each) => this.#routes.splice(this.#routes.indexOf(each), 1));
  }

  route<Body = unknown>(method: string, pattern: string, handler: Handler<Body>): () => void {
    return this.use(route(method, pattern, handler));
  }

  close(): void {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  async #answer(request: http.IncomingMessage, response: http.ServerResponse): Promise<void> {
    const { pathname, searchParams } = new URL(request.url ?? '/', 'http://127.0.0.1');
    const method = request.method ?? 'GET';
    const send = (extension: string, content: string | Buffer | undefined, headers = {}): number =>
      response
        .writeHead(content === undefined ? 404 : 200, {
          'Content-Type': MIME[extension] ?? 'application/octet-stream',
          ...headers,
        })
        .end(content).statusCode;

    if (pathname.startsWith(`${ASSETS}/`)) {
      const file = path.join(this.#backoffice.folder, pathname.slice(ASSETS.length));
      send(path.extname(file), fs.existsSync(file) ? fs.readFileSync(file) : undefined, {
        'Cache-Control': 'max-age=3600',
      });
    } else if (pathname.startsWith('/App_Plugins/')) {
      const status = send(
        path.extname(pathname),
        this.plugins.read(decodeURIComponent(pathname.slice('/App_Plugins/'.length))),
      );
      this.requests.push({ method, path: pathname, status });
    } else if (pathname.startsWith(`${MANAGEMENT_API}security/back-office/graphics/`)) {
      send('.svg', LOGO);
    } else if (pathname === '/') {
      response.writeHead(302, { Location: this.base }).end();
    } else if (request.headers.accept?.includes('text/html')) {
      const imports = this.packages.reduce(
        (all, each) => ({ ...all, ...each.importmap?.imports }),
        this.#backoffice.imports,
      );
      send('.html', shell(this.base, imports));
    } else {
      const sent = await text(request);
      const body: unknown = sent ? JSON.parse(sent) : undefined;
      if (this.latency) await sleep(this.latency);
      // Some endpoints are at version 1.1.
      const endpoint = pathname.replace(/\/management\/api\/v[\d.]+\//, '/management/api/v1/');
      const { status = 200, headers, json } = await this.#dispatch(method, endpoint, searchParams, body);
      this.requests.push({ method, path: endpoint.replace(MANAGEMENT_API, ''), status, body });
      const payload = json === undefined ? '' : JSON.stringify(json);
      response.writeHead(status, {
        'Content-Length': Buffer.byteLength(payload),
        ...(payload && { 'Content-Type': MIME['.json'] }),
        ...headers,
      });
      response.end(payload);
    }
  }

  async #dispatch(method: string, endpoint: string, query: URLSearchParams, body: unknown): Promise<ApiResponse> {
    for (const { pattern, handler } of this.#routes.filter((each) => each.method === method)) {
      const match = pattern.exec(endpoint);
      if (!match) continue;
      const groups: [string, string | undefined][] = Object.entries(match.groups ?? {});
      const params = Object.fromEntries(groups.map(([name, value]) => [name, decodeURIComponent(value ?? '')]));
      const response = await handler({ server: this, params, query, body: body as never });
      if (response) return response;
    }
    return problem(404, `Not found, or not faked: ${method} ${endpoint}`);
  }
}
