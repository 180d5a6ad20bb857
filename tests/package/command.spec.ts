import fs from 'node:fs';
import path from 'node:path';
import { unzipSync } from 'fflate';
import { toNative, toPortable } from '../../host/src/node/paths.ts';
import { ROOT } from '../lab/backoffice.ts';
import { expect, NATIVE, TARBALL, test, ZIP } from './project.ts';

const CONTEXT = JSON.stringify({ user: 'writers', entity: { entityType: 'document', isTrashed: false } });

test('the command gives the bytes and the status of the native one @newest', async ({ project }) => {
  project.copyExample();
  project.write({
    'stale.json': '{}',
    'broken/umbraco-package.json': '{ "name": ',
    'context.json': `\ufeff${CONTEXT}`,
  });
  const statuses = new Set();
  for (const words of [
    ...['text', 'json', 'markdown', 'mcp', 'ts'].map((format) => `catalog . --exclude broken --format ${format}`),
    'catalog --umbraco 17 --format json',
    `manifests "${project.path('public/../public/umbraco-package.json')}" --format json`,
    'controls --context - --format json',
    'explain Umb.EntityAction.Document.Publish --context context.json',
    'landmarks . --group editors,writers',
    'url src/index.ts --entity-type acme-form --unique 1',
    'find "trash action" . --format json',
    'check .',
    'check . --format sarif',
    'catalog public --out stale.json --check',
    'catalog . --out never.json',
    'catalog nowhere',
    'controls --context missing.json',
    'catlog',
    '--help',
    '--version',
    '',
  ]) {
    const native = await project.run(`"${NATIVE}" ${words}`, { input: CONTEXT });
    expect(await project.run(`backoffice-nav ${words}`, { input: CONTEXT }), words).toEqual(native);
    statuses.add(native.status);
  }
  expect(statuses).toEqual(new Set([0, 1, 2]));
  expect(await project.succeed('npx backoffice-nav --version')).toMatch(/^backoffice-nav \d/);
});

test('it reads installed packages and follows links as the native one does @newest', async ({ project }) => {
  project.write({
    'node_modules/names/package.json': { name: 'names', exports: { './shop': { import: './lib/shop.js' } } },
    'node_modules/names/lib/shop.js': "export const alias = 'Shop.Menu';",
    'real/index.ts': "import { alias } from 'names/shop'; export default { type: 'menu', alias, name: 'Shop' };",
  });
  fs.symlinkSync('real', project.path('link'));
  const native = await project.run(`"${NATIVE}" manifests link/index.ts --format json`);
  expect(native.stdout).toContain('Shop.Menu');
  expect(await project.run('backoffice-nav manifests link/index.ts --format json')).toEqual(native);
});

test('color, pipes and --out behave as they do natively @newest', async ({ project }) => {
  const env = { CLICOLOR_FORCE: '1' };
  const colored = await project.run('backoffice-nav landmarks', { env });
  expect(colored.stdout).toContain('\x1b[');
  expect(colored).toEqual(await project.run(`"${NATIVE}" landmarks`, { env }));
  expect(await project.succeed('backoffice-nav landmarks', { env: { ...env, NO_COLOR: '1' } })).not.toContain('\x1b');

  const large = 'backoffice-nav manifests --all --format json';
  expect(await project.run(`${large} | head -c 1`)).toEqual({ status: 0, stdout: '{', stderr: '' });
  const whole = await project.succeed(`${large} | (sleep 1; cat)`);
  expect(JSON.parse(whole).extensions.length).toBeGreaterThan(1000);

  project.write({ 'out/real.json': 'old' });
  fs.chmodSync(project.path('out/real.json'), 0o640);
  fs.symlinkSync('real.json', project.path('out/link.json'));
  // A limit on the size of files stands in for a full disk.
  const full = await project.run(`trap '' XFSZ; ulimit -f 8; ${large} --out out/link.json`);
  expect([full.status, project.read('out/real.json')]).toEqual([2, 'old']);
  expect(full.stderr).toContain('cannot write out/link.json: File too large');
  await project.succeed(`${large} --out out/link.json`);
  expect(project.read('out/real.json')).toBe(whole);
  expect(fs.statSync(project.path('out/real.json')).mode & 0o777).toBe(0o640);
  expect(fs.readdirSync(project.path('out'))).toEqual(['link.json', 'real.json']);
});

test("Windows' paths cross to the engine and back @newest", () => {
  for (const [typed, portable, native] of [
    ['src\\index.ts', '/C:/My Site/src/index.ts', 'C:\\My Site\\src\\index.ts'],
    ['c:/Other/../a.json', '/C:/a.json', 'C:\\a.json'],
    ['D:\\', '/D:', 'D:\\'],
    ['\\\\?\\D:\\long\\a', '/D:/long/a', 'D:\\long\\a'],
    ['\\\\server\\share\\a', '/UNC/server/share/a', '\\\\server\\share\\a'],
    ['\\\\?\\UNC\\server\\share\\a', '/UNC/server/share/a', '\\\\server\\share\\a'],
  ]) {
    expect(toPortable(typed, 'C:\\My Site', path.win32)).toBe(portable);
    expect(toNative(portable, path.win32)).toBe(native);
  }
  for (const aboveEveryDrive of ['/', '/package.json', '/UNC/server']) {
    expect(toNative(aboveEveryDrive, path.win32)).toBe('');
  }
});

test('the tarball passes publint and attw, and has nothing to install or run @newest', async ({ project }) => {
  const tool = (name: string) => `"${path.join(ROOT, 'node_modules/.bin', name)}"`;
  await project.succeed(`${tool('publint')} --strict "${TARBALL}"`);
  await project.succeed(`${tool('attw')} "${TARBALL}"`);
  const manifest = JSON.parse(project.read('node_modules/backoffice-navigator/package.json'));
  expect([manifest.scripts, manifest.dependencies]).toEqual([undefined, undefined]);
  expect(await project.succeed('backoffice-nav --version')).toBe(`backoffice-nav ${manifest.version}\n`);
});

test('the zip runs under another backoffice path, with its sample config @newest', async ({ lab, page }) => {
  const files = unzipSync(fs.readFileSync(ZIP));
  for (const [file, bytes] of Object.entries(files))
    lab.plugins.write(file.replace('App_Plugins/', ''), Buffer.from(bytes));
  lab.base = '/admin/cms/';
  const origin = new URL(lab.url('', 'staging.test')).origin;
  const sample = lab.plugins.read('backoffice-navigator.sample.json')!.toString();
  lab.plugins.write('backoffice-navigator.json', sample.replace('https://staging.example.com', origin));

  await page.goto(lab.url('', 'staging.test'));
  await page.waitForFunction(() => window.backofficeNavigator);
  const result = await page.evaluate(() =>
    window.backofficeNavigator!.call('umbraco_navigate', { path: 'section/media' }),
  );
  expect(result).toMatchObject({ completed: true });
  expect(page.url()).toContain('/admin/cms/section/media');
});

test('a restored site and a .nupkg are read as the native command reads them @newest', async ({ project }) => {
  fs.cpSync(path.join(ROOT, 'tests/fixtures/site'), project.path('solution'), { recursive: true });
  for (const input of ['Site/Site.csproj', 'packages/acme.based/1.0.0/acme.based.1.0.0.nupkg']) {
    const line = `check solution/${input}`;
    const [npm, native] = await Promise.all([
      project.run(`backoffice-nav ${line}`),
      project.run(`"${NATIVE}" ${line}`),
    ]);
    expect(npm.stdout).toMatch(/Acme\.Based +works\n/);
    expect(npm).toEqual(native);
  }
});
