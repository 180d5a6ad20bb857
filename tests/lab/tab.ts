import type { Page } from '@playwright/test';
import type { Major } from './backoffice.ts';
import { Lab } from './lab.ts';

/**
 * One tab and one port for all the tests of a worker. Chromium then keeps the backoffice's compiled scripts, and it
 * starts in a third of the time.
 */
export class Tab {
  readonly page: Page;
  #port = 0;

  constructor(page: Page) {
    this.page = page;
  }

  async startLab(umbraco: Major): Promise<Lab> {
    const lab = await Lab.start(umbraco, this.#port);
    this.#port = Number(new URL(lab.url()).port);
    return lab;
  }

  /** Leaves nothing for the next test to find. */
  async clear(): Promise<void> {
    await this.page.removeAllListeners(undefined, { behavior: 'ignoreErrors' });
    if (this.page.url().startsWith('http')) await this.page.evaluate('localStorage.clear(), sessionStorage.clear()');
    await this.page.goto('about:blank');
    await this.page.context().clearCookies();
  }
}
