// What only Umbraco's own classes know. They are wrapped before the first package is loaded.
import type { UmbNotificationHandler } from '@umbraco-cms/backoffice/notification';
import { patch } from '../../browser/activity/patch.ts';
import { clipped, stackOf, wordsOf } from '../../browser/problems/errors.ts';
import { describeToast } from '../../browser/umbraco/toasts.ts';
import type { Heard, SmokeBridge } from '../bridge.ts';

export const tell = (heard: Heard): void => void window.__backofficeSmokeHears(heard);

export const tellThrown = (
  kind: 'failed-start' | 'failed-script' | 'uncaught-error',
  thrown: unknown,
  alias?: string,
): void => tell({ kind, alias, message: clipped(wordsOf(thrown)), stack: stackOf(thrown) });

interface Initializer {
  instantiateExtension(manifest: { alias: string }): Promise<void>;
}

/** Umbraco logs a failed start without saying whose it was, or on 17 leaves it to the browser. */
function watchStarts(modules: object[], { starting }: SmokeBridge): void {
  const exported = modules.flatMap((module) => Object.values(module) as { prototype?: Initializer }[]);
  for (const prototype of exported.map((each) => each?.prototype)) {
    if (!prototype || !Object.hasOwn(prototype, 'instantiateExtension')) continue;
    patch(
      prototype,
      'instantiateExtension',
      (instantiate) =>
        async function (this: Initializer, manifest: { alias: string }) {
          starting.add(manifest.alias);
          try {
            await instantiate.call(this, manifest);
          } catch (thrown) {
            tellThrown('failed-start', thrown, manifest.alias);
            throw thrown;
          } finally {
            starting.delete(manifest.alias);
          }
        },
    );
  }
}

type Methods<Name extends string> = Record<Name, (...parameters: never[]) => unknown>;

/** Calls `see` after each call of a method. */
function after<Name extends string, First, Returned>(
  owner: Methods<NoInfer<Name>>,
  name: Name,
  see: (first: First, returned: Returned) => void,
): void {
  patch(
    owner,
    name,
    (method) =>
      function (this: unknown, ...parameters: never[]) {
        const returned = method.apply(this, parameters);
        see(parameters[0], returned as Returned);
        return returned;
      } as never,
  );
}

export async function watchUmbraco(bridge: SmokeBridge): Promise<void> {
  await customElements.whenDefined('umb-app');
  const [api, registry, { UmbNotificationContext }, { UmbLocalizationController }, user] = await Promise.all([
    import('@umbraco-cms/backoffice/extension-api'),
    import('@umbraco-cms/backoffice/extension-registry'),
    import('@umbraco-cms/backoffice/notification'),
    import('@umbraco-cms/backoffice/localization-api'),
    import('@umbraco-cms/backoffice/current-user'),
  ]);
  watchStarts([api, registry, user], bridge);

  const noteRegistering = (given: { alias?: string } | { alias?: string }[]): void => {
    // Core registers its own from lists, by the thousand.
    const aliases = [given]
      .flat()
      .flatMap((each) => (typeof each?.alias === 'string' && !each.alias.startsWith('Umb.') ? each.alias : []));
    for (const alias of aliases) bridge.registrations[alias] ??= new Error().stack ?? '';
  };
  for (const name of ['register', 'registerMany'] as const)
    after(registry.umbExtensionsRegistry, name, noteRegistering);

  for (const name of ['peek', 'stay'] as const) {
    after(UmbNotificationContext.prototype, name, (color: string, toast: UmbNotificationHandler) => {
      if (color === 'danger')
        tell({ kind: 'error-toast', message: clipped(describeToast(toast).message), stack: new Error().stack });
    });
  }
  after(UmbLocalizationController.prototype, 'term', (key: string, term: unknown) => {
    if (term === key) bridge.missedKeys.add(key);
  });
}
