import { umbHttpClient } from '@umbraco-cms/backoffice/http-client';
import { patch, undoAll, type Undo } from './patch.ts';

/** One request of the page, filled in as it goes. */
export interface Sent {
  method: string;
  path: string;
  query: string;
  startedAt: number;
  /** Unset until the answer has come, and again while the page reads it. */
  endedAt?: number;
  status?: number;
  /** Whether a listener for the whole page's clicks or keys sent it. */
  isOverheard: boolean;
  /** What Umbraco's client was given to send. */
  body?: unknown;
  /** The unique of what it created. */
  created?: string;
  problem?: unknown;
}

interface Listener {
  onSend(request: Sent): void;
  /** Whether a call will report this request's refusal, and so may read it. */
  claims(request: Sent): boolean;
}

const isFromPageListener = (): boolean => {
  const { event } = window;
  const wholePage: unknown[] = [window, document, document.documentElement, document.body];
  return event instanceof UIEvent && wholePage.includes(event.currentTarget);
};

/** Follows requests to the site. Those of Umbraco's client pass its own interceptors, so it takes no patch. */
export class Requests {
  readonly #listener: Listener;
  readonly #followed = new WeakSet<Request>();

  constructor(listener: Listener) {
    this.#listener = listener;
    umbHttpClient.interceptors.request.use((request, options) => {
      const send = options.fetch ?? fetch;
      options.fetch = (input, init) => {
        if (input instanceof Request) this.#followed.add(input);
        const sent = this.#begin(request.method, request.url, options.body);
        return this.#follow(sent, send(input, init));
      };
      return request;
    });
  }

  /** Follows all other requests too, and reports each wait for a token. */
  patch(onRenewal: (token: Promise<unknown>) => void): Undo {
    const watchXhr = (xhr: XMLHttpRequest, method: string, url: string | URL): void => this.#watchXhr(xhr, method, url);
    const { auth } = umbHttpClient.getConfig();
    const watchedAuth: typeof auth = (scheme) => {
      const token = typeof auth === 'function' ? auth(scheme) : auth;
      if (token instanceof Promise) onRenewal(token);
      return token;
    };
    umbHttpClient.setConfig({ auth: watchedAuth });
    return undoAll(
      () => umbHttpClient.getConfig().auth === watchedAuth && umbHttpClient.setConfig({ auth }),
      patch(window, 'fetch', (send) => (input: RequestInfo | URL, init?: RequestInit) => {
        const response = send(input, init);
        if (input instanceof Request && this.#followed.has(input)) return response;
        const { method, url } = input instanceof Request ? input : { method: 'GET', url: input };
        return this.#follow(this.#begin(init?.method ?? method, url), response);
      }),
      patch(
        XMLHttpRequest.prototype,
        'open',
        (open) =>
          function (this: XMLHttpRequest, method: string, url: string | URL, ...rest: unknown[]) {
            Reflect.apply(open, this, [method, url, ...rest]);
            watchXhr(this, method, url);
          },
      ),
    );
  }

  /** Nothing, for another origin or an address that is none. */
  #begin(method: string, address: string | URL, body?: unknown): Sent | undefined {
    try {
      const { origin, pathname: path, search: query } = new URL(address, document.baseURI);
      if (origin !== location.origin && origin !== umbHttpClient.getConfig().baseUrl) return undefined;
      const startedAt = performance.now();
      const sent = { method: method.toUpperCase(), path, query, startedAt, body, isOverheard: isFromPageListener() };
      this.#listener.onSend(sent);
      return sent;
    } catch {
      return undefined;
    }
  }

  #follow(sent: Sent | undefined, pending: Promise<Response>): Promise<Response> {
    if (!sent) return pending;
    return pending.then(
      (response) => {
        this.#answer(sent, response);
        return response;
      },
      (error: unknown) => {
        if (!(error instanceof DOMException && error.name === 'AbortError')) sent.status = 0;
        sent.endedAt = performance.now();
        throw error;
      },
    );
  }

  #answer(sent: Sent, response: Response): void {
    const during = <T>(reading: Promise<T>): Promise<T> => {
      sent.endedAt = undefined;
      return reading.finally(() => (sent.endedAt = performance.now()));
    };
    sent.endedAt = performance.now();
    try {
      sent.status = response.status;
      sent.created = response.headers.get('Umb-Generated-Resource') ?? undefined;
      const isRefusal = !response.ok && /[/+]json\b/.test(response.headers.get('Content-Type') ?? '');
      if (isRefusal && this.#listener.claims(sent)) {
        during(response.clone().json()).then(
          (problem: unknown) => (sent.problem = problem),
          () => undefined,
        );
      }
      // The page is not done until it has read the answer. That reading is the page's own.
      for (const name of ['json', 'text'] as const) {
        const read = response[name].bind(response);
        Object.defineProperty(response, name, { value: () => during(read()), configurable: true, writable: true });
      }
    } catch {
      // Another wrapper's stand-in for a response is passed on as it is.
    }
  }

  #watchXhr(xhr: XMLHttpRequest, method: string, url: string | URL): void {
    const watch = (): void => {
      const sent = this.#begin(method, url);
      let wasGivenUp = false;
      xhr.addEventListener('abort', () => (wasGivenUp = true), { once: true });
      const end = (): unknown =>
        sent && Object.assign(sent, { status: wasGivenUp ? undefined : xhr.status, endedAt: performance.now() });
      xhr.addEventListener('loadend', end, { once: true });
    };
    xhr.addEventListener('loadstart', watch, { once: true });
  }
}
