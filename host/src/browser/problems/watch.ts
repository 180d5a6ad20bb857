// The problems that take no patch to hear, and how a tool tells of them.
import type { UmbNotificationContext } from '@umbraco-cms/backoffice/notification';
import type { Backoffice } from '../backoffice.ts';
import type { Result } from '../calls/result.ts';
import { contextAt } from '../umbraco/dom.ts';
import { describeToast } from '../umbraco/toasts.ts';
import type { Problem } from './problems.ts';

const MOST_TOLD = 20;
const MOST_TEXT = 300;

export function watchPage({ element, problems }: Backoffice): void {
  const seen = new WeakSet<object>();
  contextAt<UmbNotificationContext>(element, 'UmbNotificationContext')?.notifications.subscribe((toasts) => {
    for (const toast of toasts.filter((each) => each.color === 'danger' && !seen.has(each))) {
      seen.add(toast);
      problems.note({ kind: 'error-toast', message: describeToast(toast).message });
    }
  });
  new PerformanceObserver((list) => {
    for (const { name, responseStatus } of list.getEntries() as PerformanceResourceTiming[]) {
      // The query may hold a token.
      const message = `${name.replace(location.origin, '').split('?')[0]} answered ${responseStatus}`;
      if (responseStatus >= 400) problems.note({ kind: 'failed-request', message });
    }
  }).observe({ type: 'resource' });
}

/** Each once, and the newest if there are too many. */
export function describeProblems(problems: Omit<Problem, 'page' | 'at'>[]): Result[] {
  const distinct = new Map(problems.map((problem) => [problem.kind + problem.message, problem]));
  return [...distinct.values()].slice(-MOST_TOLD).map(({ kind, message, stack }) => ({
    kind,
    message: message.slice(0, MOST_TEXT).toWellFormed(),
    source: /\/App_Plugins\/(?!BackofficeNavigator\/)\S+:\d+:\d+/i.exec(stack ?? '')?.[0],
  }));
}
