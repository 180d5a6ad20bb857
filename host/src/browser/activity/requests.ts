import type { Exchange } from '../generated/engine.ts';

/** SignalR's long polls and the renewal of tokens go on whatever a call does. */
const BACKGROUND = /hub(\/negotiate)?$|\/security\/back-office\//i;

/** Reports each request that the page makes, as the promise of its outcome: `undefined` if the page gave it up. */
export function watchRequests(onRequest: (outcome: Promise<Exchange | undefined>) => void): void {
  const report = (method: string, url: string | URL, status: () => Promise<number | undefined>): void => {
    const path = URL.parse(url, document.baseURI)?.pathname ?? '';
    if (BACKGROUND.test(path)) return;
    onRequest(
      status().then((status) => (status === undefined ? undefined : { method: method.toUpperCase(), path, status })),
    );
  };

  const fetch = window.fetch.bind(window);
  window.fetch = (input, init) => {
    const response = fetch(input, init);
    const { method, url } = input instanceof Request ? input : { method: 'GET', url: input };
    report(init?.method ?? method, url, () => statusOnceRead(response));
    return response;
  };

  // eslint-disable-next-line @typescript-eslint/unbound-method -- it is applied to each request below
  const open = XMLHttpRequest.prototype.open;
  XMLHttpRequest.prototype.open = function (
    this: XMLHttpRequest,
    method: string,
    url: string | URL,
    ...rest: unknown[]
  ) {
    const status = (): Promise<number | undefined> =>
      new Promise((resolve) => {
        this.addEventListener('abort', () => resolve(undefined));
        this.addEventListener('loadend', () => resolve(this.status));
      });
    this.addEventListener('loadstart', () => report(method, url, status), { once: true });
    Reflect.apply(open, this, [method, url, ...rest]);
  };
}

async function statusOnceRead(pending: Promise<Response>): Promise<number | undefined> {
  try {
    const response = await pending;
    // Other bodies may be streams that never end.
    if (response.headers.get('Content-Type')?.includes('json')) await response.clone().arrayBuffer();
    return response.status;
  } catch (error) {
    return error instanceof DOMException && error.name === 'AbortError' ? undefined : 0;
  }
}
