// Maps, sets and iterators. No script can write a key that starts with two zeros: the evaluator loops over what
// `items` gives, and watches the `store` for changes meanwhile.

import type { Callback, Native } from './native.d.ts';

declare const native: Native;

type Entry = [key: unknown, value: unknown];
type Collection = { '\0\0store': Record<string, Entry> };

/** It can be used once, for all of its items or for the first. */
export class Iterator {
  '\0\0store': unknown;
  #list: () => unknown[];
  constructor(store: unknown, list: () => unknown[]) {
    this['\0\0store'] = store;
    this.#list = list;
  }
  '\0\0items'() {
    const list = this.#list;
    this.#list = () => native.unknown('an iterator that is used twice', this['\0\0store']);
    return list();
  }
  next() {
    const items = this['\0\0items']();
    return { value: items[0], done: items.length === 0 };
  }
}

const entryOf = (collection: Collection, key: unknown) => collection['\0\0store'][native.identity(key)];
const entriesOf = (collection: Collection) => Object.values(collection['\0\0store']);

function put<T extends Collection>(collection: T, key: unknown, value: unknown) {
  collection['\0\0store'][native.identity(key)] = [key, value];
  return collection;
}

function weak(key: unknown) {
  return native.isPrimitive(key) ? native.fail('a weak key must be an object') : key;
}

/** Collections have no negative zero. */
const plain = (key: unknown) => (native.isPrimitive(key) && key === 0 ? 0 : key);

class Keyed {
  '\0\0store': Record<string, Entry> = {};
  has(key: unknown) {
    return entryOf(this, key) !== undefined;
  }
  delete(key: unknown) {
    return entryOf(this, key) !== undefined && delete this['\0\0store'][native.identity(key)];
  }
}

class Listed extends Keyed {
  get size() {
    return entriesOf(this).length;
  }
  clear() {
    for (const key of Object.keys(this['\0\0store'])) delete this['\0\0store'][key];
  }
  entries() {
    return new Iterator(this['\0\0store'], () => entriesOf(this).map(([key, value]) => [key, value]));
  }
  keys() {
    return new Iterator(this['\0\0store'], () => entriesOf(this).map(([key]) => key));
  }
  values() {
    return new Iterator(this['\0\0store'], () => entriesOf(this).map(([, value]) => value));
  }
  forEach(visit: Callback, self?: unknown) {
    if (native.isUncallable(visit)) native.fail('this callback is not a function');
    for (const [key, value] of this.entries()) native.apply(visit, self, [value, key, this]);
  }
}

function fill(map: Map | WeakMap, entries?: Entry[]) {
  for (const entry of native.isNothing(entries) ? [] : entries) {
    if (native.isPrimitive(entry)) native.fail('an entry must be an object');
    map.set(entry[0], entry[1]);
  }
}

export class Map extends Listed {
  constructor(entries?: Entry[]) {
    super();
    fill(this, entries);
  }
  set(key: unknown, value: unknown) {
    return put(this, plain(key), value);
  }
  get(key: unknown) {
    return entryOf(this, key)?.[1];
  }
  '\0\0items'() {
    return entriesOf(this).map(([key, value]) => [key, value]);
  }
}

export class Set extends Listed {
  constructor(items?: unknown[]) {
    super();
    for (const item of native.isNothing(items) ? [] : native.list(items)) this.add(item);
  }
  add(item: unknown) {
    return put(this, plain(item), plain(item));
  }
  '\0\0items'() {
    return entriesOf(this).map(([key]) => key);
  }
}

export class WeakMap extends Keyed {
  constructor(entries?: Entry[]) {
    super();
    fill(this, entries);
  }
  set(key: unknown, value: unknown) {
    return put(this, weak(key), value);
  }
  get(key: unknown) {
    return entryOf(this, key)?.[1];
  }
}

export class WeakSet extends Keyed {
  constructor(items?: unknown[]) {
    super();
    for (const item of native.isNothing(items) ? [] : items) this.add(item);
  }
  add(item: unknown) {
    return put(this, weak(item), item);
  }
}
