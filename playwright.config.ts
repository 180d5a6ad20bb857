import { defineConfig } from '@playwright/test';
import { MAJORS } from './tests/lab/backoffice.ts';
import { launchOptions, VIEWPORT } from './tests/lab/chromium.ts';
import type { LabOptions } from './tests/lab/test.ts';

export default defineConfig<object, LabOptions>({
  testDir: 'tests',
  testMatch: '**/*.spec.ts',
  globalSetup: './tests/lab/global-setup.ts',
  forbidOnly: Boolean(process.env.CI),
  workers: 2,
  // Generous, because these only end a test that has already failed, and a busy machine is no failure.
  timeout: 240_000,
  expect: { timeout: 30_000 },
  reporter: 'list',
  use: {
    launchOptions: launchOptions(),
    viewport: VIEWPORT,
    testIdAttribute: 'data-mark',
    actionTimeout: 60_000,
  },
  // Every test runs on each version, except that those tagged @newest run on the newest alone.
  projects: MAJORS.map((umbraco, index) => ({
    name: String(umbraco),
    use: { umbraco },
    grepInvert: index === 0 ? undefined : /@newest/,
  })),
});
