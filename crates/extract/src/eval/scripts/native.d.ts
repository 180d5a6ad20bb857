// What `natives.rs` gives the scripts in this folder.

export type Callback<Result = unknown> = (...values: unknown[]) => Result;
export type Members = Record<string, unknown>;
export type Descriptor = { get?: Callback; value?: unknown; enumerable?: boolean };

export interface Native {
  apply(callee: Callback, self: unknown, values: unknown[]): unknown;
  define(object: Members, key: string, value: unknown, isGetter: boolean, isEnumerable: boolean): void;
  encodeComponent(text: string): string;
  /** Pushes an array's items, or anything else as it is. */
  flatten(array: unknown[], item: unknown): void;
  hasOwn(object: unknown, key: string): boolean;
  /** A property name that is equal for the values that a `Map` takes as equal. */
  identity(value: unknown): string;
  isArray(value: unknown): boolean;
  isKnown(value: unknown): boolean;
  isKnownArray(value: unknown): value is unknown[];
  isPlain(value: unknown): boolean;
  join(array: unknown[], separator: string): string;
  keys(object: unknown): string[];
  /** Calls a function that is sure to be called, at a time that is not known. */
  later(callee: Callback, unknown: unknown): unknown;
  /** Whether, in this release of Umbraco, a pattern that is used as a base brings its own base along. */
  nestsPathPatterns(): boolean;
  parse(json: string): unknown;
  push(array: unknown[], items: unknown[]): number;
  regExp(source: string, flags: string): unknown;
  splice(array: unknown[], start: number, count: number, items: unknown[]): unknown[];
  stringify(value: unknown): string;
  unknown(what: string): unknown;
}
