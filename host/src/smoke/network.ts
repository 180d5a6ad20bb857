// The requests of a page that fail or are blocked.
import type { Page, Request, Response } from '@playwright/test';
import type { Incident } from './generated/types.ts';
import { blockWrites, isForbidden } from './guard.ts';

/** The page itself gave these up, as it does whenever a view is left. */
const CANCELLED = /abort|cancel/i;
const SECRET_PARAMETER = /token|secret|password|signature/i;
const MOST_DETAIL = 300;
const BODY_MS = 2000;

/** What the server said was wrong, if it answered with problem details. */
async function detailOf(response: Response): Promise<string> {
  const late = new Promise<undefined>((resolve) => setTimeout(() => resolve(undefined), BODY_MS).unref());
  const body = (await Promise.race([response.json(), late]).catch(() => undefined)) as
    Record<string, unknown> | undefined;
  const words = [body?.title, body?.detail].find((each) => typeof each === 'string' && each) as string | undefined;
  return words ? `: ${words.slice(0, MOST_DETAIL).toWellFormed()}` : '';
}

export class Network {
  readonly #page: Page;
  readonly #stepOf = new WeakMap<Request, number>();
  readonly #stacks = new Map<string, string | undefined>();
  #failures: { request: Request; status?: number; incident: Promise<Incident> }[] = [];

  private constructor(page: Page) {
    this.#page = page;
  }

  /** `step` gives the number of the step that is under way. */
  static async watch(page: Page, step: () => number): Promise<Network> {
    const network = new Network(page);
    page.on('request', (request) => network.#stepOf.set(request, step()));
    page.on('response', (response) => network.#onResponse(response));
    page.on('requestfailed', (request) => {
      const cause = request.failure()?.errorText ?? '';
      if (isForbidden(request.method(), request.url()))
        network.#note(request, 'was blocked, because it would change the site');
      else if (!CANCELLED.test(cause)) network.#note(request, `failed: ${cause}`);
    });
    await blockWrites(page);
    return network;
  }

  #onResponse(response: Response): void {
    const [request, status] = [response.request(), response.status()];
    if (status >= 400)
      return this.#note(
        request,
        detailOf(response).then((detail) => `answered ${status}${detail}`),
        status,
      );
    // Umbraco renews its token after a 401, and asks again.
    this.#failures = this.#failures.filter((each) => each.status !== 401 || each.request.url() !== request.url());
  }

  #note(request: Request, fate: string | Promise<string>, status?: number): void {
    // What a frame goes on to load is its own site's business.
    const isFramed =
      !request.serviceWorker() && request.frame() !== this.#page.mainFrame() && !request.isNavigationRequest();
    const isBlocked = isForbidden(request.method(), request.url());
    if (isFramed && !isBlocked) return;
    const url = new URL(request.url());
    for (const name of [...url.searchParams.keys()])
      if (SECRET_PARAMETER.test(name)) url.searchParams.set(name, 'redacted');
    const address = (url.origin === new URL(this.#page.url()).origin ? '' : url.origin) + url.pathname + url.search;
    const incident = Promise.resolve(fate).then((words): Incident => ({
      number: this.#stepOf.get(request) ?? 0,
      kind: isBlocked ? 'blocked-write' : request.resourceType() === 'script' ? 'failed-script' : 'failed-request',
      message: `${request.method()} ${address} ${words}`,
      url: url.origin + url.pathname,
    }));
    this.#failures.push({ request, status, incident });
  }

  noteStack(url: string, stack: string | undefined): void {
    this.#stacks.set(url, stack);
  }

  /** The failures since this was last asked. */
  take(): Promise<Incident[]> {
    const failures = this.#failures.splice(0);
    return Promise.all(
      failures.map(async ({ request, incident }) => ({ ...(await incident), stack: this.#stacks.get(request.url()) })),
    );
  }
}
