// The server itself, its packages and its configuration.
import { get, type Route } from './route.ts';

const PASSWORD_RULES = {
  minimumPasswordLength: 10,
  requireNonLetterOrDigit: false,
  requireDigit: false,
  requireLowercase: false,
  requireUppercase: false,
};

export const systemRoutes: Route[] = [
  get('server/status', () => ({ serverStatus: 'Run' })),
  get('server/configuration', () => ({
    allowPasswordReset: true,
    versionCheckPeriod: 7,
    allowLocalLogin: true,
    umbracoCssPath: '/css',
    signalR: { skipNegotiation: false },
  })),
  get('server/information', ({ server: { version, settings } }) => ({
    version: `${version}+0000000`,
    assemblyVersion: version,
    baseUtcOffset: '00:00:00',
    runtimeMode: settings.runtimeMode,
  })),
  get('server/upgrade-check', () => ({ type: 'None', comment: '', url: '' })),
  get('manifest/manifest/public', ({ server }) => server.packages.filter((each) => each.allowPublicAccess)),
  get('manifest/manifest/private', ({ server }) => server.packages.filter((each) => !each.allowPublicAccess)),
  get('manifest/manifest', ({ server }) => server.packages),

  get('(user|user/current|security)/configuration', ({ server: { settings } }) => ({
    allowChangePassword: settings.allowChangePassword,
    allowTwoFactor: settings.allowTwoFactor,
    keepUserLoggedIn: false,
    canInviteUsers: true,
    usernameIsEmail: true,
    passwordConfiguration: PASSWORD_RULES,
  })),
  get('(document|element|media|member)/configuration', ({ server }) => server.configuration),
  get('template/configuration', () => ({ disabled: false })),
  get('package/configuration', () => ({ marketplaceUrl: 'about:blank' })),
];
