// Brings a site to the seed. The tests write and delete, so a site with content of its own is refused before any write.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from './client.ts';
import { everyRow, walk, type Row } from './contents.ts';
import { seed, SEED_DOCUMENTS, SEED_IDS, seedDocuments, seedGroups } from './seed.ts';

const TREES = ['document', 'media', 'element'].flatMap((kind) => [`tree/${kind}`, `recycle-bin/${kind}`]);

/** Whether the site holds the seed. If not, it is empty. */
async function requireOurs(client: Client): Promise<boolean> {
  let isSeeded = false;
  const check = (row: Row, place: string): void => {
    isSeeded = true;
    if (SEED_IDS.has(row.id)) return;
    throw new Error(
      `The site holds "${row.variants?.[0]?.name ?? row.name}" (in ${place}), which these tests did not seed. ` +
        'They delete content, so they changed nothing. Start an empty site with tests/site/run.',
    );
  };
  for (const tree of [...TREES, 'tree/document-type']) for await (const row of walk(client, tree)) check(row, tree);
  for (const row of await everyRow(client, 'filter/member?')) check(row, 'the members');
  return isSeeded;
}

async function reseedDocuments(client: Client): Promise<void> {
  for (const { id } of await everyRow(client, 'tree/document/root?')) await client.ask('DELETE', `document/${id}`);
  await client.ask('DELETE', 'recycle-bin/document');
  await seedDocuments(client);
  await seedGroups(client, { exist: true });
}

/** The trashing of Old campaign is the last write to a document. */
async function waitForIndex(client: Client): Promise<void> {
  const count = async (query: string): Promise<number> =>
    (await client.ask<{ total: number }>('GET', `item/document/search?query=${query}&skip=0&take=1`)).total;
  const trashed = SEED_DOCUMENTS.filter(({ isTrashed }) => isTrashed).length;
  while ((await count('old&trashed=true')) !== trashed) await sleep(250);
}

export async function prepare(client: Client): Promise<void> {
  await ((await requireOurs(client)) ? reseedDocuments(client) : seed(client));
  await waitForIndex(client);
}
