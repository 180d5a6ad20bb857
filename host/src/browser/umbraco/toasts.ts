import type { UmbNotificationHandler } from '@umbraco-cms/backoffice/notification';
import type { Notification } from '../generated/engine.ts';

export function describeToast({ color, element }: UmbNotificationHandler): Notification {
  const { data = {} } = element.firstElementChild as {
    data?: { headline?: unknown; message?: unknown; detail?: unknown; errors?: object };
  };
  const parts = [data.headline, data.message, data.detail, ...Object.values(data.errors ?? {}).flat<unknown[]>()];
  return { color, message: parts.filter((part) => typeof part === 'string' && part).join(': ') };
}
