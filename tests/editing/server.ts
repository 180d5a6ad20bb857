// Everything that a server holds, flat, so that a test can name each thing that changed.
import { isDeepStrictEqual } from 'node:util';
import type { Lab } from '../lab/lab.ts';

type Flat = Map<string, unknown>;

const isEmpty = (value: unknown): boolean => value === null || value === undefined;

/** Values are known by alias and variant, and blocks by key. Only a layout's order means something. */
function nameOf(item: unknown, list: string, index: number): string {
  const { alias, key, contentKey, culture, segment } = Object(item) as Record<string, string | undefined>;
  const names: Record<string, unknown[]> = {
    values: [alias, culture, segment],
    variants: [culture, segment],
    expose: [contentKey, culture, segment],
    contentData: [key],
    settingsData: [key],
  };
  return names[list]?.filter(Boolean).join(':') ?? String(index);
}

function flatten(value: unknown, path: string[], flat: Flat): void {
  if (typeof value !== 'object' || value === null) {
    if (!isEmpty(value)) flat.set(path.join('/'), value);
  } else if (Array.isArray(value)) {
    const list = path.at(-1) ?? '';
    value.forEach((item, index) => {
      const inner = [...(list === 'values' ? path.slice(0, -1) : path), nameOf(item, list, index)];
      flatten(list === 'values' ? (item as { value: unknown }).value : list === 'expose' || item, inner, flat);
    });
  } else {
    for (const [name, member] of Object.entries(value)) flatten(member, [...path, name], flat);
  }
}

/** One item. Its `history` is not compared. */
export interface Holding {
  key: string;
  id: string;
  [field: string]: unknown;
}

function holdings(nodes: Holding[]): Flat {
  const flat: Flat = new Map();
  for (const { key, id, history: _, ...node } of nodes)
    flatten(node, [key === id && id.length === 36 ? 'new' : key], flat);
  return flat;
}

/**
 * What `work` changes of what `read` gives: the new value at each path, such as `{'about/name': 'Us'}`, or null where it
 * is gone. A node that was created has the key `new`.
 */
export async function changesIn(
  read: () => Holding[] | Promise<Holding[]>,
  work: () => Promise<unknown>,
): Promise<Record<string, unknown>> {
  const before = holdings(await read());
  await work();
  const after = holdings(await read());
  const paths = [...new Set([...before.keys(), ...after.keys()])];
  const changed = paths.filter((path) => !isDeepStrictEqual(before.get(path), after.get(path)));
  return Object.fromEntries(changed.map((path) => [path, after.get(path) ?? null]));
}

export const changes = (lab: Lab, work: () => Promise<unknown>): Promise<Record<string, unknown>> =>
  changesIn(() => lab.site.nodes.map((node) => ({ ...node })), work);
