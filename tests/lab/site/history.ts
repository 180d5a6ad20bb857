// When an item was written, and the versions that publishing left behind.
import type { SiteNode } from './site.ts';

export type Content = Pick<SiteNode, 'name' | 'variants' | 'values'>;

export interface Version extends Content {
  date: string;
}

export interface Schedule {
  publishTime?: string | null;
  unpublishTime?: string | null;
}

/** The records are by culture, with `''` for content that does not vary. */
export interface History {
  created: string;
  updated: Partial<Record<string, string>>;
  published: Partial<Record<string, Version>>;
  schedules: Partial<Record<string, Schedule>>;
  /** Oldest first. */
  versions: Version[];
}

export const asDate = (time: number | string): string => new Date(time).toISOString().replace(/(\.000)?Z$/, '+00:00');

let latest = 0;

/** Never the same twice, so that dates order the writes. */
export function now(): string {
  latest = Math.max(latest + 1, Date.now());
  return new Date(latest).toISOString().replace('Z', '+00:00');
}

export const versionOf = ({ name, variants, values }: Content, date: string): Version =>
  structuredClone({ name, variants, values, date });

export function startHistory(node: Content & Pick<SiteNode, 'state'>): History {
  const created = now();
  const live = (node.variants ?? [{ culture: null, state: node.state }]).filter(({ state }) => state === 'Published');
  const versions = live.length > 0 ? [versionOf(node, created)] : [];
  const published = Object.fromEntries(live.map(({ culture }) => [culture ?? '', versions[0]]));
  return { created, updated: {}, published, schedules: {}, versions };
}
