import { coldTest, expect, id, openBackoffice, submitLogin, test } from './test.ts';

test('a click in the real backoffice changes what the server holds', async ({ lab, page }) => {
  await openBackoffice(page, lab.url(`section/content/workspace/document/edit/${id('contact')}`));
  await page.locator('umb-property-editor-ui-text-box input').fill('Write to us');
  await page.getByTestId('workspace-action:Umb.WorkspaceAction.Document.Save').click();
  await expect.poll(() => lab.site.get('contact').values).toMatchObject([{ alias: 'title', value: 'Write to us' }]);
});

const ABOUT = `document/${id('about')}`;
const named = (name) => ({ template: null, values: [], variants: [{ culture: null, segment: null, name }] });

/** Sends a request as the backoffice does, with its token and its renewal. */
const ask = (page, method, path, body) =>
  page.evaluate(
    async ([method, path, body]) => {
      const { umbHttpClient } = await import('@umbraco-cms/backoffice/http-client');
      const options = { url: `/umbraco/management/api/v1/${path}`, security: [{ scheme: 'bearer', type: 'http' }] };
      const { response } = await umbHttpClient[method]({ ...options, body, throwOnError: false });
      return response?.status ?? 'broken';
    },
    [method, path, body],
  );

test('a request can wait before or after it is applied, and the hub tells of it @newest', async ({ lab, page }) => {
  const frames = [];
  page.on('websocket', (socket) => socket.on('framereceived', ({ payload }) => frames.push(payload)));
  await openBackoffice(page, lab.url('section/content'));
  await expect.poll(() => frames).toContain('{}\x1e');
  const name = () => lab.site.get('about').name;

  const early = lab.hold('PUT', ABOUT, 'request');
  const first = ask(page, 'put', ABOUT, named('One'));
  await early.reached;
  expect(name()).toBe('About');
  early.release();
  expect([await first, name()]).toEqual([200, 'One']);
  await expect
    .poll(() => frames.flatMap((frame) => JSON.parse(frame.slice(0, -1)).arguments ?? []))
    .toEqual([{ eventType: 'Updated', eventSource: 'Umbraco:CMS:Document', key: id('about') }]);

  const late = lab.hold('PUT', ABOUT, 'answer');
  const second = ask(page, 'put', ABOUT, named('Two'));
  await late.reached;
  expect(name()).toBe('Two');
  late.drop();
  expect(await second).toBe('broken');
  expect(lab.requests.filter(({ method }) => method === 'PUT').map(({ status }) => status)).toEqual([200, 0]);
});

coldTest(
  'a person signs in, has the token renewed, and another signs in when the session ends',
  async ({ lab, page }) => {
    lab.signIn.required = true;
    await page.goto(lab.url('section/media'));
    await submitLogin(page, 'editor@example.test', 'wrong');
    await expect(page.locator('umb-login-page span.text-error')).toContainText("couldn't log you in");
    await submitLogin(page, 'editor@example.test');
    await page.locator('umb-backoffice-header-sections uui-tab').first().waitFor();
    await expect(page).toHaveURL(/section\/media/);
    await page.getByText('Photos').first().waitFor();
    expect(await ask(page, 'get', 'tree/data-type/root')).toBe(403);

    // The client renews once it believes that the token has run out.
    const granted = (type) =>
      lab.requests.filter(({ body, status }) => body?.grant_type === type && status === 200).length;
    const before = granted('refresh_token');
    await page.clock.setSystemTime(Date.now() + 301_000);
    expect(await ask(page, 'get', ABOUT)).toBe(200);
    expect(granted('refresh_token')).toBeGreaterThan(before);

    // While 17 believes that its token is good, its popup does not ask for another.
    lab.signIn.endSessions();
    await page.clock.setSystemTime(Date.now() + 700_000);
    expect(await ask(page, 'put', ABOUT, named('Late'))).toBe(401);
    const [popup] = await Promise.all([
      page.waitForEvent('popup'),
      page.locator('umb-app-auth-modal').getByRole('button').first().click(),
    ]);
    await submitLogin(popup, 'admin@example.test');
    await expect.poll(() => granted('authorization_code') === 2 && popup.isClosed(), { timeout: 120_000 }).toBe(true);
    await expect(page.locator('umb-app-auth-modal')).toHaveCount(0);
    expect(await ask(page, 'get', 'tree/data-type/root')).toBe(200);
  },
);
