// The site's languages. The first is the default.
import { page } from './paging.ts';
import { created, get, route, write, type Route, type ServerState } from './route.ts';

const NAMES = new Intl.DisplayNames('en', { type: 'language', languageDisplay: 'standard' });

export const languageName = (isoCode: string): string => NAMES.of(isoCode) ?? isoCode;

const languages = ({ settings }: ServerState): { isoCode: string }[] =>
  settings.languages.map((isoCode, index) => ({
    isoCode,
    name: languageName(isoCode),
    isDefault: index === 0,
    isMandatory: false,
    fallbackIsoCode: null,
  }));

export const languageRoutes: Route[] = [
  get('language', ({ server, query }) => page(languages(server), query)),
  get('item/language', ({ server, query }) =>
    languages(server).filter(({ isoCode }) => query.getAll('isoCode').includes(isoCode)),
  ),
  get('item/language/default', ({ server }) => languages(server)[0]),
  get('language/(?<id>[^/]+)', ({ server, params }) => languages(server).find(({ isoCode }) => isoCode === params.id)),
  get('culture', ({ query }) =>
    page(
      ['en-US', 'da-DK'].map((name) => ({ name, englishName: languageName(name) })),
      query,
    ),
  ),
  route<{ isoCode: string }>('POST', 'language', ({ server, body: { isoCode } }) => {
    server.settings = { ...server.settings, languages: [...server.settings.languages, isoCode] };
    return created('language', isoCode);
  }),
  write('DELETE', 'language/(?<id>[^/]+)', ({ server, params }) => {
    server.settings = { ...server.settings, languages: server.settings.languages.filter((each) => each !== params.id) };
  }),
];
