// The part of JavaScript's standard library that the evaluator knows. It is interpreted like any script, so unknown
// values pass through it by the same rules. Whatever is missing here evaluates to "unknown".

import type { Callback, Descriptor, Members, Native } from './native.d.ts';

declare const native: Native;

const clamp = (index: number, length: number) => (index < 0 ? Math.max(length + index, 0) : Math.min(index, length));

function merge(left: unknown[], right: unknown[], compare: Callback<number>) {
  const merged = [];
  let [l, r] = [0, 0];
  while (l < left.length && r < right.length) merged.push(compare(left[l], right[r]) > 0 ? right[r++] : left[l++]);
  return [...merged, ...left.slice(l), ...right.slice(r)];
}

function sorted(items: unknown[], compare: Callback<number>, length: number): unknown[] {
  if (length < 2) return items;
  const half = length >> 1;
  const left = sorted(items.slice(0, half), compare, half);
  return merge(left, sorted(items.slice(half), compare, length - half), compare);
}

export const ArrayMethods: ThisType<unknown[]> = {
  push(...items: unknown[]) {
    return native.push(this, items);
  },
  unshift(...items: unknown[]) {
    native.splice(this, 0, 0, items);
    return this.length;
  },
  pop() {
    return native.splice(this, clamp(-1, this.length), 1, [])[0];
  },
  shift() {
    return native.splice(this, 0, 1, [])[0];
  },
  splice(start: number, count = Infinity, ...items: unknown[]) {
    return native.splice(this, clamp(start, this.length), count, items);
  },
  slice(start = 0, end = Infinity) {
    if (start === 0 && end === Infinity) return [...this];
    const items = [];
    for (let i = clamp(start, this.length), last = clamp(end, this.length); i < last; i++) items.push(this[i]);
    return items;
  },
  at(index: number) {
    return this[index < 0 ? this.length + index : index];
  },
  concat(...others: unknown[]) {
    return [...this, ...others.flat()];
  },
  forEach(visit: Callback, self?: unknown) {
    let index = 0;
    for (const item of this) native.apply(visit, self, [item, index++, this]);
  },
  map(change: Callback, self?: unknown) {
    const items: unknown[] = [];
    let index = 0;
    for (const item of this) native.push(items, [native.apply(change, self, [item, index++, this])]);
    return items;
  },
  filter(keep: Callback) {
    const items: unknown[] = [];
    let index = 0;
    for (const item of this) if (keep(item, index++, this)) native.push(items, [item]);
    return items;
  },
  flat(depth = 1) {
    const items: unknown[] = [];
    for (const item of this) native.flatten(items, depth > 1 && native.isKnownArray(item) ? item.flat(depth - 1) : item);
    return depth < 1 ? [...this] : items;
  },
  flatMap(change: Callback) {
    return this.map(change).flat();
  },
  reduce(combine: Callback, ...initial: unknown[]) {
    let [total, index] = initial.length ? [initial[0], 0] : [this[0], 1];
    for (const item of this.slice(index)) total = combine(total, item, index++, this);
    return total;
  },
  findIndex(matches: Callback) {
    let index = 0;
    for (const item of this) {
      if (matches(item, index, this)) return index;
      index++;
    }
    return -1;
  },
  find(matches: Callback) {
    return this[this.findIndex(matches)];
  },
  findLast(matches: Callback) {
    return this.filter(matches).at(-1);
  },
  indexOf(wanted: unknown) {
    return this.findIndex((item) => item === wanted);
  },
  includes(wanted: unknown) {
    for (const item of this) if (item === wanted) return true;
    return false;
  },
  some(matches: Callback) {
    return this.findIndex(matches) >= 0;
  },
  every(matches: Callback) {
    return !this.some((item, index) => !matches(item, index, this));
  },
  join(separator = ',') {
    return native.join(this, separator);
  },
  toString() {
    return this.join();
  },
  toReversed() {
    return this.map((_, index) => this[this.length - 1 - index]);
  },
  reverse() {
    native.splice(this, 0, Infinity, this.toReversed());
    return this;
  },
  toSorted(compare: Callback<number> = (a, b) => (`${a}` > `${b}` ? 1 : -1)) {
    return native.isKnown(this.length) ? sorted([...this], compare, this.length) : [...this];
  },
  sort(compare?: Callback<number>) {
    native.splice(this, 0, Infinity, this.toSorted(compare));
    return this;
  },
  fill(value: unknown, start = 0, end = Infinity) {
    for (let i = clamp(start, this.length), last = clamp(end, this.length); i < last; i++) this[i] = value;
    return this;
  },
  keys() {
    return this.map((_, index) => index);
  },
  values() {
    return [...this];
  },
  entries() {
    return this.map((item, index) => [index, item]);
  },
};

