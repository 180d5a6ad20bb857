// Written by `cargo xtask dist` from the Rust types.

export class Backoffice {
  private constructor();
  free(): void;
  [Symbol.dispose](): void;
  catalog(all: boolean, format: string): string;
  check(settings: string | null | undefined, format: string): string;
  controlsMatrix(each: string[], with_hidden: boolean): string;
  controls(facts: string, with_hidden: boolean): string;
  explain(alias: string, facts: string): string;
  landmarksMatrix(each: string[], with_hidden: boolean): string;
  landmarks(facts: string, with_hidden: boolean): string;
  /**
   * A refusal is thrown as the JSON of `{message, diagnostics}`.
   */
  static load(request: string): Backoffice;
  locate(url: string): string;
  manifests(all: boolean): string;
  map(viewers: string[], settings?: string | null): string;
  mermaid(around: string | null | undefined, depth: number): string;
  summary(): string;
  url(destination: string): string;
}

export class McpServer {
  private constructor();
  free(): void;
  [Symbol.dispose](): void;
  call(name: string, input: string): string;
  listing(): string;
  /**
   * The server that `run` was asked to start, if it was.
   */
  static waiting(): McpServer | undefined;
}

export class Side {
  private constructor();
  free(): void;
  [Symbol.dispose](): void;
  static loaded(backoffice: Backoffice): Side;
  static saved(catalog: string): Side;
}

export class Smoke {
  free(): void;
  [Symbol.dispose](): void;
  driving(): string;
  finish(): number;
  formatted(): string;
  static mayShowProblem(outcome: string): boolean;
  static mustBlock(method: string, path: string): boolean;
  /**
   * Takes the arguments after `smoke`.
   */
  constructor(words: string[]);
  nextOrder(): string;
  record(outcome: string): void;
  report(): string;
}

export function diff(before: Side, after: Side, viewers: string[], all: boolean, format: string): string;

/**
 * Without this, a panic would show only as `unreachable`.
 */
export function report_panics(): void;

/**
 * Runs the command, and gives its exit status.
 */
export function run(words: string[]): number;

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {}

export type SyncInitInput = BufferSource | WebAssembly.Module;

/**
 * Instantiates the given `module`, which can either be bytes or
 * a precompiled `WebAssembly.Module`.
 *
 * @param {{ module: SyncInitInput }} module - Passing `SyncInitInput` directly is deprecated.
 *
 * @returns {InitOutput}
 */
export function initSync(module: { module: SyncInitInput } | SyncInitInput): InitOutput;

/**
 * If `module_or_path` is {RequestInfo} or {URL}, makes a request and
 * for everything else, calls `WebAssembly.instantiate` directly.
 *
 * @param {{ module_or_path: InitInput | Promise<InitInput> }} module_or_path - Passing `InitInput` directly is deprecated.
 *
 * @returns {Promise<InitOutput>}
 */
export default function __wbg_init(
  module_or_path: { module_or_path: InitInput | Promise<InitInput> } | InitInput | Promise<InitInput>,
): Promise<InitOutput>;
