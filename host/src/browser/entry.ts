// The backoffice entry point. It is all that is loaded while the host is off.
import type { UmbLitElement } from '@umbraco-cms/backoffice/lit-element';
import { messageOf } from './calls/result.ts';
import { decide, fetchConfig, type Settings } from './config.ts';
import { onceStarted, switchedOff, type PageApi } from './page-api.ts';
import { getCurrentUser, getServerInformation } from './umbraco/server.ts';
import type { Registry } from './umbraco/types.ts';

async function switchOn(element: UmbLitElement, registry: Registry, given: Settings | undefined): Promise<PageApi> {
  const [text, user, server] = await Promise.all([
    given ? undefined : fetchConfig(),
    getCurrentUser(),
    getServerInformation(),
  ]);
  const { settings, reason } = given
    ? { settings: given, reason: 'A script has started it.' }
    : decide(text, user, server);
  if (!settings) return switchedOff(reason);
  const activity = await (await import('./starting.ts')).untilStarted(element, registry);
  const { startHost } = await import('./host.ts');
  return startHost(element, registry, activity, settings, reason, server.version);
}

/** Starts the host, once. A test that injects it gives `settings`, which take the place of the config file. */
export function start(element: UmbLitElement, registry: Registry, settings?: Settings): void {
  window.backofficeNavigator ??= onceStarted(
    switchOn(element, registry, settings).catch((error: unknown) =>
      switchedOff(`It failed to start: ${messageOf(error)}`),
    ),
  );
}

export function onInit(element: UmbLitElement, registry: Registry): void {
  start(element, registry);
}
