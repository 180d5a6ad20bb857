import type { Side } from 'navigator:binding';
import { LoadedBackoffice } from './backoffice.ts';
import { engine } from './engine.ts';
import type { Catalog, Context, Diff } from './generated/types.ts';

/** One side of a comparison: loaded inputs, or a catalog that was saved earlier. */
export type Snapshot = LoadedBackoffice | Catalog;

export type DiffFormat = 'text' | 'json' | 'markdown';

export interface DiffOptions {
  /** The users whose gains and losses to tell. A saved catalog holds too little for that. */
  contexts?: Context[];
  /** Whether to list Umbraco's own changes too, where packages are compared on different releases. */
  all?: boolean;
}

const side = (snapshot: Snapshot): Side =>
  snapshot instanceof LoadedBackoffice
    ? engine().Side.loaded(LoadedBackoffice.loadedBy(snapshot))
    : engine().Side.saved(JSON.stringify(snapshot ?? null));

/** Each URL, tool call, alias and permission that stops working or changes. */
export const diff = (before: Snapshot, after: Snapshot, options?: DiffOptions): Diff =>
  JSON.parse(formatDiff('json', before, after, options)) as Diff;

/** The differences as the command writes them. */
export function formatDiff(format: DiffFormat, before: Snapshot, after: Snapshot, options: DiffOptions = {}): string {
  const contexts = (options.contexts ?? []).map((context) => JSON.stringify(context));
  return engine().diff(side(before), side(after), contexts, options.all ?? false, format);
}
