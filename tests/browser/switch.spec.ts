import fs from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { SERVED_FILE_TYPES } from '../lab/app-plugins.ts';
import { DROP_IN } from '../lab/host.ts';
import { installHost } from '../lab/test.ts';
import { expect, id, openAgent, settings, sharing, test, users } from './agent.ts';

const CONFIG = 'backoffice-navigator.json';
const hasFetchedEngine = (lab) => lab.requests.some(({ path }) => /BackofficeNavigator\/(engine|host)/.test(path));

test('the drop-in folder is at most 400 KB gzipped, in file types that Umbraco serves @newest', () => {
  const files = fs.readdirSync(DROP_IN);
  expect(files.filter((file) => !SERVED_FILE_TYPES.test(file))).toEqual([]);
  const sizes = files.map((file) => gzipSync(fs.readFileSync(path.join(DROP_IN, file))).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(400 * 1024);
});

test('the same files are on only for the named origin and group @newest', async ({ lab, page }) => {
  const { origin } = new URL(lab.url('', 'staging.test'));
  installHost(lab, { origins: [origin], userGroups: [id('editors').toUpperCase()] });
  const statusAt = async (hostname, user) => {
    lab.user = user;
    return (await openAgent(page, lab.url('', hostname))).status();
  };

  expect(await statusAt('live.test', users.editor)).toMatchObject({
    enabled: false,
    reason: expect.stringContaining('live.test'),
  });
  expect(await statusAt('staging.test', users.admin)).toMatchObject({
    enabled: false,
    reason: expect.stringContaining("user's groups"),
  });
  expect(hasFetchedEngine(lab)).toBe(false);
  expect(await statusAt('staging.test', users.editor)).toMatchObject({
    enabled: true,
    reason: expect.stringContaining('Entry 1'),
  });
  expect(hasFetchedEngine(lab)).toBe(true);
});

test('with no config it is off beyond loopback, and in Production mode', async ({ lab, page }) => {
  installHost(lab);
  expect((await (await openAgent(page, lab.url('', 'live.test'))).status()).reason).toContain('is not loopback');
  lab.settings = settings.production;
  const agent = await openAgent(page, lab.url(), { native: false });
  expect(await agent.try('list_sections')).toMatchObject({
    code: 'off',
    error: expect.stringContaining('Production mode'),
  });
  expect([
    await agent.registered(),
    await page.evaluate(() => backofficeNavigator.list()),
    hasFetchedEngine(lab),
  ]).toEqual([[], [], false]);
});

test('if the engine fails to load, the backoffice is unharmed @newest', async ({ lab, page }) => {
  installHost(lab);
  const engine = fs.readdirSync(DROP_IN).find((file) => file.startsWith('engine'));
  lab.plugins.write(`BackofficeNavigator/${engine}`, 'export default "AAAA"');
  const errors = [];
  page.on('pageerror', ({ stack }) => errors.push(stack));
  const agent = await openAgent(page, lab.url());
  expect(await agent.status()).toMatchObject({ enabled: false, reason: expect.stringContaining('failed to start') });

  await page.locator('umb-section-sidebar uui-menu-item[label="Home"] #label-button').first().click();
  await page.locator('umb-property-editor-ui-text-box input').fill('Still here');
  await page.getByTestId('workspace-action:Umb.WorkspaceAction.Document.Save').click();
  await expect.poll(() => lab.site.get('home').values[0]?.value).toBe('Still here');
  expect([await agent.registered(), errors.filter((stack) => stack?.includes('BackofficeNavigator'))]).toEqual([
    [],
    [],
  ]);
});

test.describe('a config file as people save it @newest', () => {
  const test = sharing({ config: { origins: [] } });
  /** Runs the entry point again, which is much quicker than loading the page again. */
  const statusWith = (lab, page, content) => {
    lab.plugins.write(CONFIG, content);
    return page.locator('umb-backoffice').evaluate(async (element) => {
      const { umbExtensionsRegistry } = await import('@umbraco-cms/backoffice/extension-registry');
      delete window.backofficeNavigator;
      (await import('/App_Plugins/BackofficeNavigator/entry.js')).onInit(element, umbExtensionsRegistry);
      return backofficeNavigator.status();
    });
  };
  const windows = (config) => JSON.stringify(config, null, '\t').replaceAll('\n', '\r\n');
  const utf16 = (text) => Buffer.from(text, 'utf16le');

  test('is refused with the cause, and the host stays off', async ({ lab, page }) => {
    for (const [content, cause] of [
      ['', 'must be JSON'],
      ['{ "enable": [{}], }', 'must be JSON'],
      ['// Staging\n{ "enable": [{}] }', 'without comments'],
      [utf16('{ "enable": [{}] }'), 'with a byte order mark'],
      [{ enable: {} }, 'config.enable must be of type array'],
      [{ enable: [{ origin: ['https://a.test'] }] }, 'has no property "origin"'],
      [{ enable: [{ origins: null }] }, 'origins must be of type array'],
      [{ enable: [{ origins: ['a.test'] }, {}] }, '"a.test" is not an origin'],
      [{ enable: [{ rules: [{ effect: 'Deny' }] }] }, 'rules[0].effect must be one of'],
      [{ check: {} }, 'No entry'],
    ])
      expect(await statusWith(lab, page, content)).toMatchObject({
        enabled: false,
        reason: expect.stringContaining(cause),
      });
    expect(hasFetchedEngine(lab)).toBe(false);
  });

  test('reads the same with a byte order mark, CRLF and UTF-16', async ({ lab, page }) => {
    const text = `\ufeff${windows({ enable: [{ origins: ['blåbær'] }] })}`;
    for (const content of [text, utf16(text), utf16(text).swap16()])
      expect((await statusWith(lab, page, content)).reason).toContain('"blåbær" is not an origin');
  });

  test('can switch on the page API alone', async ({ agent, lab, page }) => {
    const status = await statusWith(lab, page, utf16(`\ufeff${windows({ enable: [{ webmcp: false }] })}`));
    expect([status.enabled, await agent.registered()]).toEqual([true, []]);
    expect((await page.evaluate(() => backofficeNavigator.call('umbraco_get_location'))).user.name).toBe('admin');
  });
});
