import { current, type Registry } from './types.ts';

/** The prefix of the aliases that the host registers for itself. */
export const OWN_PREFIX = 'BackofficeNavigator.';

const CODE = '[code]';
/** The engine reads JSON to a depth of 128. */
const DEEPEST = 100;

/** The manifests as they were registered, but for the host's own. */
export function dumpRegistry(registry: Registry): { kinds: unknown[]; extensions: unknown[] } {
  const extensions = registry.getAllExtensions().filter(({ alias }) => !String(alias).startsWith(OWN_PREFIX));
  return { kinds: current(registry.kinds) ?? [], extensions };
}

/** Like `JSON.stringify`, with `"[code]"` for functions, instances, cycles and all else that JSON cannot hold. */
export function toJson(value: unknown): string {
  const path: unknown[] = [];
  return JSON.stringify(value, function (this: Record<string, unknown>, key) {
    const member = this[key];
    if (typeof member === 'string') return member.toWellFormed();
    if (typeof member === 'function' || typeof member === 'bigint') return CODE;
    if (typeof member !== 'object' || member === null) return member;
    path.length = path.lastIndexOf(this) + 1;
    const isPlain = Array.isArray(member) || Object.getPrototypeOf(member) === Object.prototype;
    if (!isPlain || path.includes(member) || path.length > DEEPEST) return CODE;
    path.push(member);
    return member;
  });
}
