import fs from 'node:fs';
import path from 'node:path';
import type { PackageManifest } from './api/route.ts';

/** The file types that Umbraco serves from a site's App_Plugins folder: neither .wasm nor .mjs. */
export const SERVED_FILE_TYPES = /\.(html|css|js|jpe?g|gif|png|svg|eot|ttf|woff2?|xml|json|config|lic|map)$/;

/** A site's App_Plugins folder, in memory. */
export class AppPlugins {
  readonly #files = new Map<string, string | Buffer>();

  /** Writes one file, such as `Acme/umbraco-package.json`. Anything but text or bytes is written as JSON. */
  write(file: string, content: string | Buffer | object): void {
    this.#files.set(file, typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content));
  }

  /** Drops a folder in, under its own name. */
  copy(folder: string): void {
    for (const file of fs.readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
      const source = path.join(folder, file);
      if (fs.statSync(source).isFile())
        this.write([path.basename(folder), ...file.split(path.sep)].join('/'), fs.readFileSync(source));
    }
  }

  /** Adds a package of one script, which Umbraco loads as a bundle: what it exports is registered. */
  addBundle(name: string, script: string): void {
    const js = `/App_Plugins/${name}/bundle.js`;
    this.write(`${name}/bundle.js`, script);
    this.write(`${name}/umbraco-package.json`, {
      name,
      extensions: [{ type: 'bundle', alias: `${name}.Bundle`, name, js }],
    });
  }

  read(file: string): string | Buffer | undefined {
    return SERVED_FILE_TYPES.test(file) ? this.#files.get(file) : undefined;
  }

  get packages(): PackageManifest[] {
    const manifests = [...this.#files].filter(([file]) => /^[^/]+\/umbraco-package\.json$/.test(file));
    return manifests.map(([, content]) => JSON.parse(content.toString()) as PackageManifest);
  }
}
