// The value of a block list, a block grid, or the blocks of rich text.
import type { PropertyValue } from '../../site/site.ts';
import type { ServerState } from '../route.ts';
import { convertValues } from './values.ts';

interface Entry {
  contentKey: string;
  settingsKey?: string | null;
  columnSpan?: number;
  rowSpan?: number;
  areas?: { key: string; items: Entry[] }[];
}

export interface Block {
  key: string;
  contentTypeKey: string;
  values: PropertyValue[];
}

export interface Blocks {
  layout?: Record<string, Entry[]>;
  contentData?: Block[];
  settingsData?: Block[];
  expose?: { contentKey: string; culture: string | null; segment: string | null }[];
}

const mapLayout = ({ layout = {} }: Blocks, change: (entry: Entry, editor: string) => Entry): Blocks['layout'] =>
  Object.fromEntries(
    Object.entries(layout).map(([editor, entries]) => [editor, entries.map((each) => change(each, editor))]),
  );

const withNested = (entry: Entry): Entry[] => [
  entry,
  ...(entry.areas ?? []).flatMap(({ items }) => items.flatMap(withNested)),
];

function storeEntry({ contentKey, settingsKey = null, columnSpan, rowSpan, areas = [] }: Entry, editor: string): Entry {
  if (editor !== 'Umbraco.BlockGrid') return { contentKey, settingsKey };
  const inner = areas.map(({ key, items }) => ({ key, items: items.map((each) => storeEntry(each, editor)) }));
  return { contentKey, settingsKey, columnSpan, rowSpan, areas: inner };
}

/** A block that the layout does not name is dropped. */
export function storeBlocks(server: ServerState, value: Blocks): Blocks | null {
  const entries = Object.values(value.layout ?? {})
    .flat()
    .flatMap(withNested);
  if (entries.length === 0) return null;
  const named = new Set(entries.flatMap(({ contentKey, settingsKey }) => [contentKey, settingsKey]));
  const store = (blocks: Block[] = []): Block[] =>
    blocks
      .filter(({ key }) => named.has(key))
      .map(({ contentTypeKey, key, values }) => ({
        contentTypeKey,
        key,
        values: convertValues(server, contentTypeKey, values, 'store'),
      }));
  return {
    layout: mapLayout(value, storeEntry),
    contentData: store(value.contentData),
    settingsData: store(value.settingsData),
    expose: value.expose ?? [],
  };
}

const layoutType = (editor: string): string =>
  `${editor.replace('Umbraco.', '').replace('RichText', 'RichTextBlock')}LayoutItem`;

/** A block's values come by culture, the invariant ones first. */
export function presentBlocks(server: ServerState, value: Blocks): Blocks {
  const byCulture = (a: PropertyValue, b: PropertyValue): number => (a.culture ?? '').localeCompare(b.culture ?? '');
  const present = (blocks: Block[] = []): Block[] =>
    blocks.map((block) => ({
      ...block,
      values: convertValues(server, block.contentTypeKey, block.values, 'present').sort(byCulture),
    }));
  return {
    layout: mapLayout(value, (entry, editor) => ({ $type: layoutType(editor), ...entry })),
    contentData: present(value.contentData),
    settingsData: present(value.settingsData),
    expose: value.expose ?? [],
  };
}
