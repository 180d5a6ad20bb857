// Bundles the browser host around the engine that `cargo xtask dist` has built.
import fs from 'node:fs';
import path from 'node:path';
import * as esbuild from 'esbuild';
import { hostPlugins, inHost } from './build-support.ts';
import { version } from './package.json';

const DROP_IN = 'App_Plugins/BackofficeNavigator';

const outdir = inHost('dist', DROP_IN);
fs.rmSync(inHost('dist'), { recursive: true, force: true });
const { metafile } = await esbuild.build({
  entryPoints: [inHost('src/browser/entry.ts')],
  outdir,
  // Umbraco 17.1 busts no cache, and later releases skip a URL that has a query. A new name works on all.
  entryNames: '[name]-[hash]',
  metafile: true,
  bundle: true,
  splitting: true,
  format: 'esm',
  target: 'es2022',
  minify: true,
  external: ['@umbraco-cms/backoffice/*'],
  plugins: hostPlugins,
});

const entry = Object.keys(metafile.outputs)
  .map((file) => path.basename(file))
  .find((file) => file.startsWith('entry-'));
// For a script or a manifest of a site's own that loads the host by a name that stays.
fs.writeFileSync(path.join(outdir, 'entry.js'), `export * from './${entry}';\n`);

const entryPoint = {
  type: 'backofficeEntryPoint',
  alias: 'BackofficeNavigator.EntryPoint',
  name: 'Backoffice Navigator',
};
const extensions = [{ ...entryPoint, js: `/${DROP_IN}/${entry}` }];
const manifest = { id: 'BackofficeNavigator', name: 'Backoffice Navigator', version, extensions };
fs.writeFileSync(path.join(outdir, 'umbraco-package.json'), `${JSON.stringify(manifest, null, 2)}\n`);

fs.rmSync(inHost('../dist', DROP_IN), { recursive: true, force: true });
fs.cpSync(outdir, inHost('../dist', DROP_IN), { recursive: true });
