// Bundles the browser host around the engine that `cargo xtask dist` has built.
import assert from 'node:assert';
import fs from 'node:fs';
import path from 'node:path';
import * as esbuild from 'esbuild';
import { compress } from 'lzma1';
import { version } from './package.json';
import { unpack } from './src/browser/lzma.ts';

const inHost = (...parts: string[]): string => path.join(import.meta.dirname, ...parts);
const ENGINE = inHost('../target/engine');
const DROP_IN = 'App_Plugins/BackofficeNavigator';

function pack(wasm: Buffer): Uint8Array {
  const packed = compress(wasm, 9);
  assert(wasm.equals(unpack(packed)), 'the browser would not unpack the engine that was packed');
  return packed;
}

/**
 * Umbraco serves no `.wasm` from App_Plugins, so the engine travels inside a script. It is compressed before it is
 * encoded, which keeps it small even where the server compresses nothing.
 */
const engine: esbuild.Plugin = {
  name: 'engine',
  setup(build) {
    build.onResolve({ filter: /^engine:binding$/ }, () => ({ path: path.join(ENGINE, 'engine.js') }));
    build.onResolve({ filter: /^engine:packed$/ }, () => ({ path: 'engine', namespace: 'packed' }));
    build.onLoad({ filter: /./, namespace: 'packed' }, () => ({
      contents: pack(fs.readFileSync(path.join(ENGINE, 'engine.wasm'))),
      loader: 'base64',
    }));
  },
};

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
  plugins: [engine],
});

const entryPoint = {
  type: 'backofficeEntryPoint',
  alias: 'BackofficeNavigator.EntryPoint',
  name: 'Backoffice Navigator',
};
const extensions = [{ ...entryPoint, js: `/${DROP_IN}/entry.js?v=${version}` }];
const manifest = { id: 'BackofficeNavigator', name: 'Backoffice Navigator', version, extensions };
fs.writeFileSync(path.join(outdir, 'umbraco-package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
fs.copyFileSync(inHost('src/toolset.ts'), inHost('dist/toolset.d.ts'));

fs.rmSync(inHost('../dist', DROP_IN), { recursive: true, force: true });
fs.cpSync(outdir, inHost('../dist', DROP_IN), { recursive: true });
