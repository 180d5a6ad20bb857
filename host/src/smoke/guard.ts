import type { Page } from '@playwright/test';
import { engine } from '../node/engine.ts';

/** All that can have another method than GET. */
const SENDERS = ['Fetch', 'XHR', 'Document', 'Ping', 'Other'] as const;

export const isForbidden = (method: string, url: string): boolean =>
  engine().Smoke.mustBlock(method, new URL(url).pathname);

/** Playwright's own routes would turn off the HTTP cache, and hold up each of the backoffice's scripts. */
export async function blockWrites(page: Page): Promise<void> {
  const session = await page
    .context()
    .newCDPSession(page)
    .catch((cause: unknown) => {
      throw new Error('A smoke run needs Chromium.', { cause });
    });
  session.on('Fetch.requestPaused', ({ requestId, request: { method, url } }) => {
    const answering = isForbidden(method, url)
      ? session.send('Fetch.failRequest', { requestId, errorReason: 'BlockedByClient' })
      : session.send('Fetch.continueRequest', { requestId });
    // The page may have given the request up, or closed.
    answering.catch(() => undefined);
  });
  await session.send('Fetch.enable', { patterns: SENDERS.map((resourceType) => ({ resourceType })) });
}
