import fs from 'node:fs';
import type { BrowserContext, Page } from '@playwright/test';
import { NOWHERE, type Heard } from './bridge.ts';
import type { Incident, Order, Outcome } from './generated/types.ts';
import { Network } from './network.ts';

const START_MS = 90_000;
/** A step that waits for this many timeouts is taken to be in a page that has hung. Loading all code takes longer. */
const TIMEOUTS_OF_A_STEP = { survey: 8, visit: 3, list: 3, menu: 3, load: 20, locate: 20 };
const SCREENSHOT_MS = 10_000;

/** Playwright's errors go on to quote the request, cookies and all. */
export const firstLineOf = (error: unknown): string =>
  (error instanceof Error ? error.message : String(error)).split('\n')[0];

/** A page of the run's own, in which every error is heard and no write gets out. */
export class Tab {
  readonly #page: Page;
  readonly #timeoutMs: number;
  #network?: Network;
  #number: number;
  #heard: Incident[] = [];

  private constructor(page: Page, number: number, timeoutMs: number) {
    this.#page = page;
    this.#number = number;
    this.#timeoutMs = timeoutMs;
  }

  /** Starts the backoffice at `base`. What goes wrong meanwhile belongs to step `number`. */
  static async open(context: BrowserContext, base: string, number: number, timeoutMs: number): Promise<Tab> {
    const tab = new Tab(await context.newPage(), number, timeoutMs);
    try {
      await tab.#listen();
      await tab.#start(base);
      return tab;
    } catch (error) {
      await tab.close();
      throw error;
    }
  }

  async #listen(): Promise<void> {
    const page = this.#page;
    const network = (this.#network = await Network.watch(page, () => this.#number));
    await page.exposeFunction('__backofficeSmokeHears', (heard: Heard) => {
      if ('sentTo' in heard) network.noteStack(heard.sentTo, heard.stack);
      else this.#heard.push({ ...heard, number: this.#number });
    });
    page.on('popup', (popup) => void popup.close().catch(() => undefined));
    // The browser's own complaints, such as those of a content security policy, do not pass through `console.error`.
    page.on('console', (entry) => {
      const [message, { url }] = [entry.text(), entry.location()];
      const isBrowsers =
        entry.type() === 'error' && entry.args().length === 0 && !message.startsWith('Failed to load resource');
      const isOwn = URL.canParse(url) && new URL(url).origin === new URL(page.url()).origin;
      if (isBrowsers && isOwn) this.#heard.push({ number: this.#number, kind: 'console-error', message });
    });
    const script = fs.readFileSync(new URL('../../smoke.js', import.meta.url), 'utf8');
    await page.addInitScript(`(() => {\n${script}\n})();`);
  }

  async #start(base: string): Promise<void> {
    const page = this.#page;
    await page.goto(base + NOWHERE, { waitUntil: 'commit', timeout: START_MS });
    const hasEnded = (): unknown => window.__backofficeSmoke?.take && true;
    const isSignedOut = page.locator('umb-auth, #umb-login-form, umb-app-auth-modal, umb-app-auth').first();
    const signedOut = isSignedOut.waitFor({ state: 'attached', timeout: 0 }).then(
      () => 'signed-out',
      () => undefined,
    );
    const started = page.waitForFunction(hasEnded, undefined, { timeout: START_MS }).catch(() => 'late');
    const end = await Promise.race([started, signedOut]);
    if (end === 'signed-out') throw new SignedOut();
    if (end !== 'late') return;
    const starting = await this.#unlessHung(
      1000,
      page.evaluate(() => [...(window.__backofficeSmoke?.starting ?? [])]),
    ).catch(() => []);
    const waits = starting?.length ? ` It is still waiting for ${starting.join(', ')}.` : '';
    throw new Error(`The backoffice has not started within ${START_MS / 1000} seconds.${waits}`);
  }

  #unlessHung<T>(limitMs: number, work: Promise<T>): Promise<T | undefined> {
    let timer: NodeJS.Timeout;
    const late = new Promise<undefined>((resolve) => (timer = setTimeout(() => resolve(undefined), limitMs)));
    return Promise.race([work, late]).finally(() => clearTimeout(timer));
  }

  async take({ number, step }: Order): Promise<Outcome> {
    this.#number = number;
    const timeoutMs = this.#timeoutMs;
    // As text, which crosses much faster than a large object.
    const taking = this.#page.evaluate(
      async (request) =>
        JSON.stringify(await window.__backofficeSmoke!.take!(...(JSON.parse(request) as [never, number]))),
      JSON.stringify([step, timeoutMs]),
    );
    const outcome = await this.#unlessHung(TIMEOUTS_OF_A_STEP[step.step] * timeoutMs + 10_000, taking).then(
      (json) => (json ? (JSON.parse(json) as Outcome | 'signed-out') : { silence: 'The page stopped answering.' }),
      (error: unknown): Outcome => ({ silence: `The page was left or has crashed: ${firstLineOf(error)}` }),
    );
    if (outcome === 'signed-out') throw new SignedOut();
    return { ...outcome, incidents: [...((await this.#network?.take()) ?? []), ...this.#heard.splice(0)] };
  }

  async screenshot(): Promise<string | undefined> {
    const taking = this.#page.screenshot({ type: 'jpeg', quality: 60, timeout: SCREENSHOT_MS });
    return (await taking.catch(() => undefined))?.toString('base64');
  }

  close(): Promise<void> {
    return this.#page.close().catch(() => undefined);
  }
}

export class SignedOut extends Error {
  constructor() {
    super('No user is signed in, or the session has ended.');
  }
}
