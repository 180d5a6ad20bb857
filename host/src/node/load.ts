import { LoadedBackoffice } from './backoffice.ts';
import { engine } from './engine.ts';
import type { Diagnostic } from './generated/types.ts';
import { toPortable } from './paths.ts';

export interface LoadOptions {
  /**
   * A version such as `17` or `'18.3.2'`, the folder of an `@umbraco-cms/backoffice` package, or `'none'`. The default
   * is the version that the input's `package.json` asks for, else the newest built in.
   */
  umbraco?: number | string;
  /** Searches folders only for files that match one of these globs. */
  include?: string[];
  /** Leaves what matches these globs out of the search. */
  exclude?: string[];
  /** Loads only the packages with these names or ids. */
  packages?: string[];
  /** The folder that relative paths, and the files in diagnostics, start from. The default is the current one. */
  cwd?: string;
}

/** Nothing could be loaded. */
export class LoadError extends Error {
  override readonly name = 'LoadError';
  /** Why, where the inputs are at fault. */
  readonly diagnostics: Diagnostic[];

  constructor(message: string, diagnostics: Diagnostic[]) {
    super(message);
    this.diagnostics = diagnostics;
  }
}

/** A Vite project as Vite has resolved it, in the engine's spelling of paths. See crates/extract/src/find/vite.rs. */
export interface ViteProject {
  root: string;
  public: string;
  output: string;
  entries: { source: string; built: string }[];
  aliases: { pattern: string; base: string; target: string }[];
  isForUmbraco: true;
}

/**
 * Reads packages without running them. An input is a folder, an `umbraco-package.json`, a script or a registry dump;
 * with none, core alone is loaded. A fault in one input is a diagnostic, and the rest still loads.
 */
export const load = (inputs: string | string[] = [], options: LoadOptions = {}): LoadedBackoffice =>
  loadProject([inputs].flat(), options);

export function loadProject(inputs: string[], options: LoadOptions, vite?: ViteProject): LoadedBackoffice {
  const { cwd = '.', include = [], exclude = [], packages = [] } = options;
  const source = options.umbraco?.toString();
  const umbraco =
    source === undefined || /^(\d+(\.\d+(\.\d+([-+][\w.+-]+)?)?)?|none)$/.test(source)
      ? source
      : toPortable(source, cwd);
  const paths = { cwd: toPortable(cwd), inputs: inputs.map((input) => toPortable(input, cwd)) };
  try {
    const request = JSON.stringify({ ...paths, umbraco, include, exclude, packages, vite });
    return new LoadedBackoffice(engine().Backoffice.load(request), inputs.length > 0);
  } catch (thrown) {
    if (typeof thrown !== 'string') throw thrown;
    const { message, diagnostics } = JSON.parse(thrown) as LoadError;
    throw new LoadError(message, diagnostics);
  }
}
