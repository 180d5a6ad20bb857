// What `natives.rs` gives the scripts in this folder.

export type Callback<Result = unknown> = (...values: unknown[]) => Result;
export type Members = Record<string, unknown>;

export interface Native {
  /** `new URL(relative, base).href`. */
  address(relative: unknown, base: unknown): string;
  apply(callee: Callback, self: unknown, values: unknown[]): unknown;
  create(prototype: unknown): Members;
  define<T>(object: T, key: string, descriptor: unknown): T;
  describe(object: unknown, key: string): unknown;
  dropPrototype<T>(object: T): T;
  encodeComponent(text: string): string;
  /** Throws, as the language does for this reason. */
  fail(reason: string): never;
  /** Pushes an array's items, or anything else as it is. */
  flatten(array: unknown[], item: unknown): void;
  floor(value: unknown): number;
  /** The keys that `import.meta.glob` gives in the file at `address`, each with its file's address. */
  glob(patterns: string[], address: string): [string, string][];
  /** An unknown number. A write to its members goes to `target`. */
  handle(target: unknown): number;
  hasOwn(object: unknown, key: string, mustBeEnumerable?: boolean): boolean;
  /** A property name that is equal for the values that a `Map` takes as equal. */
  identity(value: unknown): string;
  isArray(value: unknown): boolean;
  // Each of these is false for an unknown value.
  isKnown(value: unknown): boolean;
  isKnownArray(value: unknown): value is unknown[];
  isNothing(value: unknown): boolean;
  isPlain(value: unknown): boolean;
  isPrimitive(value: unknown): boolean;
  isRejected(promise: unknown): boolean;
  isUncallable(value: unknown): boolean;
  join(array: unknown[], separator: string): string;
  keys(object: unknown): string[];
  /** The first registered kind with this `matchKind`. */
  kindNamed(name: unknown): { manifest?: Members } | undefined;
  /** Calls a function that is sure to be called, at a time that is not known. */
  later(callee: Callback, values: unknown[]): void;
  /** What a script's own spread gives. In these scripts, a spread or a loop gives a gap for what may be a hole. */
  list(items: unknown): unknown[];
  /** Imports a file at once. */
  load(address: string): Members;
  lock<T>(object: T, isFixed: boolean, isReadOnly: boolean): T;
  names(object: unknown): string[];
  /** Whether, in this release of Umbraco, a pattern that is used as a base brings its own base along. */
  nestsPathPatterns(): boolean;
  parse(json: string): unknown;
  prototypeOf(object: unknown): unknown;
  push(array: unknown[], items: unknown[]): number;
  regExp(source: string, flags: string): unknown;
  sorted(array: unknown[], compare: Callback): unknown[];
  splice(array: unknown[], start: number, count: number, items: unknown[]): unknown[];
  stringify(value: unknown, indent: unknown): string;
  tag(value: unknown): string;
  truncate(value: unknown): number;
  /** The result of something that is not modelled, and that may change or call what it is `given`. */
  unknown(what: string, given?: unknown): never;
}
