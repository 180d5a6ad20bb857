// Bundles the browser host around the engine that `cargo xtask dist` has built.
import fs from 'node:fs';
import path from 'node:path';
import * as esbuild from 'esbuild';
import { hostPlugins, inHost } from './build-support.ts';
import { version } from './package.json';

const DROP_IN = 'App_Plugins/BackofficeNavigator';

const outdir = inHost('dist', DROP_IN);
fs.rmSync(inHost('dist'), { recursive: true, force: true });
await esbuild.build({
  entryPoints: [inHost('src/browser/entry.ts')],
  outdir,
  bundle: true,
  splitting: true,
  format: 'esm',
  target: 'es2022',
  minify: true,
  external: ['@umbraco-cms/backoffice/*'],
  plugins: hostPlugins,
});

const entryPoint = {
  type: 'backofficeEntryPoint',
  alias: 'BackofficeNavigator.EntryPoint',
  name: 'Backoffice Navigator',
};
const extensions = [{ ...entryPoint, js: `/${DROP_IN}/entry.js?v=${version}` }];
const manifest = { id: 'BackofficeNavigator', name: 'Backoffice Navigator', version, extensions };
fs.writeFileSync(path.join(outdir, 'umbraco-package.json'), `${JSON.stringify(manifest, null, 2)}\n`);

fs.rmSync(inHost('../dist', DROP_IN), { recursive: true, force: true });
fs.cpSync(outdir, inHost('../dist', DROP_IN), { recursive: true });
