import fs from 'node:fs';
import path from 'node:path';
import { Ajv } from 'ajv8';
import { unzipSync } from 'fflate';
import manifest from '../../host/package.json' with { type: 'json' };
import { openAgent } from '../browser/agent.ts';
import { ROOT } from '../lab/backoffice.ts';
import { DROP_IN } from '../lab/host.ts';
import { backofficeNav } from '../lab/native-command.ts';
import { expect, installHost, test } from '../lab/test.ts';
import { createSite, dotnet, serve } from './aspnet-site.ts';

const CONFIG = '/App_Plugins/backoffice-navigator.json';
const FOLDER = '/App_Plugins/BackofficeNavigator';
const [A, B] = ['https://a.test', 'https://b.test'];

test.describe('the NuGet package @newest', () => {
  let site, server;
  const servePublished = (env) => serve(site, 'published', 'Site.dll', { ASPNETCORE_ENVIRONMENT: 'Staging', ...env });
  test.beforeAll(async () => {
    site = await createSite();
    server = await servePublished();
  });
  test.afterAll(() => {
    server?.stop();
    site?.remove();
  });

  /** Writes the section to appsettings.json, and maybe to the environment's own file. Text is the whole file. */
  function settings(shared, staging) {
    const file = (section) => (typeof section === 'string' ? section : { BackofficeNavigator: section });
    site.write({ 'published/appsettings.json': file(shared), 'published/appsettings.Staging.json': file(staging) });
  }
  const configOf = async (...sections) => (settings(...sections), (await server.get(CONFIG)).json());
  const off = (words) => ({ enable: [], appSettingsError: expect.stringContaining(words) });

  test('depends on nothing, and has what the marketplace shows', () => {
    const files = unzipSync(fs.readFileSync(path.join(ROOT, `dist/BackofficeNavigator.${manifest.version}.nupkg`)));
    const nuspec = Buffer.from(files['BackofficeNavigator.nuspec']).toString();
    expect(nuspec).toMatch(/<tags>.*umbraco-marketplace/);
    expect(nuspec).toContain('<license type="expression">MIT');
    expect(nuspec).toContain('<readme>README.md');
    expect(nuspec).not.toContain('<dependency ');
    expect(Object.keys(files).filter((file) => /^content/.test(file))).toEqual([]);
  });

  test("serves the host's files, once published and in development", async () => {
    const built = 'bin/Release/net10.0/Site.dll';
    const developing = await serve(site, 'Site', built, { ASPNETCORE_ENVIRONMENT: 'Development' });
    try {
      for (const { get } of [server, developing])
        for (const file of fs.readdirSync(DROP_IN))
          expect(await (await get(`${FOLDER}/${file}`)).text(), file).toBe(
            fs.readFileSync(`${DROP_IN}/${file}`, 'utf8'),
          );
    } finally {
      developing.stop();
    }
  });

  test('has no config until the settings have one, and then the same as the file would be', async () => {
    settings();
    expect((await server.get(CONFIG)).status).toBe(404);

    const rules = Array.from({ length: 12 }, (_, n) => ({ action: `Acme.${n}`, effect: n % 2 ? 'deny' : 'allow' }));
    const risks = { 'Z.Purge': 'permanent', 'acme:export': 'write', '*': 'read' };
    const entries = [{ origins: [A], webmcp: false, rules, risks }, { origins: [] }, { userGroups: [], risks: {} }, {}];
    for (const config of [{ enable: entries }, { enable: [] }, {}]) {
      settings(config);
      const response = await server.get(CONFIG);
      expect(await response.text()).toBe(JSON.stringify(config));
      expect(response.headers.get('cache-control')).toContain('no-store');
    }
  });

  test('reads settings as .NET does: any case, comments, a byte order mark and paths as keys', async () => {
    const text = `\ufeff{ // Ours\r\n"backofficenavigator": { "Enable": [{ "WebMcp": "False", "Copilot": "True", "Preset": "Read-Only", }] } }`;
    const secrets = JSON.stringify({ 'BackofficeNavigator:Enable:0:Origins:0': A });
    expect(await configOf(text, secrets)).toEqual({
      enable: [{ webmcp: false, copilot: true, preset: 'read-only', origins: [A] }],
    });
  });

  test('turns the host off for a mistake, says where it is, and tells no value', async () => {
    for (const [section, words] of [
      [{ enabel: [{}] }, 'BackofficeNavigator has no key "enabel"; it takes enable'],
      [{ enable: [{}], apiKey: 'secret' }, 'no key "apiKey"'],
      [{ enable: [{ origin: [A] }] }, 'enable:0 has no key "origin"'],
      [{ enable: [{ origin: [] }] }, 'no key "origin"'],
      [{ enable: [{ origins: A }] }, 'origins must be a list'],
      [{ enable: [{ origins: null }] }, 'origins must be a list'],
      [{ enable: [{ userGroups: {} }] }, 'userGroups must be a list'],
      [{ enable: [null] }, 'enable:0 must be an object'],
      [{ enable: [[]] }, 'enable:0 must be an object'],
      [{ enable: true }, 'enable must be a list'],
      [{ enable: { preset: 'read-only' } }, 'enable must be a list'],
      [{ enable: [{ preset: 'secret' }] }, 'preset must be one of default, read-only'],
      [{ enable: [{ webmcp: 'no' }] }, 'must be true or false'],
      [{ enable: [{ rules: [{ tool: [], effect: 'allow' }] }] }, 'tool must be a single value'],
      [null, 'must be an object'],
    ]) {
      const config = await configOf(section);
      expect.soft(config).toEqual(off(words));
      expect.soft(JSON.stringify(config)).not.toContain('secret');
    }
  });

  test("an environment's list takes the place of the shared one, and is never mixed with it", async () => {
    const shared = { enable: [{ origins: [A, B], rules: [{ tool: '*', effect: 'allow' }] }, {}] };
    for (const own of [{ enable: [] }, { enable: [{ origins: [B], rules: [{ risk: 'write', effect: 'deny' }] }] }])
      expect(await configOf(shared, own)).toEqual(own);
    expect(await configOf(shared, { enable: [{ rules: [] }] })).toEqual(off('has "origins" in an earlier source'));
    expect(await configOf(shared, { enable: { 1: { preset: 'read-only' } } })).toEqual({
      enable: [shared.enable[0], { preset: 'read-only' }],
    });
  });

  test('environment variables change single keys', async () => {
    settings({ enable: [{ origins: [A] }] });
    const variables = { Preset: 'read-only', Rules__10__Effect: 'allow', Rules__2__Effect: 'deny', Risks__X: 'read' };
    const prefixed = Object.entries(variables).map(([key, value]) => [`BackofficeNavigator__Enable__0__${key}`, value]);
    const { get, stop } = await servePublished(Object.fromEntries(prefixed));
    try {
      const rules = [{ effect: 'deny' }, { effect: 'allow' }];
      const entry = { origins: [A], preset: 'read-only', rules, risks: { X: 'read' } };
      expect(await (await get(CONFIG)).json()).toEqual({ enable: [entry] });
      settings({ enable: [{ risks: { '*': 'write' } }] });
      expect(await (await get(CONFIG)).json()).toEqual(off('whose order counts'));
    } finally {
      stop();
    }
  });

  test('the file wins, in either App_Plugins', async () => {
    for (const file of [`published${CONFIG}`, `published/wwwroot${CONFIG}`]) {
      site.write({ [file]: { enable: [] } });
      expect(await configOf({ enable: [{}] })).toEqual({ enable: [] });
      fs.rmSync(site.path(file));
    }
  });

  test('`check` reads this site as .NET has restored and published it, and has no note on the host', async () => {
    const file = 'App_Plugins/Own/umbraco-package.json';
    for (const folder of ['Site', 'published']) {
      site.write({ [`${folder}/${file}`]: { name: 'Own', extensions: [] } });
      expect(JSON.parse(await backofficeNav(['check', site.path(folder), '--format', 'json']))).toEqual({
        diagnostics: [],
        packages: [expect.objectContaining({ name: 'Own', outcome: 'works' })],
      });
    }
  });

  test("hands Umbraco's build a schema that knows the keys", async () => {
    const { Items } = JSON.parse(await dotnet(site, 'msbuild Site -getItem:UmbracoJsonSchemaFiles'));
    const schema = JSON.parse(fs.readFileSync(Items.UmbracoJsonSchemaFiles[0].FullPath, 'utf8'));
    const isValid = (section) => new Ajv({ strict: false }).validate(schema, { BackofficeNavigator: section });
    expect(isValid({ enable: [{ origins: [A] }] })).toBe(true);
    expect(isValid({ Enable: [{ Rules: [{ Effect: 'deny' }] }] })).toBe(true);
    expect(isValid({ enable: [{ origin: [A] }] })).toBe(false);
    expect(isValid({ enable: [{ rules: [{ tool: '*' }] }] })).toBe(false);
  });

  test('the host takes what the site answers, and a catch-all page for no config', async ({ lab, page }) => {
    installHost(lab);
    const statusWith = async (answer) => {
      await page.route(`**${CONFIG}`, (route) => route.fulfill(answer));
      const status = await (await openAgent(page, lab.url())).status();
      await page.unroute(`**${CONFIG}`);
      return status;
    };
    expect(await statusWith({ json: await configOf({ enable: [{ origin: [] }] }) })).toMatchObject({
      enabled: false,
      reason: expect.stringContaining('BackofficeNavigator:enable:0 has no key "origin"'),
    });
    expect(await statusWith({ contentType: 'text/html', body: '<!doctype html><h1>Home</h1>' })).toMatchObject({
      enabled: true,
      reason: expect.stringContaining('There is no'),
    });
  });
});

test('every script that the browser may keep is named by its content, with no query @newest', () => {
  const read = (file) => fs.readFileSync(path.join(DROP_IN, file), 'utf8');
  const { version, extensions } = JSON.parse(read('umbraco-package.json'));
  expect([version, path.dirname(extensions[0].js)]).toEqual([manifest.version, FOLDER]);
  const reached = new Set([path.basename(extensions[0].js)]);
  for (const file of reached) {
    expect(file).toMatch(/-[A-Z0-9]{8}\.js$/);
    for (const [, other] of read(file).matchAll(/(?:from|import)\(?"\.\/([^"]+)"/g)) reached.add(other);
  }
  expect(fs.readdirSync(DROP_IN).filter((file) => !reached.has(file))).toEqual(['entry.js', 'umbraco-package.json']);
});
