// A site's documents as its API tells of them, in the form in which the lab holds them.
import type { Holding } from '../editing/server.ts';
import type { Reference } from '../lab/site/ids.ts';
import type { Client } from './client.ts';
import { walk, type Row } from './contents.ts';
import { SEED_DOCUMENTS } from './seed.ts';

interface Detail {
  isTrashed: boolean;
  documentType: Reference;
  values: unknown[];
  variants: { culture: string | null; segment: string | null; name: string; publishDate: string | null }[];
}

async function read(client: Client, { id, parent }: Row): Promise<Holding> {
  const { isTrashed, documentType, values, variants: all } = await client.ask<Detail>('GET', `document/${id}`);
  const variants = all.map(({ culture, segment, name, publishDate }) => ({
    culture,
    segment,
    name,
    state: publishDate ? 'Published' : 'Draft',
  }));
  const origin =
    isTrashed && !parent
      ? await client.ask<Reference | null>('GET', `recycle-bin/document/${id}/original-parent`)
      : null;
  return {
    kind: 'document',
    key: SEED_DOCUMENTS.find((node) => node.id === id)?.key ?? id,
    id,
    parent: parent?.id,
    originalParent: origin?.id,
    type: documentType.id,
    isFolder: false,
    isTrashed,
    values,
    ...(variants[0].culture ? { variants } : variants[0]),
  };
}

export async function documentsOf(client: Client): Promise<Holding[]> {
  const documents: Holding[] = [];
  for (const tree of ['tree/document', 'recycle-bin/document']) {
    for await (const row of walk(client, tree)) documents.push(await read(client, row));
  }
  return documents;
}
