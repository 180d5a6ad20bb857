// Data types and content types with cultures, segments, a composition, and blocks of every kind.
import type { Branch } from '../site/content.ts';
import { id, reference } from '../site/ids.ts';

export const dataType = (key: string, editor: string, ui: string, config: object = {}): Branch => [
  key,
  key,
  {
    fields: {
      editorAlias: `Umbraco.${editor}`,
      editorUiAlias: `Umb.PropertyEditorUi.${ui}`,
      values: Object.entries(config).map(([alias, value]: [string, unknown]) => ({ alias, value })),
    },
  },
];

const block = (key: string, more: object = {}): object => ({ contentElementTypeKey: id(key), ...more });
const styled = { settingsElementTypeKey: id('style') };
const anywhere = { allowAtRoot: true, allowInAreas: true, rowMinSpan: 1, rowMaxSpan: 1, columnSpanOptions: [] };
const area = (alias: string, more: object = {}): object => ({
  key: id(alias),
  alias,
  columnSpan: 6,
  rowSpan: 1,
  ...more,
});

export const DATA_TYPES: Branch[] = [
  dataType('stars', 'Integer', 'Integer', { min: 1, max: 5 }),
  dataType('decimal', 'Decimal', 'Decimal'),
  dataType('offByDefault', 'TrueFalse', 'Toggle'),
  dataType('onByDefault', 'TrueFalse', 'Toggle', { default: true }),
  dataType('categories', 'DropDown.Flexible', 'Dropdown', { items: ['News', 'Guide'] }),
  dataType('label', 'Label', 'Label'),
  dataType('sectionList', 'BlockList', 'BlockList', { blocks: [block('section'), block('quote', styled)] }),
  dataType('cardList', 'BlockList', 'BlockList', { blocks: [block('card', styled), block('section')] }),
  dataType('layoutGrid', 'BlockGrid', 'BlockGrid', {
    blocks: [
      block('row', {
        ...anywhere,
        allowInAreas: false,
        areas: [area('left'), area('right', { specifiedAllowance: [{ elementTypeKey: id('quote') }] })],
      }),
      block('quote', { ...anywhere, areas: [] }),
      block('section', { ...anywhere, areas: [] }),
    ],
  }),
  dataType('richText', 'RichText', 'Tiptap', {
    extensions: ['Umb.Tiptap.RichTextEssentials', 'Umb.Tiptap.Bold', 'Umb.Tiptap.Block'],
    toolbar: [[['Umb.Tiptap.Toolbar.Bold']]],
    blocks: [block('quote'), block('section', { displayInline: true })],
  }),
];

type Property = [alias: string, dataType: string, more?: object];

const byCulture = { variesByCulture: true };
const bySegment = { ...byCulture, variesBySegment: true };
const element = { isElement: true };
const capital = (alias: string): string => alias[0].toUpperCase() + alias.slice(1);

export function contentType(key: string, fields: object, properties: Property[]): Branch {
  const property = ([alias, dataType, more]: Property, sortOrder: number): object => ({
    ...reference(`${key}:${alias}`),
    container: reference(`${key}:group`),
    alias,
    name: capital(alias),
    sortOrder,
    dataType: reference(dataType),
    variesByCulture: false,
    variesBySegment: false,
    validation: { mandatory: false },
    appearance: { labelOnTop: false },
    ...more,
  });
  return [key, capital(key), { fields: { ...fields, properties: properties.map(property) } }];
}

const mandatory = { validation: { mandatory: true } };
const withSeo = { compositions: [{ documentType: reference('seo'), compositionType: 'Composition' }] };

// prettier-ignore
export const CONTENT_TYPES: Branch[] = [
  contentType('style', element, [['color', 'textstring'], ['visible', 'onByDefault']]),
  contentType('quote', element, [['text', 'textstring'], ['weight', 'decimal']]),
  contentType('section', element, [['heading', 'textstring'], ['items', 'sectionList']]),
  contentType('card', { ...element, ...byCulture }, [['caption', 'textstring', { ...byCulture, ...mandatory }], ['rank', 'stars']]),
  contentType('row', element, []),
  contentType('seo', { ...element, ...byCulture }, [['metaTitle', 'textstring', byCulture], ['noIndex', 'offByDefault']]),
  contentType('story', withSeo, [
    ['title', 'textstring'], ['sections', 'sectionList'], ['grid', 'layoutGrid'], ['body', 'richText'],
  ]),
  contentType('article', { ...byCulture, ...withSeo }, [
    ['title', 'textstring', { ...byCulture, ...mandatory }], ['rating', 'stars'], ['category', 'categories'],
    ['code', 'label'], ['cards', 'cardList'],
  ]),
  contentType('offer', bySegment, [['title', 'textstring', bySegment], ['terms', 'textstring', byCulture]]),
];