export const FunctionMethods: ThisType<Callback> = {
  call(self: unknown, ...values: unknown[]) {
    return native.apply(this, self, values);
  },
  apply(self: unknown, values = []) {
    return native.apply(this, self, values);
  },
  bind(self: unknown, ...first: unknown[]) {
    return (...others: unknown[]) => native.apply(this, self, [...first, ...others]);
  },
};

export const ObjectMethods = {
  hasOwnProperty(key: string) {
    return native.hasOwn(this, key);
  },
  propertyIsEnumerable(key: string) {
    return native.hasOwn(this, key);
  },
  toString: () => '[object Object]',
};

export const PromiseMethods = {
  async then(next: Callback = (value) => value) {
    const value = await this;
    return native.isKnown(value) ? next(value) : native.later(next, value);
  },
  catch() {
    return this;
  },
  finally(last: Callback) {
    last();
    return this;
  },
};

export function Promise(start: Callback) {
  let value = native.unknown('a promise');
  start((settled: unknown) => (value = settled), ignore);
  return Promise.resolve(value);
}
Promise.resolve = async (value: unknown) => value;
Promise.all = async (promises: unknown[]) => {
  const values = [];
  for await (const value of promises) values.push(value);
  return values;
};
Promise.allSettled = async (promises: unknown[]) =>
  (await Promise.all(promises)).map((value) => ({ status: 'fulfilled', value }));

export function Array(...items: unknown[]) {
  if (items.length !== 1 || typeof items[0] !== 'number') return items;
  const empty: unknown[] = [];
  empty.length = items[0];
  return empty;
}
Array.prototype = ArrayMethods;
Array.of = (...items: unknown[]) => items;
Array.isArray = (value: unknown) => native.isArray(value);
Array.from = (source: unknown[], change: Callback = (item) => item) =>
  (native.isPlain(source) ? Array(source.length).map((_, index) => source[index]) : [...source]).map(change);

export class Object {
  static ['prototype'] = ObjectMethods;
  static keys = (object: Members) => native.keys(object);
  static getOwnPropertyNames = Object.keys;
  static getOwnPropertySymbols = () => [];
  static values = (object: Members) => Object.keys(object).map((key) => object[key]);
  static entries = (object: Members) => Object.keys(object).map((key) => [key, object[key]]);
  static hasOwn = (object: Members, key: string) => native.hasOwn(object, key);
  static freeze = (object: Members) => object;
  static seal = Object.freeze;
  static preventExtensions = Object.freeze;
  static setPrototypeOf = (object: Members, prototype: Members | null) =>
    prototype ? native.unknown('Object.setPrototypeOf') : object;
  static create = (prototype: Members | null) => (prototype ? native.unknown('Object.create') : {});
  static fromEntries(entries: [string, unknown][]) {
    const object: Members = {};
    for (const [key, value] of entries) object[key] = value;
    return object;
  }
  static assign(target: Members, ...sources: Members[]) {
    for (const source of sources) for (const key in source) target[key] = source[key];
    return target;
  }
  static defineProperty(object: Members, key: string, { get, value, enumerable = false }: Descriptor) {
    native.define(object, key, get ?? value, get !== undefined, enumerable);
    return object;
  }
  static defineProperties(object: Members, descriptors: Record<string, Descriptor>) {
    for (const key in descriptors) Object.defineProperty(object, key, descriptors[key]);
    return object;
  }
  static getOwnPropertyDescriptor = (object: Members, key: string) =>
    Object.hasOwn(object, key) ? { value: object[key], enumerable: true } : undefined;
  static getOwnPropertyDescriptors = (object: Members) =>
    Object.fromEntries(Object.keys(object).map((key) => [key, Object.getOwnPropertyDescriptor(object, key)]));
}

