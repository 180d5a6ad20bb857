import fs from 'node:fs';
import path from 'node:path';
import type { Plugin, ResolvedConfig, Rollup } from 'vite';
import type { LoadedBackoffice, CatalogFormat } from '../node/backoffice.ts';
import type { Diagnostic } from '../node/generated/types.ts';
import { LoadError, loadProject, type LoadOptions } from '../node/load.ts';
import { replace } from '../node/machine.ts';
import { defaultInputs, isInside, outputOf, projectOf } from './project.ts';

export interface PluginOptions extends Omit<LoadOptions, 'cwd'> {
  /**
   * The files to write the catalog to, from Vite's root. Each ends in `.json`, `.md` or `.ts`, which is its format.
   * The default is `backoffice-catalog.json`.
   */
  out?: string | string[];
  /** What to read, from Vite's root. The default is the project, with any package file beside its output. */
  inputs?: string[];
  /** Whether warnings fail the build too. */
  denyWarnings?: boolean;
}

const FORMATS: Partial<Record<string, CatalogFormat>> = { '.json': 'json', '.md': 'markdown', '.ts': 'ts' };
const SETTINGS_FILE = 'backoffice-navigator.json';

function formatOf(file: string): CatalogFormat {
  const format = FORMATS[path.extname(file)];
  if (!format) throw new Error(`backoffice-navigator: \`${file}\` in \`out\` must end in .json, .md or .ts`);
  return format;
}

function settingsAbove(folder: string): string[] {
  const [file, parent] = [path.join(folder, SETTINGS_FILE), path.dirname(folder)];
  return fs.existsSync(file) ? [file] : parent === folder ? [] : settingsAbove(parent);
}

/** Checks the package on every build, and writes its catalog when the build has succeeded. */
export function backofficeNavigator(options: PluginOptions = {}): Plugin {
  const targets = [options.out ?? 'backoffice-catalog.json'].flat().map((file) => ({ file, format: formatOf(file) }));
  let config: ResolvedConfig;
  let watched: string[] = [];
  let catalogs: { file: string; content: string }[] = [];

  /** Watching what the build writes would start it again without end. */
  function watch(context: Rollup.PluginContext, files: string[]): void {
    const { root, publicDir } = config;
    const isCopied = (file: string): boolean =>
      Boolean(publicDir) && fs.existsSync(path.join(publicDir, path.relative(outputOf(config), file)));
    const isWritten = (file: string): boolean =>
      targets.some((target) => path.resolve(root, target.file) === file) ||
      (isInside(outputOf(config), file) && (path.extname(file) !== '.json' || isCopied(file)));
    watched = [...files, ...settingsAbove(root)].filter((file) => !isWritten(file));
    watched.forEach((file) => context.addWatchFile(file));
  }

  /** An editor or an overlay can jump to `loc`. The stack would be only the plugin's own. */
  function fail(context: Rollup.PluginContext, message: string, first?: Diagnostic): never {
    const file = first?.file && path.resolve(first.file);
    const loc = file ? { file, line: first.line ?? 1, column: first.column ?? 1 } : undefined;
    return context.error(Object.assign(new Error(message), { stack: '', id: file, loc }));
  }

  function examine(context: Rollup.PluginContext, backoffice: LoadedBackoffice): void {
    watch(context, backoffice.files);
    const { diagnostics } = backoffice.check();
    const serious = diagnostics.filter(({ severity }) => severity !== 'note');
    const failure = serious.find(({ severity }) => severity === 'error' || options.denyWarnings);
    if (failure) fail(context, `\n${backoffice.formatCheck('text')}`, failure);
    if (serious.length > 0) context.warn(`\n${backoffice.formatCheck('text')}`);
    if (!backoffice.isComplete) return context.warn('The catalog is not written: a whole file could not be read.');
    catalogs = targets.map(({ file, format }) => ({
      file: path.resolve(config.root, file),
      content: backoffice.formatCatalog(format),
    }));
  }

  return {
    name: 'backoffice-navigator',
    apply: 'build',
    configResolved(resolved) {
      config = resolved;
    },
    buildStart() {
      catalogs = [];
      watched.forEach((file) => this.addWatchFile(file));
    },
    // Only now are the built names certain, which the package file's URLs refer to.
    generateBundle({ format, dir }, bundle) {
      // Umbraco loads nothing but ES modules.
      if (format !== 'es') return;
      const inputs = options.inputs?.map((input) => path.resolve(config.root, input)) ?? defaultInputs(config);
      let backoffice: LoadedBackoffice | undefined;
      try {
        const project = projectOf(config, bundle, dir ?? outputOf(config));
        backoffice = loadProject(inputs, { ...options, cwd: undefined }, project);
        examine(this, backoffice);
      } catch (error) {
        if (!(error instanceof LoadError)) throw error;
        watch(this, [...watched, ...error.diagnostics.flatMap(({ file }) => (file ? path.resolve(file) : []))]);
        fail(this, error.message, error.diagnostics[0]);
      } finally {
        backoffice?.dispose();
      }
    },
    writeBundle() {
      for (const { file, content } of catalogs.splice(0)) {
        // Git may have changed the line ends, and a file that is left alone wakes no watcher.
        const saved = fs.existsSync(file) ? fs.readFileSync(file, 'utf8').replaceAll('\r\n', '\n') : undefined;
        if (saved !== content) replace(file, content);
      }
    },
  };
}

export default backofficeNavigator;
