import type * as types from './generated/types.ts';
import { toNative } from './paths.ts';
import type { Loaded } from './engine.ts';
import type { CheckSettings, Known } from './settings.ts';

export interface CoverageOptions {
  /** Whether to list core's too. */
  all?: boolean;
}

export interface VisibilityOptions {
  /** Whether to list what is hidden too. */
  hidden?: boolean;
}

export type CatalogFormat = 'text' | 'json' | 'markdown' | 'mcp' | 'ts';
export type CheckFormat = 'text' | 'json' | 'github' | 'sarif';

export interface CheckReport {
  diagnostics: types.Diagnostic[];
  /** For a .NET site or a NuGet package: how each package fares. */
  packages?: types.PackageOutcome[];
}

type Settings<Rule extends string, Level extends string> = CheckSettings<
  Known<Rule, types.RuleName>,
  Known<Level, types.RuleLevel>
>;

type Summary = Pick<LoadedBackoffice, 'diagnostics' | 'isComplete' | 'umbraco' | 'packages' | 'files'>;

const json = (value: unknown): string => JSON.stringify(value);
const parse = <Answer>(answer: string): Answer => JSON.parse(answer) as Answer;

/** Core and the inputs, loaded and ready to ask. Every answer is plain data, the same as the command's JSON. */
export class LoadedBackoffice {
  /** What could not be read, and what Umbraco would drop. */
  readonly diagnostics: types.Diagnostic[];
  /** False when a whole file could not be read, so that manifests may be missing from every answer. */
  readonly isComplete: boolean;
  /** Which Umbraco was used, in words. */
  readonly umbraco: string;
  /** The names of the inputs' packages, in loading order. */
  readonly packages: string[];
  /** The absolute path of every file that was read. */
  readonly files: string[];

  readonly #loaded: Loaded;
  readonly #hasInputs: boolean;

  /** @internal */
  constructor(loaded: Loaded, hasInputs: boolean) {
    const summary = parse<Summary>(loaded.summary());
    this.diagnostics = summary.diagnostics;
    this.isComplete = summary.isComplete;
    this.umbraco = summary.umbraco;
    this.packages = summary.packages;
    this.files = summary.files.map((file) => toNative(file));
    this.#loaded = loaded;
    this.#hasInputs = hasInputs;
  }

  /** What is left registered. It is a registry dump, and so a valid input. */
  manifests({ all = false }: CoverageOptions = {}): types.Manifests {
    return parse(this.#loaded.manifests(all));
  }

  /** The tools, landmarks, controls and URL patterns that the inputs add. With no input, core's. */
  catalog(options?: CoverageOptions): types.Catalog {
    return parse(this.formatCatalog('json', options));
  }

  /** The catalog as the command writes it. */
  formatCatalog(format: CatalogFormat, { all = !this.#hasInputs }: CoverageOptions = {}): string {
    return this.#loaded.catalog(all, format);
  }

  /** Where the context's user can go. */
  landmarks(context: types.Context = {}, { hidden = false }: VisibilityOptions = {}): types.Landmarks {
    return parse(this.#loaded.landmarks(json(context), hidden));
  }

  /** What the context's user can do with its entity, workspace and collection. */
  controls(context: types.Context = {}, { hidden = false }: VisibilityOptions = {}): types.Controls {
    return parse(this.#loaded.controls(json(context), hidden));
  }

  /** The landmarks of several contexts, side by side. */
  landmarksMatrix(contexts: types.Context[], { hidden = false }: VisibilityOptions = {}): types.Matrix {
    return parse(this.#loaded.landmarksMatrix(contexts.map(json), hidden));
  }

  /** The controls of several contexts, side by side. */
  controlsMatrix(contexts: types.Context[], { hidden = false }: VisibilityOptions = {}): types.Matrix {
    return parse(this.#loaded.controlsMatrix(contexts.map(json), hidden));
  }

  /** Why an extension shows or does not: at the place that the context names, or else at its own. */
  explain(alias: string, context: types.Context = {}): types.Explanation {
    return parse(this.#loaded.explain(String(alias), json(context)));
  }

  /** The href of a workspace, relative to the backoffice's base. */
  url(destination: types.Destination): string {
    return this.#loaded.url(json(destination ?? null));
  }

  /** What a URL, path or href points at. */
  locate(url: string | URL): types.Location {
    return parse(this.#loaded.locate(String(url)));
  }

  /**
   * Finds what the inputs get wrong. `settings` is the content of a `backoffice-navigator.json`; the default is the
   * nearest such file in or above the first input.
   */
  check<Rule extends string, Level extends string>(settings?: Settings<Rule, Level>): CheckReport {
    return parse(this.formatCheck('json', settings));
  }

  /** The findings as the command writes them. */
  formatCheck<Rule extends string, Level extends string>(
    format: CheckFormat,
    settings?: Settings<Rule, Level>,
  ): string {
    return this.#loaded.check(settings && json(settings), format);
  }

  /** The map as one HTML page, with each context's verdicts. `settings` is as for `check`. */
  map<Rule extends string, Level extends string>(
    contexts: types.Context[] = [],
    settings?: Settings<Rule, Level>,
  ): string {
    return this.#loaded.map(contexts.map(json), settings && json(settings));
  }

  /** A Mermaid graph of all that is within `depth` links of an alias. With no alias, of the packages' extensions. */
  mermaid(around?: string, { depth = 1 }: { depth?: number } = {}): string {
    return this.#loaded.mermaid(around, depth);
  }

  /** @internal */
  static loadedBy(backoffice: LoadedBackoffice): Loaded {
    return backoffice.#loaded;
  }

  /** Frees its memory now, which otherwise waits for the garbage collector. It answers nothing afterwards. */
  dispose(): void {
    this.#loaded.free();
  }
}