export class Map {
  #entries: Record<string, [unknown, unknown]> = {};
  constructor(entries?: [unknown, unknown][]) {
    for (const [key, value] of entries ?? []) this.set(key, value);
  }
  get size() {
    return this.entries().length;
  }
  set(key: unknown, value: unknown) {
    this.#entries[native.identity(key)] = [key, value];
    return this;
  }
  get(key: unknown) {
    return this.#entries[native.identity(key)]?.[1];
  }
  has(key: unknown) {
    return this.#entries[native.identity(key)] !== undefined;
  }
  delete(key: unknown) {
    return this.has(key) && delete this.#entries[native.identity(key)];
  }
  clear() {
    this.#entries = {};
  }
  entries() {
    return Object.values(this.#entries) as [unknown, unknown][];
  }
  keys() {
    return this.entries().map(([key]) => key);
  }
  values() {
    return this.entries().map(([, value]) => value);
  }
  forEach(visit: Callback) {
    for (const [key, value] of this.entries()) visit(value, key, this);
  }
  toArray(): unknown[] {
    return this.entries();
  }
}

export class Set extends Map {
  constructor(items?: unknown[]) {
    super();
    for (const item of items ?? []) this.add(item);
  }
  add(item: unknown) {
    return this.set(item, item);
  }
  toArray() {
    return this.values();
  }
}

export { Map as WeakMap, Set as WeakSet };

export class Math {
  static max = (...all: number[]) => all.reduce((a, b) => (b > a ? b : a), -Infinity);
  static min = (...all: number[]) => all.reduce((a, b) => (b < a ? b : a), Infinity);
  static abs = (x: number) => (x < 0 ? -x : x);
  static trunc = (x: number) => x - (x % 1);
  static floor = (x: number) => Math.trunc(x) - (x % 1 < 0 ? 1 : 0);
  static ceil = (x: number) => -Math.floor(-x);
  static round = (x: number) => Math.floor(x + 0.5);
  static pow = (x: number, y: number) => x ** y;
}

export class JSON {
  static parse = (text: string) => native.parse(text);
  static stringify = (...all: unknown[]) => (all.length === 1 ? native.stringify(all[0]) : native.unknown('JSON.stringify'));
}

export class Symbol {
  static toStringTag = '@@toStringTag';
}

export const String = (value: unknown) => `${value}`;
export const Boolean = (value: unknown) => !!value;
export const Number = (value: string) => +value;
export const parseFloat = (text: string) => +(`${text}`.match(/^\s*[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?/i)?.[0] ?? NaN);
export const parseInt = (text: string, radix = 10) =>
  radix === 10 && !/^\s*[+-]?0x/i.test(`${text}`)
    ? +(`${text}`.match(/^\s*[+-]?\d+/)?.[0] ?? NaN)
    : native.unknown('parseInt with another radix');
Number.parseFloat = parseFloat;
Number.parseInt = parseInt;
Number.MAX_SAFE_INTEGER = 2 ** 53 - 1;
Number.MIN_SAFE_INTEGER = 1 - 2 ** 53;
Number.MAX_VALUE = 1.7976931348623157e308;
export const RegExp = (source: string, flags = '') => native.regExp(source, flags);
export const encodeURIComponent = (text: string) => native.encodeComponent(text);
export const structuredClone = (value: unknown) => JSON.parse(JSON.stringify(value));

const ignore = () => undefined;
export const console = { log: ignore, info: ignore, warn: ignore, error: ignore, debug: ignore };
export const setTimeout = (run: Callback) => void native.later(run, native.unknown('a timer'));
export { setTimeout as queueMicrotask, setTimeout as requestAnimationFrame };

/** `import.meta.env`, as in the build that a package ships. */
export const productionEnv = { MODE: 'production', PROD: true, DEV: false, SSR: false };
