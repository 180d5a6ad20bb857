// The part of JavaScript's standard library that the evaluator knows. It is interpreted like any script, so unknown
// values pass through it by the same rules. What is here is exact, and whatever is missing is unknown.

import type { Native } from './native.d.ts';

export { URL } from './addresses.ts';
export { Array } from './arrays.ts';
export { Map, Set, WeakMap, WeakSet } from './collections.ts';
export { Object, structuredClone } from './objects.ts';
export { Promise, clearTimeout, queueMicrotask, requestAnimationFrame, setTimeout } from './promises.ts';

declare const native: Native;

/** `isBetter` need not tell the two zeros apart. */
function best(all: unknown[], worst: number, isBetter: (a: number, b: number) => boolean) {
  let result = worst;
  for (const value of all) {
    const x = +value;
    if (x !== x || isBetter(x, result) || (x === result && isBetter(1 / x, 1 / result))) result = x;
  }
  return result;
}

export const Math = {
  PI: 3.141592653589793,
  max: (...all: unknown[]) => best(all, -Infinity, (a, b) => a > b),
  min: (...all: unknown[]) => best(all, Infinity, (a, b) => a < b),
  abs: (x: number) => ((x = +x) <= 0 ? 0 - x : x),
  trunc: (x: number) => native.truncate(x),
  floor: (x: number) => native.floor(x),
  ceil: (x: number) => -native.floor(-x),
  round: (x: number) => ((x = +x) - native.floor(x) >= 0.5 ? -native.floor(-x) : native.floor(x)),
  pow: (x: number, y: number) => x ** y,
};

export const JSON = {
  parse: (text: string, revive?: unknown) =>
    native.isPrimitive(revive) ? native.parse(text) : native.unknown('`JSON.parse` with a reviver', revive),
  stringify: (value: unknown, replace?: unknown, indent?: unknown) =>
    native.isPrimitive(replace)
      ? native.stringify(value, indent)
      : native.unknown('`JSON.stringify` with a replacer', replace),
};

export const Symbol = () => native.unknown('a symbol');
Symbol.toStringTag = '\0\0toStringTag';

export const String = (...values: unknown[]) => (values.length ? `${values[0]}` : '');
export const Boolean = (value: unknown) => !!value;
export const Number = (...values: unknown[]) => (values.length ? +values[0] : 0);
export const isNaN = (value: unknown) => Number.isNaN(+value);

const leading = (text: string, pattern: RegExp) => +(text.trimStart().match(pattern)?.[0] ?? NaN);
export const parseFloat = (value: unknown) =>
  leading(`${value}`, /^[+-]?(?:Infinity|(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?)/);
export const parseInt = (value: unknown, radix?: unknown) => {
  const text = `${value}`;
  const isDecimal = radix === 10 || (radix === undefined && !/^\s*[+-]?0[xX]/.test(text));
  return isDecimal && !/\d{16}/.test(text) ? leading(text, /^[+-]?\d+/) : native.unknown('this `parseInt`');
};
Number.parseFloat = parseFloat;
Number.parseInt = parseInt;
Number.isNaN = (value: unknown) => value !== value;
Number.isFinite = (value: unknown) => typeof value === 'number' && value - value === 0;
Number.isInteger = (value: unknown) => typeof value === 'number' && value % 1 === 0;
Number.MAX_SAFE_INTEGER = 9007199254740991;
Number.MIN_SAFE_INTEGER = -9007199254740991;
Number.MAX_VALUE = 1.7976931348623157e308;

export function RegExp(source: string = '', flags = '') {
  return native.regExp(source, flags);
}

export const encodeURIComponent = (text: string) => native.encodeComponent(text);

// These change nothing that a script can see of what they are given.
const ignore = () => undefined;
export const console = {
  log: ignore,
  info: ignore,
  warn: ignore,
  error: ignore,
  debug: ignore,
  table: ignore,
  dir: ignore,
  group: ignore,
  groupCollapsed: ignore,
  groupEnd: ignore,
};
export const customElements = { define: ignore };
