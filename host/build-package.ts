// Fills host/dist with the rest of the npm package, gathers that in target/npm, and zips the drop-in folder that build.ts has made.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import * as esbuild from 'esbuild';
import { zipSync } from 'fflate';
import { copyDocs } from './build-docs.ts';
import { hostPlugins, inHost } from './build-support.ts';
import { version } from './package.json';

const BINDING = inHost('../target/node-engine');
const ENTRIES = ['node/index', 'vite/index', 'playwright/index', 'toolset'];

async function bundleForNode(format: 'esm' | 'cjs', entries: string[]): Promise<void> {
  await esbuild.build({
    entryPoints: entries.map((entry) => inHost('src', entry)),
    outbase: inHost('src'),
    outdir: inHost('dist', format),
    bundle: true,
    format,
    platform: 'node',
    target: 'node20',
    external: ['@playwright/test', './mcp.js'],
    alias: { 'navigator:binding': path.join(BINDING, 'engine.js'), 'navigator:machine': inHost('src/node/machine.ts') },
    ...(format === 'cjs' && {
      define: { 'import.meta.url': 'moduleUrl' },
      banner: { js: `'use strict';\nconst moduleUrl = require('node:url').pathToFileURL(__filename);` },
    }),
  });
}

/** The package has no dependencies, so the MCP SDK is bundled, and the licences of what it brings go beside it. */
async function bundleMcp(): Promise<void> {
  const outfile = inHost('dist/esm/node/mcp.js');
  const { metafile } = await esbuild.build({
    entryPoints: [inHost('src/node/mcp.ts')],
    outfile,
    bundle: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    minify: true,
    metafile: true,
  });
  const folders = Object.keys(metafile.inputs).flatMap((file) => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []);
  const notices = [...new Set(folders)].sort().map((folder) => {
    const licence = fs.readdirSync(folder).find((file) => /^licen[cs]e/i.test(file)) ?? 'LICENSE';
    return `# ${folder.split('node_modules/').at(-1)}\n\n${fs.readFileSync(path.join(folder, licence), 'utf8')}`;
  });
  fs.writeFileSync(`${outfile}.LICENSES.txt`, notices.join('\n'));
}

/** One script for Playwright to inject, of a folder's `boot.ts` and `start.ts`. See src/playwright/page/late.ts. */
async function bundleInjected(folder: string, file: string): Promise<void> {
  const bundle = (entry: string, format: esbuild.Format) =>
    esbuild.build({
      entryPoints: [inHost(folder, entry)],
      bundle: true,
      format,
      target: 'es2022',
      minify: true,
      write: false,
      metafile: true,
      external: ['@umbraco-cms/backoffice/*'],
      plugins: hostPlugins,
    });
  const [start, boot] = await Promise.all([bundle('start.ts', 'cjs'), bundle('boot.ts', 'iife')]);
  const externals = new Set(Object.values(start.metafile.outputs).flatMap(({ imports }) => imports.map((x) => x.path)));
  const script = [
    `const externals = ${JSON.stringify([...externals])};`,
    `function defineLate(require, module) {\n${start.outputFiles[0].text}}`,
    boot.outputFiles[0].text,
  ];
  fs.writeFileSync(inHost('dist', file), script.join('\n'));
}

/** Each module format needs declarations of its own. Only those that an entry leads to are kept. */
function declareTypes(): void {
  const all = inHost('../target/declarations');
  const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  execFileSync(process.execPath, [tsc, '--project', inHost('tsconfig.package.json')], { stdio: 'inherit' });
  const wanted = new Set(ENTRIES.map((entry) => path.normalize(`${entry}.d.ts`)));
  for (const file of wanted) {
    const text = fs.readFileSync(path.join(all, file), 'utf8').replace(/(from '\.[^']*)\.ts'/g, "$1.js'");
    for (const [, other] of text.matchAll(/from '(\.[^']*)\.js'/g)) wanted.add(path.join(file, '..', `${other}.d.ts`));
    for (const format of ['esm', 'cjs']) {
      fs.mkdirSync(path.dirname(inHost('dist', format, file)), { recursive: true });
      fs.writeFileSync(inHost('dist', format, file), text);
    }
  }
}

/** The sample has another name than the config, so that unpacking an upgrade keeps the site's own. */
function zipDropIn(): void {
  const folder = 'App_Plugins/BackofficeNavigator';
  const files = fs.readdirSync(inHost('dist', folder)).sort();
  const entries = {
    ...Object.fromEntries(files.map((file) => [`${folder}/${file}`, fs.readFileSync(inHost('dist', folder, file))])),
    [`${folder}/LICENSE`]: fs.readFileSync(inHost('../LICENSE')),
    'App_Plugins/backoffice-navigator.sample.json': fs.readFileSync(inHost('backoffice-navigator.sample.json')),
  };
  const zip = zipSync(entries, { level: 9, mtime: new Date(2000, 0, 1) });
  fs.writeFileSync(inHost(`../dist/backoffice-navigator-${version}.zip`), zip);
}

function gatherPackage(): void {
  const folder = inHost('../target/npm');
  fs.rmSync(folder, { recursive: true, force: true });
  for (const part of ['dist', 'package.json', '../LICENSE'])
    fs.cpSync(inHost(part), path.join(folder, path.basename(part)), { recursive: true });
  copyDocs(folder);
}

const libraries = ENTRIES.map((entry) => `${entry}.ts`);
await Promise.all([
  bundleForNode('esm', [...libraries, 'node/command.ts']),
  bundleForNode('cjs', libraries),
  bundleMcp(),
  bundleInjected('src/playwright/page', 'injected.js'),
  bundleInjected('src/smoke/page', 'smoke.js'),
]);
declareTypes();
fs.writeFileSync(inHost('dist/cjs/package.json'), '{ "type": "commonjs" }\n');
fs.copyFileSync(path.join(BINDING, 'engine_bg.wasm'), inHost('dist/engine.wasm'));
fs.copyFileSync(inHost('backoffice-navigator.schema.json'), inHost('dist/schema.json'));
gatherPackage();
zipDropIn();
