import type { UmbNotificationContext } from '@umbraco-cms/backoffice/notification';
import type { Call } from '../calls/call.ts';
import type { Notification } from '../generated/engine.ts';
import { contextAt } from './dom.ts';
import { describeToast } from './toasts.ts';
import { current } from './types.ts';

/** Collects the toasts raised from now until the call ends. They vanish after seconds, so start before acting. */
export function collectNotifications(call: Call): Notification[] {
  const handlers = contextAt<UmbNotificationContext>(call.backoffice.element, 'UmbNotificationContext')?.notifications;
  const seen = new Set(current(handlers));
  const collected: Notification[] = [];
  const subscription = handlers?.subscribe((all) => {
    for (const handler of all.filter((each) => !seen.has(each))) {
      seen.add(handler);
      collected.push(describeToast(handler));
    }
  });
  call.defer(() => subscription?.unsubscribe());
  return collected;
}
