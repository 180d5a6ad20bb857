// A smoke run over core, beside loading each of the addresses that it visited afresh.
import assert from 'node:assert';
import type { Page, Request } from '@playwright/test';
import { withPage } from '../browser/bench/sides.ts';
import { Lab } from '../lab/lab.ts';
import { openBackoffice } from '../lab/page.ts';
import { install } from '../package/project.ts';
import { smoke } from './command.ts';

const QUIET_MS = 250;

/** Until its sections show and no request has been under way for a moment. That moment is not counted. */
async function load(page: Page, url: string): Promise<number> {
  const [start, open] = [performance.now(), new Set<Request>()];
  let last: number;
  const onEnd = (request: Request): unknown => open.delete(request) && (last = performance.now());
  page
    .on('request', (request) => open.add(request))
    .on('requestfinished', onEnd)
    .on('requestfailed', onEnd);
  await openBackoffice(page, url);
  last = performance.now();
  while (open.size > 0 || performance.now() - last < QUIET_MS) await page.waitForTimeout(20);
  for (const event of ['request', 'requestfinished', 'requestfailed']) page.removeAllListeners(event);
  return last - start;
}

const [lab, project] = [await Lab.start(18), await install()];
const start = performance.now();
const { status, stdout, stderr } = await smoke(project, `${lab.url()} --format json`);
const run = performance.now() - start;
assert.equal(status, 0, stdout + stderr);
const { visits } = JSON.parse(stdout) as { visits: { href: string }[] };

await withPage(async (page) => {
  await load(page, lab.url());
  let afresh = 0;
  for (const { href } of visits) afresh += await load(page, lab.url(href));
  console.log(`${visits.length} addresses: smoke ${(run / 1000).toFixed(1)} s, afresh ${(afresh / 1000).toFixed(1)} s`);
  console.log(`${(afresh / run).toFixed(2)} times faster (target: at least 3)`);
});
project.remove();
lab.close();
