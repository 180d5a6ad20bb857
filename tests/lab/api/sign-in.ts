// The login form's endpoint, and OAuth's code flow with PKCE.
import { createHash } from 'node:crypto';
import { now } from '../site/history.ts';
import type { Account } from '../site/users.ts';
import {
  MANAGEMENT_API,
  problem,
  route,
  write,
  type ApiRequest,
  type ApiResponse,
  type Incoming,
  type Route,
} from './route.ts';
import type { Ticket } from './sessions.ts';

const SECURITY = 'security/back-office';
const REDACTED = '[redacted]';
const ATTEMPTS_BEFORE_LOCKOUT = 5;
const PUBLIC = new RegExp(`^${MANAGEMENT_API}(${SECURITY}/|server/(status|configuration)$|manifest/manifest/public$)`);

export const needsSignIn = (path: string): boolean => path.startsWith('/umbraco/') && !PUBLIC.test(path);

/** A request needs both the cookie and the header. */
export function accountOfRequest({ server, headers }: Pick<Incoming, 'server' | 'headers'>): Account | undefined {
  return headers.authorization === `Bearer ${REDACTED}`
    ? server.signIn.find('umbAccessToken', headers)?.account
    : undefined;
}

const redirect = (to: string, cookies: string[] = []): ApiResponse => ({
  status: 302,
  headers: { Location: to, 'Set-Cookie': cookies },
});
const forget = (ticket: Ticket): string => `${ticket}=; path=/; max-age=0`;

/** A wrong password never tells that the account is locked. */
function logIn({ server, body }: ApiRequest<{ username: string; password: string }>): ApiResponse {
  const account = server.site.accounts.find(({ userName }) => userName === body.username);
  if (!account || account.password !== body.password) {
    if (account) account.failedLoginAttempts = (account.failedLoginAttempts ?? 0) + 1;
    if (account?.failedLoginAttempts === ATTEMPTS_BEFORE_LOCKOUT) account.state = 'LockedOut';
    return problem(401, 'Invalid credentials');
  }
  if (account.state === 'LockedOut' || account.state === 'Disabled') return problem(403, 'User is locked');
  Object.assign(account, { state: 'Active', failedLoginAttempts: 0, lastLoginDate: now(), updateDate: now() });
  server.hub.announce({ kind: 'user', id: account.id }, 'Updated');
  return { headers: { 'Set-Cookie': server.signIn.issue('UMB_UCONTEXT', account) } };
}

function authorize({ server, headers, path, query }: ApiRequest): ApiResponse {
  const account = server.signIn.find('UMB_UCONTEXT', headers)?.account;
  if (!account) return redirect(`${server.base}login?${new URLSearchParams({ ReturnUrl: `${path}?${query}` })}`);
  const answer = new URLSearchParams({
    code: REDACTED,
    state: query.get('state') ?? '',
    iss: `http://${headers.host}/`,
  });
  const code = server.signIn.issue('umbPkceCode', account, query.get('code_challenge') ?? '');
  return redirect(`${query.get('redirect_uri')}?${answer}`, [code]);
}

function token({ server: { signIn }, headers, body }: ApiRequest<Record<string, string>>): ApiResponse {
  const isRenewal = body.grant_type === 'refresh_token';
  const grant = signIn.find(isRenewal ? 'umbRefreshToken' : 'umbPkceCode', headers);
  const isProven =
    isRenewal ||
    grant?.challenge ===
      createHash('sha256')
        .update(body.code_verifier ?? '')
        .digest('base64url');
  if (!grant || !isProven) return { status: 400, json: { error: 'invalid_grant' } };
  const tokens = (['umbAccessToken', 'umbRefreshToken'] as const).map((ticket) => signIn.issue(ticket, grant.account));
  return {
    headers: { 'Set-Cookie': [...tokens, forget('umbPkceCode')] },
    json: {
      access_token: REDACTED,
      refresh_token: REDACTED,
      token_type: 'Bearer',
      expires_in: signIn.expiresIn,
      scope: 'offline_access',
    },
  };
}

export const signInRoutes: Route[] = [
  route('POST', `${SECURITY}/login`, logIn),
  route('GET', `${SECURITY}/authorize`, authorize),
  route('POST', `${SECURITY}/token`, token),
  write('POST', `${SECURITY}/revoke`, () => undefined),
  route('GET', `${SECURITY}/signout`, ({ server, query }) =>
    redirect(
      query.get('post_logout_redirect_uri') ?? server.base,
      (['UMB_UCONTEXT', 'umbAccessToken', 'umbRefreshToken'] as const).map(forget),
    ),
  ),
];
