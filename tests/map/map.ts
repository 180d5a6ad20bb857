import { pathToFileURL } from 'node:url';
import { test, type Locator, type Page } from '@playwright/test';
import { backofficeNav } from '../lab/native-command.ts';

export const EXAMPLE = 'fixtures/manifests/acme-forms';

/** Writes a map and opens the file. Gives what the page logs, throws or requests. */
export async function openMap(page: Page, args: string[], hash = ''): Promise<string[]> {
  const file = test.info().outputPath('map.html');
  await backofficeNav(['map', ...args, '--out', file]);
  const events: string[] = [];
  page.on('console', (message) => events.push(message.text()));
  page.on('pageerror', (error) => events.push(error.message));
  page.on('request', (request) => request.isNavigationRequest() || events.push(request.url()));
  await page.goto(pathToFileURL(file).href + hash);
  return events;
}

export const item = (page: Page, alias: string): Locator => page.getByRole('main').getByTitle(alias, { exact: true });
export const details = (page: Page): Locator => page.getByRole('complementary');
export const area = (page: Page, name: string): Locator => page.getByRole('navigation').getByRole('button', { name });
