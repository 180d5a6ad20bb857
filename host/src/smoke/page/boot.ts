// Runs before any script of the page, and hears all that goes wrong in it.
import { hearConsole, hearUncaught } from '../../browser/problems/errors.ts';
import { loadLate, onBackoffice } from '../../playwright/page/late.ts';
import type { SmokeBridge } from '../bridge.ts';
import { traceRequests } from './requests.ts';
import { tell, watchUmbraco } from './umbraco.ts';

/** A package's call can lie deep below Umbraco's own. */
const STACK_DEPTH = 50;

function boot(bridge: SmokeBridge): void {
  // An installed host sees this and stays out of the way.
  window.backofficeNavigator ??= {} as never;
  Error.stackTraceLimit = STACK_DEPTH;
  hearUncaught(tell);
  hearConsole(tell);
  traceRequests();
  void watchUmbraco(bridge);
  void onBackoffice(async (element, registry) => {
    const { start } = await loadLate<typeof import('./start.ts')>();
    bridge.take = await start(bridge, element, registry);
  });
}

if (window === window.top)
  boot((window.__backofficeSmoke = { starting: new Set(), registrations: {}, missedKeys: new Set() }));
