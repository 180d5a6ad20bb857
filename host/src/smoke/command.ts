// `backoffice-nav smoke`: a browser, a session for each user, and the exit status.
import fs from 'node:fs';
import type { Browser, BrowserContext, BrowserContextOptions } from '@playwright/test';
import { engine } from '../node/engine.ts';
import { signIn } from '../playwright/sign-in.ts';
import { drive, drivingOf } from './drive.ts';
import { firstLineOf, SignedOut } from './tab.ts';

const VIEWPORT = { width: 1400, height: 900 };
const REACH_MS = 90_000;

/** Takes a site's address, or that of any page of its backoffice. */
function backofficeAt(address: string): URL {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol))
    throw new Error("the site's address must start with http:// or https://");
  const path = url.pathname.replace(/\/(section\/.*|login\/?)?$/, '');
  return Object.assign(url, { pathname: `${path || '/umbraco'}/`, search: '', hash: '' });
}

/** The parser's own error would quote the file, cookies and all. */
function readStorageState(file: string): BrowserContextOptions['storageState'] {
  let state: { cookies?: unknown } | null;
  try {
    state = JSON.parse(new TextDecoder().decode(fs.readFileSync(file))) as typeof state;
  } catch (error) {
    // eslint-disable-next-line preserve-caught-error -- see above
    throw new Error(
      `cannot read ${file}: ${error instanceof SyntaxError ? 'it is not JSON in UTF-8' : firstLineOf(error)}`,
    );
  }
  if (!Array.isArray(state?.cookies))
    throw new Error(`${file} is not a Playwright storage state: it has no \`cookies\``);
  return state as never;
}

async function launch(): Promise<Browser> {
  const { chromium } = await import('@playwright/test').catch((cause: unknown) => {
    throw new Error('`smoke` needs Playwright: npm install --save-dev @playwright/test', { cause });
  });
  return chromium.launch({ executablePath: process.env.CHROMIUM || undefined }).catch((cause: unknown) => {
    const remedy = 'Run `npx playwright install chromium`, or set CHROMIUM to its executable.';
    throw new Error(`Chromium did not start. ${remedy} (${firstLineOf(cause)})`, { cause });
  });
}

/** Checks that a backoffice is there, and signs in if there is a login to do it with. */
async function enter(context: BrowserContext, base: string, login?: string, password?: string): Promise<void> {
  const page = await context.newPage();
  // Its scripts are not run, since a page that is closed as it renews its token would lose the session.
  await page.route('**', (route, request) => (request.isNavigationRequest() ? route.continue() : route.abort()));
  const response = await page
    .goto(base, { waitUntil: 'domcontentloaded', timeout: REACH_MS })
    .catch((cause: unknown) => {
      throw new Error(`cannot reach the site: ${firstLineOf(cause).replace(/^page\.goto: /, '')}`, { cause });
    });
  if (!(await page.content()).includes('@umbraco-cms/backoffice/'))
    throw new Error(
      `${base} answered ${response?.status()} with a page that is not the backoffice of Umbraco 17 or later`,
    );
  await page.unrouteAll();
  if (login && password) await signIn(page, base, login, password);
  await page.close();
}

function showProgress(title: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${title.slice(0, (process.stderr.columns || 80) - 1)}`);
}

async function run(words: string[]): Promise<number> {
  const job = new (engine().Smoke)(words);
  const { url, storageStates, isInsecure } = drivingOf(job);
  const address = backofficeAt(url);
  const options: BrowserContextOptions = {
    viewport: VIEWPORT,
    serviceWorkers: 'block',
    // A development certificate is rarely trusted in CI.
    ignoreHTTPSErrors: isInsecure || /^((.+\.)?localhost|127(\.\d+){3}|\[::1\])$/.test(address.hostname),
  };
  if (address.username || address.password) throw new Error("the site's address must not hold a login or a password");
  const { UMBRACO_USER_LOGIN: login, UMBRACO_USER_PASSWORD: password } =
    storageStates.length > 0 ? ({} as NodeJS.ProcessEnv) : process.env;
  if (Boolean(login) !== Boolean(password))
    throw new Error('set both UMBRACO_USER_LOGIN and UMBRACO_USER_PASSWORD, or neither');
  const sessions = storageStates.map((file) => ({ file, storageState: readStorageState(file) }));

  const browser = await launch();
  try {
    for (const { file, storageState } of sessions.length > 0
      ? sessions
      : [{ file: undefined, storageState: undefined }]) {
      const context = await browser.newContext({ ...options, storageState });
      await enter(context, address.href, login, password);
      await drive(job, { context, base: address.href, password, onProgress: showProgress }).catch((cause: unknown) => {
        if (!(cause instanceof SignedOut)) throw cause;
        const remedy = 'Set UMBRACO_USER_LOGIN and UMBRACO_USER_PASSWORD, or give --storage-state.';
        throw new Error(file ? `the session in ${file} has ended; save a new one` : `${cause.message} ${remedy}`, {
          cause,
        });
      });
      await context.close();
    }
  } finally {
    showProgress('');
    await browser.close();
  }
  return job.finish();
}

/** Takes the arguments after `smoke`, and gives the exit status. */
export const smoke = (words: string[]): Promise<number> =>
  run(words).catch((error: unknown) => {
    // Only the words for bad usage are longer than a line, and Playwright's call log never is ours.
    const message = error instanceof Error && error.message.includes('--help') ? error.message : firstLineOf(error);
    process.stderr.write(`error: ${message}\n`);
    return 2;
  });
