// Objects and functions.

import type { Callback, Members, Native } from './native.d.ts';

declare const native: Native;

function given<T>(object: T) {
  if (native.isNothing(object)) native.fail('this needs an object');
  return object;
}

export const FunctionMethods: ThisType<Callback> = {
  call(self: unknown, ...values: unknown[]) {
    return native.apply(this, self, values);
  },
  apply(self: unknown, values?: unknown[]) {
    return native.apply(
      this,
      self,
      native.isNothing(values) ? [] : native.isPlain(values) ? Array.from(values) : values,
    );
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
    return native.hasOwn(this, key, true);
  },
  toString() {
    return native.tag(this);
  },
  valueOf() {
    return this;
  },
};

export function Object(value?: unknown) {
  if (native.isNothing(value)) return {};
  return native.isPrimitive(value)
    ? native.unknown('`Object` of a primitive')
    : native.isKnown(value)
      ? value
      : native.unknown('`Object`', value);
}
Object.prototype = ObjectMethods;
Object.keys = (object: Members) => native.keys(given(object));
Object.values = (object: Members) => Object.keys(object).map((key) => object[key]);
Object.entries = (object: Members) => Object.keys(object).map((key) => [key, object[key]]);
Object.hasOwn = (object: Members, key: string) => native.hasOwn(object, key);
Object.is = (a: number, b: number) => (a === b ? a !== 0 || 1 / a === 1 / b : a !== a && b !== b);
Object.getOwnPropertyNames = (object: Members) => native.names(object);
/** Any other symbol is an unknown key, which makes the answer unknown as well. */
Object.getOwnPropertySymbols = (object: Members) =>
  native.hasOwn(object, Symbol.toStringTag) ? native.unknown('`Object.getOwnPropertySymbols`') : [];
Object.getOwnPropertyDescriptor = (object: Members, key: string) => native.describe(object, key);
Object.getOwnPropertyDescriptors = (object: Members) =>
  Object.fromEntries(native.names(object).map((key) => [key, native.describe(object, key)]));
Object.getPrototypeOf = (object: Members) => native.prototypeOf(object);
Object.setPrototypeOf = (object: Members, prototype: unknown) =>
  prototype === null ? native.dropPrototype(object) : native.unknown('`Object.setPrototypeOf`', [object, prototype]);
Object.freeze = (object: Members) => native.lock(object, true, true);
Object.seal = (object: Members) => native.lock(object, true, false);
Object.preventExtensions = (object: Members) => native.lock(object, false, false);
Object.create = (prototype: unknown, descriptors: Members = {}) => {
  if (native.isPrimitive(prototype) && prototype !== null) return native.fail('this is no prototype');
  return Object.defineProperties(native.create(prototype), descriptors);
};
Object.fromEntries = (entries: unknown[][]) => {
  const object: Members = {};
  for (const entry of entries) {
    if (native.isPrimitive(entry)) native.fail('an entry must be an object');
    object[entry[0] as string] = entry[1];
  }
  return object;
};
Object.assign = (target: Members, ...sources: Members[]) => {
  if (native.isPrimitive(target)) return native.unknown('`Object.assign` to a primitive');
  for (const source of sources) for (const key of native.keys(source)) target[key] = source[key];
  return target;
};
Object.defineProperty = (object: Members, key: string, descriptor: unknown) => native.define(object, key, descriptor);
Object.defineProperties = (object: Members, descriptors: Members) => {
  for (const key of Object.keys(descriptors)) native.define(object, key, descriptors[key]);
  return object;
};

export function argumentsObject(items: unknown[]) {
  const object = { ...items };
  native.define(object, 'length', { value: items.length, writable: true });
  native.define(object, '\0\0toStringTag', { value: 'Arguments' });
  return native.define(object, '\0\0items', { value: () => Array.from(object) });
}

export function structuredClone(original: unknown) {
  const copies = new Map();
  const copy = (value: Members) => {
    if (native.isPrimitive(value)) return value;
    if (!native.isKnownArray(value) && !native.isPlain(value)) return native.unknown('`structuredClone` of this value');
    if (copies.has(value)) return copies.get(value);
    const result = native.isKnownArray(value) ? Array(value.length) : {};
    copies.set(value, result);
    for (const key of native.keys(value)) result[key] = copy(value[key]);
    return result;
  };
  return copy(original as Members);
}
