import { test as base } from '@playwright/test';
import type { Major } from './backoffice.ts';
import { Lab } from './lab.ts';

export { expect } from '@playwright/test';
export { installEditorial } from './editorial/install.ts';
export { installExample } from './example/install.ts';
export { installHost } from './host.ts';
export { openBackoffice } from './page.ts';
export { id } from './site/ids.ts';
export { settings } from './site/settings.ts';
export { users } from './site/users.ts';

export interface LabOptions {
  /** Set by the Playwright project. */
  umbraco: Major;
}

/** Playwright's `test`, with a fresh `lab` for each test. */
export const test = base.extend<{ lab: Lab }, LabOptions>({
  umbraco: [18, { option: true, scope: 'worker' }],
  lab: async ({ umbraco }, use) => {
    const lab = await Lab.start(umbraco);
    await use(lab);
    lab.close();
  },
});
