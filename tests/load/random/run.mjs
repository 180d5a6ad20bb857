// Runs a bundle or an entry point under Node, against Umbraco's own registry.
import { setTimeout as sleep } from 'node:timers/promises';
import { transformSync } from 'esbuild';
import { UmbExtensionRegistry } from '../../backoffice/18/node_modules/@umbraco-cms/backoffice/dist-cms/libs/extension-api/registry/extension.registry.js';

/** What Umbraco's dump would hold, where an instance of the script's own class is data. */
function dataOf(value, ancestors = []) {
  if (typeof value === 'function') return '[code]';
  if (typeof value !== 'object' || value === null) return typeof value === 'symbol' ? 'symbol' : value;
  if (ancestors.includes(value)) return 'cycle';
  if ([Map, Set, WeakMap, WeakSet, Promise, RegExp].some((type) => value instanceof type)) return '[code]';
  const inner = (member) => dataOf(member, [...ancestors, value]);
  if (Array.isArray(value)) return Array.from(value, inner);
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, inner(member)]));
}

export const print = console.log;
let hasStrayError = false;
process.on('unhandledRejection', () => (hasStrayError = true)).on('uncaughtException', () => (hasStrayError = true));
Object.assign(console, { log() {}, error() {} });
globalThis.requestAnimationFrame = (run) => setTimeout(run);

const unknowns = () => ({
  yes: true,
  no: false,
  two: 2,
  text: 'u',
  list: [5, 6],
  promise: Promise.resolve(8),
  rejection: () => Promise.reject(8),
  same: (value) => value,
  call: (callback) => [callback(), callback()],
  change: (value) => [Reflect.set(value, 0, 9), value.list?.push?.(9)],
  fail: () => JSON.parse('!'),
});

export const compile = (source, options) => transformSync(source, { format: 'esm', ...options }).code;

/** The registered manifests; nothing if the script fails, since code that the reader cannot know is taken not to. */
export async function run({ file, source }, name) {
  const tsconfigRaw = { compilerOptions: { experimentalDecorators: true } };
  const registry = new UmbExtensionRegistry();
  [globalThis.U, hasStrayError] = [unknowns(), false];
  try {
    const code = file.endsWith('.ts') ? compile(source, { loader: 'ts', tsconfigRaw }) : source;
    const module = await import(`data:text/javascript,${encodeURIComponent(`${code}\n// ${name}`)}`);
    registry.registerMany(module.manifests ?? []);
    await module.onInit?.({ consumeContext: (_, callback) => queueMicrotask(() => callback({})) }, registry);
  } catch {
    hasStrayError = true;
  }
  for (let timers = source.split(/setTimeout|requestAnimationFrame/).length; timers > 0; timers--) await sleep(1);
  return hasStrayError ? undefined : registry.getAllExtensions().map((manifest) => dataOf(manifest));
}
