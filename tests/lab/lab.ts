import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { answer } from './api/api.ts';
import { currentUser } from './api/groups.ts';
import { Hub } from './api/hub.ts';
import {
  dispatch,
  MANAGEMENT_API,
  route,
  type ApiResponse,
  type Handler,
  type Incoming,
  type PackageManifest,
  type Route,
  type ServerState,
} from './api/route.ts';
import { SearchIndex } from './api/search-index.ts';
import { Sessions } from './api/sessions.ts';
import { accountOfRequest, needsSignIn } from './api/sign-in.ts';
import { AppPlugins } from './app-plugins.ts';
import { ASSETS, bundleBackoffice, type Backoffice, type Major } from './backoffice.ts';
import { Hold } from './hold.ts';
import { LOGIN_PAGE } from './login-page.ts';
import { LOGO, shell } from './shell.ts';
import { createSite } from './site/content.ts';
import { DOCUMENT_CONFIGURATION, settings, type Settings } from './site/settings.ts';
import type { Site } from './site/site.ts';
import { users, type User } from './site/users.ts';
import { readBody, sendAnswer, sendFile } from './wire.ts';

const VERSIONED = /(?<=\/management\/api\/v)[\d.]+/;

export interface LoggedRequest {
  method: string;
  /** Relative to the Management API, where it is below it. */
  path: string;
  query?: URLSearchParams;
  /** 0 where the connection was broken. */
  status: number;
  body?: unknown;
}

/** A real backoffice over a fake Management API, on 127.0.0.1. Its fields can be changed while it runs. */
export class Lab implements ServerState {
  readonly site: Site;
  readonly plugins = new AppPlugins();
  readonly configuration = { ...DOCUMENT_CONFIGURATION };
  readonly searchIndex = new SearchIndex();
  readonly signIn = new Sessions();
  readonly hub = new Hub();
  /** Every request but those for the backoffice's own files, in the order of their answers. */
  readonly requests: LoggedRequest[] = [];
  /** Who every request comes from, unless signing in is required. */
  user: User = users.admin;
  settings: Settings = settings.default;
  /** Delays every API answer by this many milliseconds, which brings out races. */
  latency = 0;
  /** The backoffice's path. */
  base = '/umbraco/';

  readonly #backoffice: Backoffice;
  #routes: Route[] = [];
  readonly #server = http
    .createServer((request, response) => {
      this.#serve(request, response).catch((error: unknown) => response.writeHead(500).end(String(error)));
    })
    .on('upgrade', (request, socket, head) => this.hub.accept(request, socket, head));

  private constructor(backoffice: Backoffice, site: Site) {
    this.#backoffice = backoffice;
    this.site = site;
  }

  static async start(umbraco: Major, port = 0, site = createSite()): Promise<Lab> {
    const lab = new Lab(await bundleBackoffice(umbraco), site);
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
    this.#routes = [...routes, ...this.#routes];
    return () => void (this.#routes = this.#routes.filter((each) => !routes.includes(each)));
  }

  route<Body = unknown>(method: string, pattern: string, handler: Handler<Body>): () => void {
    return this.use(route(method, pattern, handler));
  }

  /** Keeps the next such request waiting: before it is applied, or with its answer held back after that. */
  hold(method: string, pattern: string, what: 'request' | 'answer'): Hold {
    const hold = new Hold();
    const remove = this.route(method, pattern, (request) => {
      remove();
      return hold.keep(request, what);
    });
    return hold;
  }

  /** A request of someone else's, which passes the test's routes and the log by. */
  send(method: string, endpoint: string, body?: unknown, user = users.admin): Promise<ApiResponse> {
    return answer(
      this.#incoming(method, new URL(endpoint, `http://127.0.0.1${MANAGEMENT_API}`), { body, user, headers: {} }),
    );
  }

  close(): void {
    this.hub.close();
    this.#server.close();
    this.#server.closeAllConnections();
  }

  #incoming(method: string, url: URL, rest: Pick<Incoming, 'body' | 'user' | 'headers'>): Incoming {
    const [apiVersion = ''] = VERSIONED.exec(url.pathname) ?? [];
    return {
      server: this,
      method,
      path: url.pathname.replace(VERSIONED, '1'),
      apiVersion,
      query: url.searchParams,
      ...rest,
    };
  }

  async #serve(request: http.IncomingMessage, response: http.ServerResponse): Promise<void> {
    const url = new URL(request.url ?? '/', 'http://127.0.0.1');
    const { pathname } = url;
    const extension = path.extname(pathname);

    if (pathname.startsWith(`${ASSETS}/`)) {
      const file = path.join(this.#backoffice.folder, pathname.slice(ASSETS.length));
      sendFile(response, extension, fs.existsSync(file) ? fs.readFileSync(file) : undefined, {
        'Cache-Control': 'max-age=3600',
      });
    } else if (pathname.startsWith('/App_Plugins/')) {
      const status = sendFile(
        response,
        extension,
        this.plugins.read(decodeURIComponent(pathname.slice('/App_Plugins/'.length))),
      );
      this.requests.push({ method: request.method ?? 'GET', path: pathname, status });
    } else if (pathname.startsWith('/media/')) {
      sendFile(response, extension, this.site.mediaFiles.get(pathname));
    } else if (pathname.startsWith(`${MANAGEMENT_API}security/back-office/graphics/`)) {
      sendFile(response, '.svg', LOGO);
    } else if (pathname === '/') {
      response.writeHead(302, { Location: this.base }).end();
    } else if (pathname === `${this.base}login`) {
      sendFile(response, '.html', LOGIN_PAGE);
    } else if (request.headers.accept?.includes('text/html') && !pathname.startsWith(MANAGEMENT_API)) {
      const imports = this.packages.reduce(
        (all, each) => ({ ...all, ...each.importmap?.imports }),
        this.#backoffice.imports,
      );
      sendFile(response, '.html', shell(this.base, imports, !this.signIn.required));
    } else {
      sendAnswer(response, await this.#answer(request, url));
    }
  }

  async #answer(message: http.IncomingMessage, url: URL): Promise<ApiResponse> {
    const { method = 'GET', headers } = message;
    const body = await readBody(message);
    if (this.latency) await sleep(this.latency);
    const account = accountOfRequest({ server: this, headers });
    const request = this.#incoming(method, url, {
      body,
      headers,
      user: account ? currentUser(this.site, account) : this.user,
    });
    const isRefused = this.signIn.required && !account && needsSignIn(request.path);
    const response = isRefused ? { status: 401 } : await dispatch(this.#routes, request, () => answer(request));
    const { status = 200 } = response;
    this.requests.push({ method, path: request.path.replace(MANAGEMENT_API, ''), query: request.query, status, body });
    return response;
  }
}
