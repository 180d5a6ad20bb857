// What the browser's benchmarks share.
import { chromium, type Page } from '@playwright/test';
import { launchOptions, VIEWPORT } from '../../lab/chromium.ts';

/** Gives the milliseconds of one run. */
export type Side = () => Promise<number>;

export async function withPage(work: (page: Page) => Promise<void>): Promise<void> {
  const browser = await chromium.launch(launchOptions());
  try {
    await work(await browser.newPage({ viewport: VIEWPORT }));
  } finally {
    await browser.close();
  }
}

/** The median of each side. They take turns at going first, after one run each to fill the browser's cache. */
export async function sideBySide(runs: number, sides: Side[]): Promise<number[]> {
  const times = sides.map((): number[] => []);
  for (let run = 0; run <= runs; run++) {
    const order = [...sides.keys()];
    for (const index of run % 2 ? order.reverse() : order) times[index].push(await sides[index]());
  }
  return times.map((all) => all.slice(1).sort((a, b) => a - b)[Math.floor(runs / 2)]);
}
