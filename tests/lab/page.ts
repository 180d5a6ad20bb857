// What a test does to the backoffice's page without the product.
import type { Page } from '@playwright/test';
import { PASSWORD } from './site/users.ts';

/** Loads the backoffice and waits for its sections. */
export async function openBackoffice(page: Page, url: string): Promise<void> {
  await page.goto(url, { waitUntil: 'commit' });
  await page.locator('umb-backoffice-header-sections uui-tab').first().waitFor({ state: 'attached', timeout: 120_000 });
}

/** Fills in the login form that the page, or Umbraco's popup, is about to show. */
export async function submitLogin(page: Page, userName: string, password = PASSWORD): Promise<void> {
  await page.locator('#username-input').fill(userName);
  await page.locator('#password-input').fill(password);
  await page.locator('#umb-login-button').click({ noWaitAfter: true });
}
