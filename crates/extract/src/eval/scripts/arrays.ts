// Arrays. A method loops over `this` where it can, so that it gets past unknown items.

import { Iterator } from './collections.ts';
import type { Callback, Native } from './native.d.ts';

declare const native: Native;

const integer = (value: unknown) => native.truncate(value) || 0;

function clamp(position: unknown, length: number) {
  const index = integer(position);
  if (index < 0) return index + length < 0 ? 0 : index + length;
  return index > length ? length : index;
}

/** Calls back as a method of `list` does. */
function visitor(list: unknown[], callback: Callback, self: unknown) {
  if (native.isUncallable(callback)) native.fail('this callback is not a function');
  return (item: unknown, index: number) => native.apply(callback, self, [item, index, list]);
}

function byText(a: unknown, b: unknown) {
  const [left, right] = [`${a}`, `${b}`];
  return left < right ? -1 : +(left > right);
}

/** The first item that matches, and its index. */
function search(list: unknown[], matches: (item: unknown, index: number) => unknown): [unknown, number] {
  let index = 0;
  for (const item of list) {
    if (matches(item, index)) return [item, index];
    index++;
  }
  return [undefined, -1];
}

function searchBack(list: unknown[], matches: (item: unknown, index: number) => unknown): [unknown, number] {
  for (let index = list.length - 1; index >= 0; index--) {
    const item = list[index];
    if (matches(item, index)) return [item, index];
  }
  return [undefined, -1];
}

/** The items from `start` to `end`. Only a known number of them can be cut. */
function between(list: unknown[], start: unknown, end: unknown) {
  const [all, items] = [[...list], [] as unknown[]];
  for (let i = clamp(start, all.length), last = clamp(end, all.length); i < last; i++) items.push(all[i]);
  return items;
}

