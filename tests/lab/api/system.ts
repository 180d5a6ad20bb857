// The server itself, its users and languages, and the lists that are always empty here.
import { id } from '../site/ids.ts';
import { accounts } from '../site/users.ts';
import { DATE } from './present.ts';
import { get, page, type Route, type ServerState } from './route.ts';

const PASSWORD = {
  minimumPasswordLength: 10,
  requireNonLetterOrDigit: false,
  requireDigit: false,
  requireLowercase: false,
  requireUppercase: false,
};
const ACCOUNTS = accounts.map((account) => ({
  ...account,
  flags: [],
  failedLoginAttempts: 0,
  createDate: DATE,
  updateDate: DATE,
}));

const languages = ({ settings }: ServerState): { isoCode: string }[] =>
  settings.languages.map((isoCode, index) => ({ isoCode, name: isoCode, isDefault: index === 0, isMandatory: false }));

export const systemRoutes: Route[] = [
  get('server/status', () => ({ serverStatus: 'Run' })),
  get('server/configuration', () => ({
    allowPasswordReset: false,
    versionCheckPeriod: 0,
    allowLocalLogin: true,
    umbracoCssPath: '/css',
    signalR: { skipNegotiation: false },
  })),
  get('server/information', ({ server: { version, settings } }) => ({
    version,
    assemblyVersion: version,
    baseUtcOffset: '00:00:00',
    runtimeMode: settings.runtimeMode,
  })),
  get('manifest/manifest/public', ({ server }) => server.packages.filter((each) => each.allowPublicAccess)),
  get('manifest/manifest/private', ({ server }) => server.packages.filter((each) => !each.allowPublicAccess)),
  get('manifest/manifest', ({ server }) => server.packages),

  get('user/current', ({ server }) => server.user),
  get('(user|user/current|security)/configuration', ({ server: { settings } }) => ({
    allowChangePassword: settings.allowChangePassword,
    allowTwoFactor: settings.allowTwoFactor,
    keepUserLoggedIn: true,
    canInviteUsers: true,
    usernameIsEmail: true,
    passwordConfiguration: PASSWORD,
  })),
  get('filter/user', ({ query }) => page(ACCOUNTS, query)),
  get('item/user', ({ query }) => ACCOUNTS.filter((account) => query.getAll('id').includes(account.id))),
  get('user/(?<id>[^/]+)(/calculate-start-nodes)?', ({ params }) =>
    ACCOUNTS.find((account) => account.id === params.id),
  ),

  get('language', ({ server, query }) => page(languages(server), query)),
  get('item/language', ({ server, query }) =>
    languages(server).filter(({ isoCode }) => query.getAll('isoCode').includes(isoCode)),
  ),
  get('item/language/default', ({ server }) => languages(server)[0]),
  get('language/(?<id>[^/]+)', ({ server, params }) => languages(server).find(({ isoCode }) => isoCode === params.id)),
  get('culture', ({ query }) =>
    page(
      ['en-US', 'da-DK'].map((name) => ({ name, englishName: name })),
      query,
    ),
  ),

  get('health-check-group', ({ query }) => page([{ name: 'Configuration' }, { name: 'Data Integrity' }], query)),
  get('temporary-file/configuration', () => ({
    imageFileTypes: ['png'],
    disallowedUploadedFilesExtensions: [],
    allowedUploadedFileExtensions: [],
  })),
  get('package/configuration', () => ({ marketplaceUrl: 'about:blank' })),
  get('[a-z-]+/configuration', () => ({
    reservedFieldNames: [],
    canBeChanged: 'True',
    dataTypesCanBeChanged: 'True',
    allowEditInvariantFromNonDefault: true,
    allowNonExistingSegmentsCreation: true,
    documentListViewId: id('listView'),
    mediaListViewId: id('listView'),
  })),
  get('redirect-management/status', ({ server }) => ({ status: 'Enabled', userIsAdmin: server.user.isAdmin })),

  get(
    '.+/(referenced-by|referenced-descendants|are-referenced|audit-log|blueprint|available-segment-options)',
    ({ query }) => page([], query),
  ),
  get('(segment|redirect-management(/[0-9a-f-]{36})?|relation-type|package/(created|migration-status))', ({ query }) =>
    page([], query),
  ),
  get('(news-dashboard|webhook/events|user-data|item/media-type/(folders|allowed))', ({ query }) => page([], query)),
  get('(.+/(notifications|composition-references|client-credentials)|imaging/resize/urls)', () => []),
];
