// `cargo xtask test --site`. The tests share one site, so they take turns, and no lab is built for them.
import { defineConfig } from '@playwright/test';
import { findChromium, VIEWPORT } from '../lab/chromium.ts';

export default defineConfig({
  testMatch: ['contract.spec.ts', 'jobs.spec.ts'],
  outputDir: '../../test-results',
  workers: 1,
  reporter: 'list',
  use: {
    launchOptions: { executablePath: findChromium() },
    viewport: VIEWPORT,
    ignoreHTTPSErrors: true,
    actionTimeout: 120_000,
  },
});