function fold(
  list: unknown[],
  combine: Callback,
  initial: unknown[],
  indexOf: (turn: number) => number,
  items: unknown[],
) {
  visitor(list, combine, undefined);
  let [total, isStarted, turn] = [initial[0], initial.length > 0, 0];
  for (const item of items) {
    total = isStarted ? combine(total, item, indexOf(turn), list) : item;
    isStarted = true;
    turn++;
  }
  return isStarted ? total : native.fail('there is nothing to reduce');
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
  splice(...all: unknown[]) {
    const [start, count, ...items] = all;
    const most = all.length === 1 ? Infinity : integer(count);
    return native.splice(this, start === 0 ? 0 : clamp(start, this.length), most, items);
  },
  toSpliced(...all: [number, number]) {
    const copy = native.list(this);
    copy.splice(...all);
    return copy;
  },
  slice(start: unknown = 0, end: unknown = Infinity) {
    return start === 0 && end === Infinity ? [...this] : between(this, start, end);
  },
  at(position: unknown) {
    const index = integer(position);
    return this[index < 0 ? this.length + index : index];
  },
  with(position: unknown, value: unknown) {
    const [copy, index] = [native.list(this), integer(position)];
    if (index >= copy.length || index < -copy.length) return native.fail('this index is out of range');
    copy[clamp(index, copy.length)] = value;
    return copy;
  },
  concat(...others: unknown[]) {
    return [this, ...others].flat();
  },
  forEach(callback: Callback, self?: unknown) {
    const visit = visitor(this, callback, self);
    let index = 0;
    for (const item of this) visit(item, index++);
  },
  map(callback: Callback, self?: unknown) {
    const [change, items] = [visitor(this, callback, self), []];
    let index = 0;
    for (const item of this) native.push(items, [change(item, index++)]);
    return items;
  },
  filter(callback: Callback, self?: unknown) {
    const [keeps, items] = [visitor(this, callback, self), []];
    let index = 0;
    for (const item of this) if (keeps(item, index++)) native.push(items, [item]);
    return items;
  },
  flat(levels: unknown = 1) {
    const [depth, items] = [integer(levels), []];
    if (depth < 1) return [...this];
    for (const item of this) native.flatten(items, depth > 1 && Array.isArray(item) ? item.flat(depth - 1) : item);
    return items;
  },
  flatMap(callback: Callback, self?: unknown) {
    const [change, items] = [visitor(this, callback, self), []];
    let index = 0;
    for (const item of this) native.flatten(items, change(item, index++));
    return items;
  },
  reduce(combine: Callback, ...initial: unknown[]) {
    return fold(this, combine, initial, (turn) => turn, this);
  },
  reduceRight(combine: Callback, ...initial: unknown[]) {
    return fold(this, combine, initial, (turn) => this.length - 1 - turn, [...this].reverse());
  },
  find(callback: Callback, self?: unknown) {
    return search(this, visitor(this, callback, self))[0];
  },
  findIndex(callback: Callback, self?: unknown) {
    return search(this, visitor(this, callback, self))[1];
  },
  findLast(callback: Callback, self?: unknown) {
    return searchBack(this, visitor(this, callback, self))[0];
  },
  findLastIndex(callback: Callback, self?: unknown) {
    return searchBack(this, visitor(this, callback, self))[1];
  },
  indexOf(wanted: unknown, from?: unknown) {
    const start = from === undefined ? 0 : clamp(from, this.length);
    return search(this, (item, index) => item === wanted && index >= start)[1];
  },
  lastIndexOf(wanted: unknown, ...from: unknown[]) {
    return from.length
      ? native.unknown('`lastIndexOf` from a position')
      : searchBack([...this], (item) => item === wanted)[1];
  },
  includes(wanted: unknown, from?: unknown) {
    for (const item of from === undefined ? this : between(this, from, Infinity)) {
      if (item === wanted || (item !== item && wanted !== wanted)) return true;
    }
    return false;
  },
  some(callback: Callback, self?: unknown) {
    return search(this, visitor(this, callback, self))[1] >= 0;
  },
  every(callback: Callback, self?: unknown) {
    const holds = visitor(this, callback, self);
    return search(this, (item, index) => !holds(item, index))[1] < 0;
  },
  join(separator = ',') {
    return native.join(this, separator);
  },
  toString() {
    return this.join();
  },
  toReversed() {
    const items: unknown[] = [];
    for (const item of this) native.splice(items, 0, 0, [item]);
    return items;
  },
  reverse() {
    native.splice(this, 0, Infinity, this.toReversed());
    return this;
  },
  toSorted(compare: Callback = byText) {
    visitor(this, compare, undefined);
    return native.sorted(this, compare);
  },
  sort(compare?: Callback<number>) {
    native.splice(this, 0, Infinity, this.toSorted(compare));
    return this;
  },
  fill(value: unknown, start: unknown = 0, end: unknown = Infinity) {
    for (let i = clamp(start, this.length), last = clamp(end, this.length); i < last; i++) this[i] = value;
    return this;
  },
  keys() {
    return new Iterator(this, () => native.list(this).map((_, index) => index));
  },
  values() {
    return new Iterator(this, () => native.list(this));
  },
  entries() {
    return new Iterator(this, () => native.list(this).map((item, index) => [index, item]));
  },
};

export function Array(...items: unknown[]) {
  if (items.length !== 1 || typeof items[0] !== 'number') return items;
  const empty: unknown[] = [];
  empty.length = items[0];
  return empty;
}
Array.prototype = ArrayMethods;
Array.of = (...items: unknown[]) => items;
Array.isArray = (value: unknown) => native.isArray(value);
Array.from = (source: unknown[], change?: Callback, self?: unknown) => {
  const length = native.isPlain(source) && integer(source.length);
  const items = native.isPlain(source)
    ? native.list(Array(length < 0 ? 0 : length)).map((_, i) => source[i])
    : native.list(source);
  if (change === undefined) return items;
  visitor(items, change, self);
  return items.map((item, index) => native.apply(change, self, [item, index]));
};
