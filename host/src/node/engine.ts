import fs from 'node:fs';
import * as binding from 'navigator:binding';

export type Loaded = binding.Backoffice;

let isStarted = false;

/** The engine, which starts on first use. Every bundle lies two folders below it. */
export function engine(): typeof binding {
  if (!isStarted) binding.initSync({ module: fs.readFileSync(new URL('../../engine.wasm', import.meta.url)) });
  isStarted = true;
  return binding;
}
