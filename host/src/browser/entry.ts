// The backoffice entry point. It is all that is loaded while the host is off.
import type { UmbLitElement } from '@umbraco-cms/backoffice/lit-element';
import { messageOf } from './calls/result.ts';
import { decide, fetchConfig, type Settings, type Switch } from './config.ts';
import { onceStarted, switchedOff, type PageApi } from './page-api.ts';
import { Problems } from './problems/problems.ts';
import { getCurrentUser, getServerInformation } from './umbraco/server.ts';
import { onUserChange } from './umbraco/session.ts';
import type { Registry } from './umbraco/types.ts';

async function switchOn(
  element: UmbLitElement,
  registry: Registry,
  given: Settings | undefined,
  heard: Problems,
): Promise<PageApi> {
  const [text, user, server] = await Promise.all([
    given ? undefined : fetchConfig(),
    getCurrentUser(),
    getServerInformation(),
  ]);
  const first = given ? { settings: given, reason: 'A script has started it.' } : decide(text, user, server);
  const rematch = first.dependsOnUser ? async () => decide(text, await getCurrentUser(), server) : undefined;
  const begin = async (state: Switch, problems = new Problems()): Promise<PageApi> => {
    const activity = await (await import('./starting.ts')).untilStarted(element, registry);
    const { startHost } = await import('./host.ts');
    return startHost(element, registry, activity, {
      state,
      rematch,
      problems,
      version: server.version,
      isInjected: Boolean(given),
    });
  };
  if (first.settings) return begin(first, heard);
  heard.stop();

  let api = Promise.resolve(switchedOff(first.reason));
  let isOn = false;
  const beginFor = async (before: PageApi): Promise<PageApi> => {
    const state = isOn ? undefined : await rematch?.();
    if (!state) return before;
    isOn = Boolean(state.settings);
    return isOn ? begin(state) : switchedOff(state.reason);
  };
  if (rematch) onUserChange(element, () => (api = api.then(beginFor).catch(failedToStart)));
  return onceStarted(() => api);
}

const failedToStart = (error: unknown): PageApi => switchedOff(`It failed to start: ${messageOf(error)}`);

/** Starts the host, once. A test that injects it gives `settings`, which take the place of the config file. */
export function start(element: UmbLitElement, registry: Registry, settings?: Settings, problems?: Problems): void {
  if (window.backofficeNavigator) return;
  // Other packages are starting now, and nothing tells later of one that failed.
  const heard = problems ?? new Problems();
  const api = switchOn(element, registry, settings, heard).catch((error: unknown) => {
    heard.stop();
    return failedToStart(error);
  });
  window.backofficeNavigator = onceStarted(() => api);
}

export function onInit(element: UmbLitElement, registry: Registry): void {
  // The preview window runs entry points too.
  if (element.localName === 'umb-backoffice') start(element, registry);
}
