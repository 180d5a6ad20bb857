// Runs before any script of the page. It travels as an init script, since a route would turn off the HTTP cache.
import { Problems } from '../../browser/problems/problems.ts';
import type { Bridge, Injection } from '../bridge.ts';
import { loadLate, onBackoffice } from './late.ts';

/** The fixture puts this around the script. */
declare const injection: Injection;

function boot(bridge: Bridge): Promise<void> {
  // An installed host sees this and stays out of the way.
  if (injection.policy) window.backofficeNavigator ??= {} as never;
  const problems = new Problems();
  return onBackoffice(async (element, registry) => {
    const { start } = await loadLate<typeof import('./start.ts')>();
    await start(bridge, element, registry, injection, problems);
  });
}

if (window === window.top && !window.__backofficeFixture) void boot((window.__backofficeFixture = {}));
