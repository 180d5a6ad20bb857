// Gets core's manifests the other way: by importing them under Node, with happy-dom for a browser. Prints their count.
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { GlobalRegistrator } from '@happy-dom/global-registrator';

const app = pathToFileURL(`${process.argv[2]}/dist-cms/apps/app/app.element.js`);
const list = readFileSync(app, 'utf8').match(/const CORE_PACKAGES = \[[^\]]*/)[0];
const packages = [...list.matchAll(/'(.+)'/g)].map(([, path]) => new URL(path, app).href);
const core = new URL('../../packages/core/manifests.js', app).href;

GlobalRegistrator.register({ url: 'http://localhost/' });
const manifests = [...(await import(core)).manifests];
for (const url of packages) manifests.push(...(await import(url)).extensions);
for (const { type, js } of manifests) {
  if (type === 'bundle') manifests.push(...Object.values(typeof js === 'function' ? await js() : js).flat());
}
console.log(manifests.length);
process.exit();
