import { spawn } from 'node:child_process';
import fs from 'node:fs';
import { expect, NATIVE, test, type Project } from './project.ts';

const MENU = "export const menu = { type: 'menu', alias: 'Shop.Menu', name: 'Shop' };";
const itemIn = (menu: string, label = 'Orders') => `export const item = {
  type: 'menuItem',
  kind: 'link',
  alias: 'Shop.Orders',
  name: 'Orders',
  meta: {
    label: '${label}',
    menus: ['${menu}'],
    href: 'https://example.com/orders',
  },
};`;

/** Nothing but Vite can know this project's entry, aliases and built name: a plugin supplies them. */
function writeShop(project: Project, options = '') {
  const bundle = { type: 'bundle', alias: 'Shop.Bundle', name: 'Shop', js: '/App_Plugins/Shop/shop-es.js' };
  project.write({
    'client/package.json': { name: 'shop', type: 'module' },
    'client/src/main.ts': "export { menu } from '#menus/menu';\nexport { item } from '~/item';",
    'client/src/menus/menu.ts': MENU,
    'client/src/item.ts': itemIn('Umb.Menu.Content'),
    'site/App_Plugins/Shop/umbraco-package.json': { name: 'Shop', extensions: [bundle] },
    'client/vite.config.js': `import { backofficeNavigator } from 'backoffice-navigator/vite';
const layout = { name: 'layout', config: () => ({
  resolve: { alias: [{ find: '#menus', replacement: '/src/menus' }, { find: /^~\\/(.*)$/, replacement: import.meta.dirname + '/src/$1' }] },
  build: { outDir: '../site/App_Plugins/Shop/built', emptyOutDir: true, lib: { entry: 'src/main.ts', formats: ['es', 'cjs'], fileName: (format) => 'shop-' + format + '.js' } },
}) };
export default { plugins: [layout, backofficeNavigator(${options})] };`,
  });
}

test('a build writes the catalog, and a mistake fails it with its file and line @newest', async ({ project }) => {
  writeShop(project, "{ out: ['catalog.json', 'types/catalog.ts'] }");
  await project.succeed('vite build client');
  const catalog = project.read('client/catalog.json');
  expect(JSON.parse(catalog).landmarks.map(({ alias }) => alias)).toEqual(['Shop.Menu', 'Shop.Orders']);
  expect(project.read('client/types/catalog.ts')).toContain('"Shop.Orders"');

  project.write({ 'client/src/item.ts': itemIn('Umb.Menu.Contnet') });
  const failed = await project.run('vite build client');
  expect(failed.status).toBe(1);
  expect(failed.stderr).toContain('client/src/item.ts:8:');
  expect(failed.stderr).toContain('Umb.Menu.Content');
  expect(project.read('client/catalog.json')).toBe(catalog);

  project.write({ 'backoffice-navigator.json': { check: { ignore: [{ alias: 'Shop.*' }] } } });
  await project.succeed('vite build client');
});

test("the example's catalog is the command's @newest", async ({ project }) => {
  project.copyExample();
  project.edit('vite.config.ts', 'import', "import navigator from 'backoffice-navigator/vite';\nimport");
  project.edit('vite.config.ts', '  base:', '  plugins: [navigator()],\n  base:');
  // The second build finds the first one's output.
  await project.succeed('vite build && vite build');
  expect(project.read('backoffice-catalog.json')).toBe(await project.succeed(`"${NATIVE}" catalog . --format json`));
});

test('watch mode runs again for a source, a package file and a mended mistake @newest', async ({ project }) => {
  writeShop(project);
  const packageFile = 'site/App_Plugins/Shop/umbraco-package.json';
  const vite = spawn(process.execPath, ['node_modules/vite/bin/vite.js', 'build', 'client', '--watch'], {
    cwd: project.folder,
  });
  let output = '';
  for (const stream of [vite.stdout, vite.stderr]) stream.on('data', (text) => (output += text));
  const file = 'client/backoffice-catalog.json';
  const catalog = () => (fs.existsSync(project.path(file)) ? project.read(file) : output);
  // The watcher starts a moment after a build ends, so a change is made until it is seen.
  const change = (files: Record<string, string>, read: () => string) =>
    expect.poll(() => (project.write(files), read()), { intervals: [1000] });
  try {
    await expect.poll(catalog).toContain('"Orders"');
    await change({ 'client/src/item.ts': itemIn('Umb.Menu.Content', 'Sales') }, catalog).toContain('"Sales"');
    const sound = project.read(packageFile);
    await change({ [packageFile]: sound.replace('shop-es.js', 'gone.js') }, () => output).toContain('gone.js');
    const withMenu = sound.replace(
      '"extensions": [',
      '"extensions": [{ "type": "menu", "alias": "Shop.More", "name": "More" },',
    );
    await change({ [packageFile]: withMenu }, catalog).toContain('Shop.More');
  } finally {
    vite.kill();
  }
});
