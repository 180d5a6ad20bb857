// What a site holds, read through its trees.
import type { Reference } from '../lab/site/ids.ts';
import type { Client } from './client.ts';

const TAKE = 100;

export interface Row extends Reference {
  name?: string;
  variants?: { name: string }[];
  parent?: Reference | null;
  hasChildren?: boolean;
}

/** `path` ends where the next query parameter may follow. */
export async function everyRow(client: Client, path: string, skip = 0): Promise<Row[]> {
  const { items, total } = await client.ask<{ items: Row[]; total: number }>('GET', `${path}skip=${skip}&take=${TAKE}`);
  return skip + TAKE < total ? [...items, ...(await everyRow(client, path, skip + TAKE))] : items;
}

/** Each row of a tree, such as `recycle-bin/document`, and after it those below it. */
export async function* walk(client: Client, tree: string, parent?: Row): AsyncGenerator<Row> {
  for (const row of await everyRow(client, parent ? `${tree}/children?parentId=${parent.id}&` : `${tree}/root?`)) {
    yield row;
    if (row.hasChildren) yield* walk(client, tree, row);
  }
}
