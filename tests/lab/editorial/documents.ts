// Documents of the editorial types. A block's key is `id()` of the name that it has here.
import type { Branch } from '../site/content.ts';
import { id } from '../site/ids.ts';
import type { PropertyValue } from '../site/site.ts';

const value = (alias: string, editor: string, value: unknown, culture: string | null = null): PropertyValue => ({
  editorAlias: `Umbraco.${editor}`,
  culture,
  segment: null,
  alias,
  value,
});
const text = (alias: string, words: string, culture?: string): PropertyValue => value(alias, 'TextBox', words, culture);

interface Block {
  key: string;
  type: string;
  values: PropertyValue[];
  color?: string;
  cultures?: string[];
  areas?: Record<string, Block[]>;
}

function blocks(editor: string, top: Block[]): object {
  const branch = (block: Block): Block[] => [
    block,
    ...Object.values(block.areas ?? {})
      .flat()
      .flatMap(branch),
  ];
  const all = top.flatMap(branch);
  const entry = ({ key, color, areas = {} }: Block, columnSpan: number): object => ({
    contentKey: id(key),
    settingsKey: color ? id(`${key}:settings`) : null,
    ...(editor === 'BlockGrid' && {
      columnSpan,
      rowSpan: 1,
      areas: Object.entries(areas).map(([area, items]) => ({
        key: id(area),
        items: items.map((each) => entry(each, 6)),
      })),
    }),
  });
  return {
    layout: { [`Umbraco.${editor}`]: top.map((block) => entry(block, 12)) },
    contentData: all.map(({ key, type, values }) => ({ contentTypeKey: id(type), key: id(key), values })),
    settingsData: all.flatMap(({ key, color }) =>
      color ? { contentTypeKey: id('style'), key: id(`${key}:settings`), values: [text('color', color)] } : [],
    ),
    expose: all.flatMap(({ key, cultures = [null] }) =>
      cultures.map((culture) => ({ contentKey: id(key), culture, segment: null })),
    ),
  };
}

const list = (alias: string, items: Block[]): PropertyValue => value(alias, 'BlockList', blocks('BlockList', items));

const quote = (key: string, color?: string): Block => ({
  key,
  type: 'quote',
  // More digits than the server keeps. Umbraco's form refuses even those, and `deep` is edited by clicks.
  values: [text('text', `Words of ${key}`), value('weight', 'Decimal', key === 'deep' ? 1 : 0.21291890726713458)],
  color,
});

const section = (key: string, items: Block[]): Block => ({
  key,
  type: 'section',
  values: [text('heading', key), list('items', items)],
});

const card: Block = {
  key: 'welcome',
  type: 'card',
  values: [text('caption', 'Welcome', 'en-US'), text('caption', 'Velkommen', 'da-DK'), value('rank', 'Integer', 2)],
  color: 'blue',
  cultures: ['en-US', 'da-DK'],
};

const story: PropertyValue[] = [
  text('title', 'Our story'),
  list('sections', [
    section('outer', [section('inner', [quote('deep', 'red')]), quote('middle', 'green')]),
    quote('top', 'blue'),
  ]),
  value(
    'grid',
    'BlockGrid',
    blocks('BlockGrid', [
      { key: 'firstRow', type: 'row', values: [], areas: { left: [quote('inLeft')], right: [] } },
      quote('belowRow'),
    ]),
  ),
  value('body', 'RichText', {
    markup: `<p>Before</p><umb-rte-block data-content-key="${id('inText')}"></umb-rte-block><p>After</p>`,
    blocks: blocks('RichText', [quote('inText')]),
  }),
  text('metaTitle', 'Story'),
  value('noIndex', 'TrueFalse', false),
];

const article: PropertyValue[] = [
  text('title', 'Launch', 'en-US'),
  text('title', 'Lancering', 'da-DK'),
  value('rating', 'Integer', 3),
  value('code', 'Label', 'A-1'),
  list('cards', [card]),
  text('metaTitle', 'Launch news', 'en-US'),
  value('noIndex', 'TrueFalse', false),
];

const variant = (culture: string, name: string) => ({ culture, segment: null, name, state: 'Draft' as const });

// prettier-ignore
export const DOCUMENTS: Branch[] = [
  ['ourStory', 'Our story', { type: id('story'), state: 'Draft', values: story }],
  ['launch', 'Launch', { type: id('article'), values: article, variants: [variant('en-US', 'Launch'), variant('da-DK', 'Lancering')] }],
  ['sale', 'Sale', { type: id('offer'), values: [text('title', 'Sale', 'en-US')], variants: [variant('en-US', 'Sale')] }],
];
