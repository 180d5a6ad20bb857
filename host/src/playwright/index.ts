import { test as base, type TestType } from '@playwright/test';
import { BackofficePage, type BackofficeOptions } from './backoffice.ts';
import { SELECTOR_ENGINE, selectorEngine } from './injection.ts';

export type { Policy, Reason } from '../browser/generated/engine.ts';
export type { SmokeProblem, SmokeReport, SmokeVisit } from '../smoke/generated/types.ts';
export type { SmokeOptions } from '../smoke/options.ts';
export {
  BackofficePage,
  /** The former name of `BackofficePage`. */ BackofficePage as Backoffice,
  ToolError,
  type BackofficeOptions,
  type OfferedAction,
  type ToolResult,
} from './backoffice.ts';
export type { Entity } from './bridge.ts';
export { expect } from './matchers.ts';

type Fixtures = { backoffice: BackofficePage } & BackofficeOptions;

// An inferred type would name the package `playwright`, which a user's package manager may keep out of reach.
type Extended<Base> = Base extends TestType<infer Test, infer Worker> ? TestType<Test & Fixtures, Worker> : never;

/** Playwright's `test`, with the `backoffice` fixture. */
export const test: Extended<typeof base> = base.extend<Fixtures, { _backofficeSelectors: void }>({
  backofficePath: [undefined, { option: true }],
  backofficePolicy: [undefined, { option: true }],
  _backofficeSelectors: [
    async ({ playwright }, use) => use(await playwright.selectors.register(SELECTOR_ENGINE, selectorEngine)),
    { scope: 'worker', auto: true, box: true },
  ],
  backoffice: async ({ page, backofficePath, backofficePolicy }, use) => {
    await use(await BackofficePage.attach(page, { backofficePath, backofficePolicy }));
  },
});
