// What a test does to the backoffice's page without the product.
import type { Page } from '@playwright/test';

/** Loads the backoffice and waits for its sections. */
export async function openBackoffice(page: Page, url: string): Promise<void> {
  await page.goto(url, { waitUntil: 'commit' });
  await page.locator('umb-backoffice-header-sections uui-tab').first().waitFor({ state: 'attached', timeout: 120_000 });
}
