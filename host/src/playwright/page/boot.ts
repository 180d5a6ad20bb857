// Runs before any script of the page. It travels as an init script, since a route would turn off the HTTP cache.
import type { Bridge, Injection } from '../bridge.ts';
import type { start } from './start.ts';

/** The fixture puts these three around this script. */
declare const injection: Injection;
declare const externals: string[];
declare const defineStart: (require: (name: string) => unknown, module: object) => void;

async function loadStart(): Promise<typeof start> {
  const modules = await Promise.all(externals.map((name): Promise<unknown> => import(name)));
  const module = { exports: {} as { start: typeof start } };
  defineStart((name) => modules[externals.indexOf(name)], module);
  return module.exports.start;
}

async function boot(bridge: Bridge): Promise<void> {
  // An installed host sees this and stays out of the way.
  if (injection.policy) window.backofficeNavigator ??= {} as never;
  // The import map is not there any sooner.
  await customElements.whenDefined('umb-app');
  const { umbExtensionsRegistry } = await import('@umbraco-cms/backoffice/extension-registry');
  const onInit = (element: Parameters<typeof start>[1]): void => {
    // The preview runs entry points too.
    if (element.localName !== 'umb-backoffice' || bridge.find) return;
    void loadStart().then((start) => start(bridge, element, umbExtensionsRegistry as never, injection));
  };
  umbExtensionsRegistry.register({
    type: 'backofficeEntryPoint',
    alias: 'BackofficeNavigator.Fixture',
    name: 'Backoffice Navigator Playwright fixture',
    js: () => Promise.resolve({ onInit }) as never,
  });
}

if (window === window.top && !window.__backofficeFixture) void boot((window.__backofficeFixture = {}));
