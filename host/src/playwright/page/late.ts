// An init script runs before the page's import map is there, so what needs Umbraco's modules is defined late.
import type { UmbLitElement } from '@umbraco-cms/backoffice/lit-element';

/** The build puts these two around the script. */
declare const externals: string[];
declare const defineLate: (require: (name: string) => unknown, module: object) => void;

export async function loadLate<Exports>(): Promise<Exports> {
  const modules = await Promise.all(externals.map((name): Promise<unknown> => import(name)));
  const module = { exports: {} as Exports };
  defineLate((name) => modules[externals.indexOf(name)], module);
  return module.exports;
}

/** Calls back once, with `<umb-backoffice>` and the registry. */
export async function onBackoffice(start: (element: UmbLitElement, registry: never) => unknown): Promise<void> {
  await customElements.whenDefined('umb-app');
  const { umbExtensionsRegistry } = await import('@umbraco-cms/backoffice/extension-registry');
  let hasStarted = false;
  const onInit = (element: UmbLitElement): void => {
    // The preview runs entry points too.
    if (element.localName !== 'umb-backoffice' || hasStarted) return;
    hasStarted = true;
    void start(element, umbExtensionsRegistry as never);
  };
  umbExtensionsRegistry.register({
    type: 'backofficeEntryPoint',
    alias: 'BackofficeNavigator.Fixture',
    name: 'Backoffice Navigator Playwright fixture',
    js: () => Promise.resolve({ onInit }) as never,
  });
}
