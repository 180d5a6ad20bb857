import type { Call } from '../../calls/call.ts';
import { nextCall, refusal, type Result } from '../../calls/result.ts';
import { describeProblems } from '../../problems/watch.ts';
import { showsEarlierView } from '../../umbraco/dead-ends.ts';
import { pageRoot } from './root.ts';

const ARRIVING_MS = 5000;

/** What the person is looking at, once that is the view that the address names. */
export async function currentPage(call: Call): Promise<Element> {
  const { backoffice } = call;
  const isCurrent = (): boolean => Boolean(backoffice.modals.top) || !showsEarlierView(backoffice.element);
  if (isCurrent()) return pageRoot(backoffice);
  const thrown = (): string | undefined =>
    backoffice.problems.since(0).findLast(({ kind, page }) => kind === 'uncaught-error' && page === location.href)
      ?.message;
  await call.until(() => isCurrent() || thrown(), ARRIVING_MS);
  await call.settle();
  if (isCurrent()) return pageRoot(backoffice);
  const error = `The view at \`${backoffice.location.href}\` has not been drawn, and an earlier one is still on screen.`;
  throw refusal('failed', `${error} ${thrown() ?? ''}`.trim(), nextCall('umbraco_list_problems'));
}

/** Leaves out what went wrong on a page that policy denies. */
export function listProblems(call: Call): Result {
  const problems = call.backoffice.problems.takeNew().filter(({ page }) => {
    const { section, entityType } = call.ask('locate', page);
    return call.effectOf({ section, entityType, risk: 'read' }) !== 'deny';
  });
  return { problems: describeProblems(problems) };
}
