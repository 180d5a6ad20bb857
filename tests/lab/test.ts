import { test as base } from '@playwright/test';
import type { Major } from './backoffice.ts';
import { VIEWPORT } from './chromium.ts';
import { Lab } from './lab.ts';
import { Tab } from './tab.ts';

export { expect } from '@playwright/test';
export { DROP, problem } from './api/route.ts';
export { installEditorial, installNews } from './editorial/install.ts';
export { installExample } from './example/install.ts';
export { installHost } from './host.ts';
export { openBackoffice, submitLogin } from './page.ts';
export { id } from './site/ids.ts';
export { settings } from './site/settings.ts';
export { PASSWORD, users } from './site/users.ts';

export interface LabOptions {
  /** Set by the Playwright project. */
  umbraco: Major;
}

/** Playwright's `test`, with a fresh `lab` and a fresh `page` for each test. */
export const coldTest = base.extend<{ lab: Lab }, LabOptions>({
  umbraco: [18, { option: true, scope: 'worker' }],
  lab: async ({ umbraco }, use) => {
    const lab = await Lab.start(umbraco);
    await use(lab);
    lab.close();
  },
});

/** The same in the worker's one tab, which is much quicker. A test that adds an init script needs `coldTest`. */
export const test = coldTest.extend<object, { tab: Tab }>({
  tab: [async ({ browser }, use) => use(new Tab(await browser.newPage({ viewport: VIEWPORT }))), { scope: 'worker' }],
  lab: async ({ tab, umbraco }, use) => {
    const lab = await tab.startLab(umbraco);
    await use(lab);
    lab.close();
  },
  page: async ({ tab }, use) => {
    await use(tab.page);
    await tab.clear();
  },
});
