import type { Page } from '@playwright/test';

const FORM_MS = 90_000;
const REFUSAL = 'umb-login-page .text-error';

/** Signs in through Umbraco's form, in place of whoever is signed in. A site that asks for no sign-in is left as it is. */
export async function signIn(page: Page, base: string, login: string, password: string): Promise<void> {
  const first = (...selectors: string[]): Promise<void> =>
    page.locator(selectors.join(', ')).first().waitFor({ state: 'attached', timeout: FORM_MS });
  const has = async (selector: string): Promise<boolean> => (await page.locator(selector).count()) > 0;

  await page.context().clearCookies();
  // 17 keeps a note of its token there, and would not ask for a new one.
  await page.evaluate(() => localStorage.removeItem('umb:userAuthTokenResponse')).catch(() => undefined);
  await page.goto(base, { waitUntil: 'commit' });
  await first('#password-input', 'umb-backoffice', 'umb-app-auth-modal', 'umb-auth-view').catch(() => undefined);
  if (await has('umb-backoffice')) return;
  if (!(await has('#password-input')))
    throw new Error(
      "The site shows no form for a password. With another way to sign in, use a session's storage state.",
    );

  // Playwright's own `fill` would put the password in its step's title and in its errors.
  const type = (input: HTMLInputElement, value: string): unknown =>
    Object.assign(input, { value }).dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  await page.locator('#username-input').evaluate(type, login);
  await page.locator('#password-input').evaluate(type, password);
  await page.locator('#password-input').press('Enter');

  await first('umb-backoffice', `${REFUSAL}:text-matches("\\\\S")`, 'umb-mfa-page').catch(() => undefined);
  if (await has('umb-backoffice')) return;
  const said = (await page.locator(REFUSAL).allTextContents()).join(' ').trim();
  const cause = (await has('umb-mfa-page')) ? 'It asks for a second factor.' : said || 'The backoffice did not open.';
  throw new Error(
    `Signing in as ${login} failed: ${cause} It was tried once, since more tries would lock the account.`,
  );
}
