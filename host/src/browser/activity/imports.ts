import type { Registry } from '../umbraco/types.ts';

const LOADER_FIELDS = ['api', 'element', 'js'];

/**
 * Reports each module that Umbraco imports through a manifest. A page cannot see its pending imports in any other way,
 * and between an import and the request that follows it, the page looks idle.
 */
export function watchImports(registry: Registry, onImport: (module: Promise<unknown>) => void): void {
  const seen = new WeakSet<object>();
  const watch = (manifest: object): void => {
    if (seen.has(manifest)) return;
    seen.add(manifest);
    for (const field of LOADER_FIELDS) {
      const load: unknown = Reflect.get(manifest, field);
      // Umbraco tells a loader from a class by its lack of a prototype.
      if (typeof load !== 'function' || load.prototype) continue;
      let isPending = false;
      Reflect.set(manifest, field, () => {
        const module = Promise.resolve((load as () => unknown)());
        // One that hangs is reported once, so that it costs one call and not every call.
        if (!isPending) onImport(module.finally(() => (isPending = false)));
        isPending = true;
        return module;
      });
    }
  };
  registry.extensions.subscribe((manifests) => manifests.forEach(watch));
  registry.kinds.subscribe((kinds) => kinds.forEach((kind) => watch(kind.manifest ?? {})));
}
