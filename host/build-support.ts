// What both builds need.
import fs from 'node:fs';
import path from 'node:path';
import { gzipAsync } from '@gfx/zopfli';
import { Ajv } from 'ajv8';
import standalone from 'ajv8/dist/standalone/index.js';
import type * as esbuild from 'esbuild';
import configSchema from './backoffice-navigator.schema.json';

export const inHost = (...parts: string[]): string => path.join(import.meta.dirname, ...parts);
const ENGINE = inHost('../target/engine');

/**
 * Umbraco serves no `.wasm` from App_Plugins, so the engine travels inside a script. It is compressed before it is
 * encoded, which keeps it small even where the server compresses nothing.
 */
const enginePlugin: esbuild.Plugin = {
  name: 'engine',
  setup(build) {
    build.onResolve({ filter: /^engine:binding$/ }, () => ({ path: path.join(ENGINE, 'engine.js') }));
    build.onResolve({ filter: /^engine:packed$/ }, () => ({ path: 'engine', namespace: 'packed' }));
    build.onLoad({ filter: /./, namespace: 'packed' }, async () => ({
      contents: await gzipAsync(fs.readFileSync(path.join(ENGINE, 'engine.wasm')), {
        numiterations: 8,
        blocksplittingmax: 0,
      }),
      loader: 'base64',
    }));
  },
};

/** The host checks its config before it knows whether to fetch the engine, so that check is compiled from the schema. */
const configCheckPlugin: esbuild.Plugin = {
  name: 'config-check',
  setup(build) {
    build.onResolve({ filter: /^config:check$/ }, () => ({ path: 'check', namespace: 'config' }));
    build.onLoad({ filter: /./, namespace: 'config' }, () => {
      const ajv = new Ajv({ code: { source: true, esm: true }, verbose: true });
      // The check carries its schema, whose descriptions are for editors.
      const bare = JSON.stringify(configSchema.properties.enable, (key, value: unknown) =>
        key === 'description' ? undefined : value,
      );
      const check = ajv.compile({ type: 'object', properties: { enable: JSON.parse(bare) as object } });
      return { contents: standalone(ajv, check), resolveDir: inHost() };
    });
  },
};

export const hostPlugins: esbuild.Plugin[] = [enginePlugin, configCheckPlugin];
