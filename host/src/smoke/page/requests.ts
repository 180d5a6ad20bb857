import { patch } from '../../browser/activity/patch.ts';
import { tell } from './umbraco.ts';

/** Tells the driver whose code sent each request that failed. */
export function traceRequests(): void {
  const tracer = (address: string | URL): (() => void) => {
    const { stack } = new Error();
    return () =>
      URL.canParse(address, document.baseURI) && tell({ sentTo: new URL(address, document.baseURI).href, stack });
  };
  patch(window, 'fetch', (send) => (input: RequestInfo | URL, init?: RequestInit) => {
    const trace = tracer(input instanceof Request ? input.url : input);
    return send(input, init).then(
      (response) => {
        if (!response.ok) trace();
        return response;
      },
      (error: unknown) => {
        trace();
        throw error;
      },
    );
  });
  patch(
    XMLHttpRequest.prototype,
    'open',
    (open) =>
      function (this: XMLHttpRequest, method: string, url: string | URL, ...rest: unknown[]) {
        Reflect.apply(open, this, [method, url, ...rest]);
        const trace = tracer(url);
        this.addEventListener('loadend', () => (this.status === 0 || this.status >= 400) && trace(), { once: true });
      },
  );
}
