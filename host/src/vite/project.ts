// What Vite has resolved and built, as the reader wants it.
import fs from 'node:fs';
import path from 'node:path';
import type { Alias, ResolvedConfig, Rollup } from 'vite';
import type { ViteProject } from '../node/load.ts';
import { toPortable } from '../node/paths.ts';

const PACKAGE_FILE = 'umbraco-package.json';
const SCRIPT = /\.[cm]?[jt]sx?$/;
/** A literal start, then perhaps the end or a group for the rest: `/^@\//`, `/^~lib$/` or `/^@\/(.*)$/`. */
const SIMPLE_PATTERN = /^\^?((?:\\\W|[\w@~#:-])+)(?:(\$)|(\(\.[*+]\))\$?)?$/;

export function isInside(folder: string, file: string): boolean {
  const way = path.relative(folder, file);
  return !path.isAbsolute(way) && way.split(path.sep)[0] !== '..';
}

export const outputOf = (config: ResolvedConfig): string => path.resolve(config.root, config.build.outDir);

/** Pairs of a specifier and its replacement, with `*` for what varies. An import that needs more is reported. */
function patternsOf({ find, replacement }: Alias): [string, string][] {
  if (typeof find === 'string') {
    const prefix: [string, string] = find.endsWith('/')
      ? [`${find}*`, `${replacement}*`]
      : [`${find}/*`, `${replacement}/*`];
    return [[find, replacement], prefix];
  }
  const [, escaped, end, group] = SIMPLE_PATTERN.exec(find.source) ?? [];
  const start = escaped?.replace(/\\(.)/g, '$1');
  if (!start) return [];
  return [end ? [start, replacement] : [`${start}*`, group ? replacement.replace('$1', '*') : `${replacement}*`]];
}

export function projectOf(config: ResolvedConfig, bundle: Rollup.OutputBundle, output: string): ViteProject {
  const root = toPortable(config.root);
  const entries = Object.values(bundle).flatMap((chunk) =>
    chunk.type === 'chunk' && chunk.isEntry && isScript(chunk.facadeModuleId)
      ? [{ source: toPortable(chunk.facadeModuleId), built: chunk.fileName }]
      : [],
  );
  const aliases = config.resolve.alias.flatMap(patternsOf).flatMap(([pattern, replacement]) => {
    // To Vite, `/src` may be in the project's root.
    const places = [replacement, ...(replacement.startsWith('/') ? [`.${replacement}`] : [])];
    return places.map((place) => ({ pattern, base: root, target: toPortable(place, config.root) }));
  });
  const published = toPortable(config.publicDir || 'public', config.root);
  return { root, public: published, output: toPortable(output), entries, aliases, isForUmbraco: true };
}

const isScript = (id: string | null): id is string => id !== null && path.isAbsolute(id) && SCRIPT.test(id);

/** The project, and a package file that lies with its output elsewhere, as one under a site's `wwwroot` does. */
export function defaultInputs(config: ResolvedConfig): string[] {
  const beside = path.dirname(config.configFile ?? config.root);
  const project = config.configFile && isInside(beside, config.root) ? beside : config.root;
  const output = outputOf(config);
  const folders = [config.publicDir, project, output, path.dirname(output)].filter(Boolean);
  const packageFile = folders.map((folder) => path.join(folder, PACKAGE_FILE)).find((file) => fs.existsSync(file));
  return packageFile && !isInside(project, packageFile) ? [project, packageFile] : [project];
}
