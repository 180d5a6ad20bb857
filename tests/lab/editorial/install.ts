import { storeValues } from '../api/content/values.ts';
import { page } from '../api/paging.ts';
import { get } from '../api/route.ts';
import type { Lab } from '../lab.ts';
import { plant, type Branch } from '../site/content.ts';
import { id } from '../site/ids.ts';
import { STOCK_DATA_TYPES, STOCK_FILE_TYPES } from '../site/stock.ts';
import { DOCUMENTS } from './documents.ts';
import { NEWS_TYPE, POSTS } from './news.ts';
import { CONTENT_TYPES, DATA_TYPES } from './types.ts';

/** Gives the site Danish, a segment, and three documents under Home: `ourStory`, `launch` and `sale`. */
export function installEditorial(lab: Lab): void {
  lab.settings = { ...lab.settings, languages: ['en-US', 'da-DK'] };
  plant(lab.site, 'data-type', DATA_TYPES);
  plant(lab.site, 'document-type', CONTENT_TYPES);
  const asStored = ([key, name, { values = [], ...extra } = {}]: Branch): Branch => [
    key,
    name,
    { ...extra, values: storeValues(lab, extra.type, values) },
  ];
  plant(lab.site, 'document', DOCUMENTS.map(asStored), id('home'));
  lab.use(
    get('document/[^/]+/available-segment-options', ({ query }) =>
      page([{ alias: 'vip', name: 'VIP', cultures: null }], query),
    ),
  );
}

/** Gives the site Umbraco's stock data types, its File and Image types, and `post3` to `post130` under Blog. */
export function installNews(lab: Lab): void {
  plant(lab.site, 'data-type', STOCK_DATA_TYPES);
  plant(lab.site, 'media-type', STOCK_FILE_TYPES);
  plant(lab.site, 'document-type', [NEWS_TYPE]);
  plant(lab.site, 'document', POSTS, id('blog'));
}
