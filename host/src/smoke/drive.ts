// Takes the steps that the engine orders, for one user.
import type { BrowserContext } from '@playwright/test';
import type { Smoke } from 'navigator:binding';
import { engine } from '../node/engine.ts';
import type { Order } from './generated/types.ts';
import { Tab } from './tab.ts';

/** The flags that concern the browser. See crates/cli/src/commands/smoke.rs. */
export interface Driving {
  url: string;
  storageStates: string[];
  timeoutMs: number;
  isInsecure: boolean;
  screenshots: 'none' | 'problems' | 'all';
}

interface Trip {
  context: BrowserContext;
  /** The backoffice's address, with its last slash. */
  base: string;
  password?: string;
  onProgress?: (title: string) => void;
}

export const drivingOf = (job: Smoke): Driving => JSON.parse(job.driving()) as Driving;

/** Half a surrogate pair, which any text of a page can hold, is no text to the engine. */
const toJson = (value: object): string =>
  JSON.stringify(value, (_key, member: unknown) => (typeof member === 'string' ? member.toWellFormed() : member));

export async function drive(job: Smoke, { context, base, password, onProgress }: Trip): Promise<void> {
  const { timeoutMs, screenshots } = drivingOf(job);
  const next = (): Order | null => JSON.parse(job.nextOrder()) as Order | null;
  let tab: Tab | undefined;
  // What goes wrong as a page starts belongs to the first step, whichever comes next.
  let first: number | undefined;
  try {
    for (let order = next(); order; order = next()) {
      onProgress?.(order.title);
      if (order.isAfresh || !tab) {
        await tab?.close();
        tab = await Tab.open(context, base, (first ??= order.number), timeoutMs);
      }
      const outcome = await tab.take(order);
      const isWanted =
        screenshots === 'all' || (screenshots === 'problems' && engine().Smoke.mayShowProblem(toJson(outcome)));
      if (isWanted && outcome.look) outcome.screenshot = await tab.screenshot();
      // A renewal changes them, so they are read again whenever something may have quoted one.
      if (outcome.incidents?.length || outcome.survey)
        outcome.secrets = [...(await context.cookies()).map(({ value }) => value), password ?? ''];
      job.record(toJson(outcome));
    }
  } finally {
    await tab?.close();
  }
}
