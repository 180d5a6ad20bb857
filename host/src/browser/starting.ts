// All that runs while the backoffice starts. The host and its imports wait, so that they do not slow that down.
import { Activity } from './activity/activity.ts';
import { sectionsAt } from './umbraco/sections.ts';
import type { Registry } from './umbraco/types.ts';

/** A user with no section has none however long one waits, and a page that never settles still gets its tools. */
const START_MS = 15_000;

/** Follows the page from now on, and resolves once it has started: 17.1 runs entry points before core has registered. */
export async function untilStarted(element: Element, registry: Registry): Promise<Activity> {
  const [activity, end] = [new Activity(registry), new AbortController()];
  const limit = performance.now() + START_MS;
  const watch = activity.watch(end.signal, { isStart: true });
  do await activity.settleWithin(watch, end.signal, START_MS);
  while (sectionsAt(element).length === 0 && performance.now() < limit);
  end.abort();
  return activity;
}
