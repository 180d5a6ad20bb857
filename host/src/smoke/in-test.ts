// `backoffice.smoke()`: the command's run, in a test's own session.
import { test, type Page } from '@playwright/test';
import { engine } from '../node/engine.ts';
import { drive } from './drive.ts';
import type { SmokeReport } from './generated/types.ts';
import type { SmokeOptions } from './options.ts';

function wordsFor({
  package: name = [],
  section = [],
  input = [],
  config,
  timeout,
  screenshots,
}: SmokeOptions): string[] {
  const each = (flag: string, values: string | string[]): string[] =>
    [values].flat().map((value) => `--${flag}=${value}`);
  return [
    ...each('package', name),
    ...each('section', section),
    ...each('config', config ?? []),
    ...each('timeout', timeout === undefined ? [] : String(Math.ceil(timeout / 1000))),
    ...(screenshots ? ['--screenshots'] : []),
    ...['--format=html', '--', 'this page', ...[input].flat()],
  ];
}

export async function smokeInTest(page: Page, base: string, options: SmokeOptions): Promise<SmokeReport> {
  const job = new (engine().Smoke)(wordsFor(options));
  try {
    await drive(job, { context: page.context(), base });
    const report = JSON.parse(job.report()) as SmokeReport;
    if (report.problems.length > 0 || options.screenshots)
      await test.info().attach('smoke.html', { body: job.formatted(), contentType: 'text/html' });
    return report;
  } finally {
    job.free();
  }
}
