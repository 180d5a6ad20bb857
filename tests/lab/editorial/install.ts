import { get, page } from '../api/route.ts';
import type { Lab } from '../lab.ts';
import { plant } from '../site/content.ts';
import { id } from '../site/ids.ts';
import { DOCUMENTS } from './documents.ts';
import { CONTENT_TYPES, DATA_TYPES } from './types.ts';

/** Gives the site Danish, a segment, and three documents under Home: `ourStory`, `launch` and `sale`. */
export function installEditorial(lab: Lab): void {
  lab.settings = { ...lab.settings, languages: ['en-US', 'da-DK'] };
  plant(lab.site, 'data-type', DATA_TYPES);
  plant(lab.site, 'document-type', CONTENT_TYPES);
  plant(lab.site, 'document', DOCUMENTS, id('home'));
  lab.use(
    get('document/[^/]+/available-segment-options', ({ query }) =>
      page([{ alias: 'vip', name: 'VIP', cultures: null }], query),
    ),
  );
}
