// What both builds need.
import assert from 'node:assert';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import type * as esbuild from 'esbuild';
import { compress } from 'lzma1';
import { unpack } from './src/browser/lzma.ts';

export const inHost = (...parts: string[]): string => path.join(import.meta.dirname, ...parts);
const ENGINE = inHost('../target/engine');

/** Packing is slow, so each engine is packed once. */
function pack(wasm: Buffer): Uint8Array {
  const saved = path.join(ENGINE, `${createHash('sha1').update(wasm).digest('hex')}.lzma`);
  if (!fs.existsSync(saved)) fs.writeFileSync(saved, compress(wasm, 9));
  const packed = fs.readFileSync(saved);
  assert(wasm.equals(unpack(packed)), 'the browser would not unpack the engine that was packed');
  return packed;
}

/**
 * Umbraco serves no `.wasm` from App_Plugins, so the engine travels inside a script. It is compressed before it is
 * encoded, which keeps it small even where the server compresses nothing.
 */
export const enginePlugin: esbuild.Plugin = {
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
