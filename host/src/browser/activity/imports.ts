import { current, type Registry } from '../umbraco/types.ts';
import type { Undo } from './patch.ts';

const LOADER_FIELDS = ['api', 'element', 'js'];

/** One that hangs is reported once, so that it costs one call and not every call. */
const pending = new WeakSet<object>();

/**
 * Reports each module that Umbraco imports through a manifest. A page cannot see its pending imports in any other way,
 * and between an import and the request that follows it, the page looks idle.
 */
export function patchImports(registry: Registry, onImport: (module: Promise<unknown>) => void): Undo {
  const originals = new Map<object, Record<string, unknown>>();
  const watch = (manifest: object): void => {
    if (originals.has(manifest)) return;
    const original: Record<string, unknown> = {};
    originals.set(manifest, original);
    for (const field of LOADER_FIELDS) {
      const load: unknown = Reflect.get(manifest, field);
      // Umbraco tells a loader from a class by its lack of a prototype, so only an arrow function can stand in.
      if (typeof load !== 'function' || load.prototype) continue;
      original[field] = load;
      Reflect.set(manifest, field, () => {
        const module = (load as () => unknown)();
        if (pending.has(load)) return module;
        pending.add(load);
        onImport(Promise.resolve(module).finally(() => pending.delete(load)));
        return module;
      });
    }
  };
  for (const kind of current(registry.kinds) ?? []) watch(kind.manifest ?? {});
  const subscription = registry.extensions.subscribe((manifests) => manifests.forEach(watch));
  return () => {
    subscription.unsubscribe();
    for (const [manifest, original] of originals) {
      for (const [field, load] of Object.entries(original)) Reflect.set(manifest, field, load);
    }
  };
}
