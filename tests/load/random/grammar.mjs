// What the generated scripts are made of. `%x` stands for a pick from the list of that letter, and the same `%x1`
// for the same pick. `U` is a global that the reader cannot know. Each list starts with its leaves.

const list = (text) => text.split(/\n\s*| ¦ /).filter(Boolean);

export const leaves = {
  n: list(`0 ¦ 1 ¦ 2 ¦ 3 ¦ 7 ¦ 10 ¦ (-1) ¦ 1.5 ¦ (-2.5) ¦ 0.1 ¦ (-0) ¦ 1e21 ¦ NaN ¦ Infinity ¦ n ¦ n ¦ n`),
  s: list(String.raw`'' ¦ 'a' ¦ 'b' ¦ 'Ab c' ¦ 'a,b,,c' ¦ 'item10' ¦ 'item2' ¦ ' 12px ' ¦ '7' ¦ '0x1F' ¦ '1e3' ¦ 'myHTTPServer'
    'Crème ß' ¦ 'a😀b' ¦ 'a\r\nb' ¦ '\ufeffx\u0085' ¦ 'a-b.c' ¦ s ¦ s ¦ s`),
  b: list(`true ¦ false`),
  a: list(`[] ¦ [3, 1, 10, 2] ¦ ['b', 'a', 'b'] ¦ [1, [2, [3]]] ¦ [0, null, undefined, NaN] ¦ [o, p] ¦ a ¦ a ¦ a ¦ c`),
  o: list(`({}) ¦ ({ x: 1, y: 'b' }) ¦ ({ b: 1, 2: 0, 1: [1] }) ¦ o ¦ o ¦ o ¦ p`),
  v: list(`null ¦ undefined ¦ v ¦ 1 ¦ 'a' ¦ o`),
  c: list(`map ¦ set`),
  p: list(`Promise.resolve(1) ¦ Promise.reject(1)`),
  S: list(`log.push(1); ¦ log.push(n); ¦ n++; ¦ s += 'x'; ¦ o.x = 2; ¦ a.push(4); ¦ v = log.length;`),
};

/** These have no parts. */
export const words = {
  i: list(`0 ¦ 0 ¦ 1 ¦ 1 ¦ 2 ¦ 3 ¦ 9 ¦ -1 ¦ -2 ¦ -9 ¦ 1.7 ¦ -0.5 ¦ NaN ¦ '1' ¦ undefined ¦ null`),
  k: list(`'x' ¦ 'x' ¦ 'y' ¦ 'z' ¦ 'list' ¦ 0 ¦ 1 ¦ 'length' ¦ 'toString' ¦ '#x'`),
  r: list(String.raw`/a/ ¦ /b/g ¦ /[a-c]+/gi ¦ /(\w)(\d)?/ ¦ /\s+/g ¦ /\b\w/g ¦ /b*/g ¦ /(?=[A-Z])/ ¦ /^.|.$/gm ¦ /./gsu ¦ /[^\W\d]{2,}?/
    /(a)|(b)/g ¦ /(?:(a)|b)+/ ¦ /(a*)*/ ¦ /(.)\1/ ¦ /(?<n>a)/ ¦ /(?<!a)[,.-]/g ¦ /\x41|\u00e8/ ¦ /a/y ¦ /\S\D/ ¦ pattern ¦ new RegExp('[[e]', 'g') ¦ RegExp('(')`),
  t: list(`'-' ¦ '[$&]' ¦ '$1$2' ¦ '$$ $\` $\\'' ¦ '$01$10$0' ¦ '$<n>' ¦ (m, x) => m + x ¦ (...all) => all.length`),
  B: list(`+ ¦ - ¦ * ¦ / ¦ % ¦ ** ¦ << ¦ >> ¦ >>> ¦ & ¦ | ¦ ^`),
  C: list(`=== ¦ !== ¦ == ¦ != ¦ < ¦ <= ¦ > ¦ >=`),
  L: list(`&& ¦ || ¦ ??`),
  A: list(`'A' ¦ 'A' ¦ 'B'`),
};

export const forms = {
  n: list(`(%n %B %n) ¦ (%v %B %v) ¦ (-%v) ¦ (+%v) ¦ (~%n) ¦ (n++) ¦ (--v) ¦ (n %B= %n) ¦ %s.length ¦ %a.length ¦ %c.size ¦ %n.valueOf()
    Math.max(%n, %v) ¦ Math.min(...%a) ¦ Math.abs(%v) ¦ Math.trunc(%n) ¦ Math.floor(%n) ¦ Math.ceil(%n) ¦ Math.round(%n) ¦ Math.pow(%n, %i) ¦ Math.PI
    Number(%v) ¦ Number() ¦ parseInt(%s) ¦ Number.parseInt(%v, 10) ¦ parseInt(%s, %i) ¦ parseFloat(%s) ¦ Number.parseFloat(%v)
    Number.MAX_SAFE_INTEGER ¦ Number.MIN_SAFE_INTEGER ¦ Number.MAX_VALUE ¦ %s.charCodeAt(%i)
    %s.indexOf(%s) ¦ %s.indexOf(%s, %i) ¦ %s.lastIndexOf(%s) ¦ %s.lastIndexOf(%s, %i) ¦ %s.localeCompare(%s) ¦ %s.localeCompare(%s, 'en', { numeric: true })
    %a.indexOf(%v) ¦ %a.indexOf(%v, %i) ¦ %a.lastIndexOf(%v) ¦ %a.findIndex(%f) ¦ %a.findLastIndex(%f) ¦ %a.push(%v, %v) ¦ %a.unshift(%v) ¦ U.two`),
  s: list(`\`<\${%v}|\${%n}>\` ¦ (%s + %v) ¦ (typeof %v) ¦ String(%v) ¦ String() ¦ %n.toString() ¦ %n.toString(2) ¦ %n.toFixed(1) ¦ %a.toString() ¦ %s.valueOf()
    %s.trim() ¦ %s.trimStart() ¦ %s.trimEnd() ¦ %s.toLowerCase() ¦ %s.toUpperCase() ¦ %s.toLocaleLowerCase() ¦ %s.toLocaleUpperCase() ¦ %s.toLocaleUpperCase('tr')
    %s.slice(%i) ¦ %s.slice(%i, %i) ¦ %s.substring(%i, %i) ¦ %s.substr(%i, %i) ¦ %s.charAt(%i) ¦ %s.repeat(%i) ¦ %s.padStart(9, %s) ¦ %s.padEnd(%i) ¦ %s.concat(%v, %s)
    %s.replace(%r, %t) ¦ %s.replace(%s, %t) ¦ %s.replaceAll(%r, %t) ¦ %s.replaceAll(%s, %t) ¦ %a.join() ¦ %a.join(%v) ¦ encodeURIComponent(%v)
    JSON.stringify(%v) ¦ JSON.stringify(%o, null, 2) ¦ JSON.stringify(%o, ['x']) ¦ JSON.stringify({ k: { toJSON: (key) => [key, %v] } })
    Object.prototype.toString.call(%v) ¦ ((parts, x) => parts.raw.join(x))\`a\\n\${%v}b\` ¦ U.text`),
  b: list(`(%v %C %v) ¦ (%n %C %n) ¦ (%s %C %s) ¦ (!%v) ¦ Boolean(%v) ¦ (%k in %o) ¦ (%k in %a) ¦ (delete %o[%k]) ¦ (delete %a[%i]) ¦ (delete v?.x)
    (%v instanceof Base) ¦ (%o instanceof Object) ¦ (%v instanceof Array) ¦ (%c instanceof Map) ¦ (%p instanceof Promise) ¦ (%r instanceof RegExp)
    Array.isArray(%v) ¦ Object.is(%v, %v) ¦ Object.hasOwn(%o, %k) ¦ %v.hasOwnProperty(%k) ¦ %o.propertyIsEnumerable(%k) ¦ (%v.constructor === Object)
    (Object.getPrototypeOf(%o) === Object.prototype) ¦ isNaN(%v) ¦ Number.isNaN(%v) ¦ Number.isFinite(%v) ¦ Number.isInteger(%v)
    %s.includes(%s, %i) ¦ %s.startsWith(%s) ¦ %s.startsWith(%s, %i) ¦ %s.endsWith(%s, %i) ¦ %r.test(%s) ¦ %a.includes(%v) ¦ %a.includes(%v, %i)
    %a.some(%f) ¦ %a.every(%f) ¦ %c.has(%v) ¦ %c.delete(%v) ¦ new WeakSet([o]).add(%o).has(%v) ¦ new WeakMap([[o, 1]]).delete(%o) ¦ U.yes ¦ U.no`),
  a: list(`[%v, %v] ¦ [%n, ...%a, %s] ¦ [%v, , %v] ¦ [...%s] ¦ [...%c] ¦ [...%c.keys()] ¦ [...%c.values()] ¦ [...%c.entries()]
    [...%a.keys()] ¦ [...%a.values()] ¦ [...%a.entries()] ¦ Array(%i) ¦ new Array(%v, %v) ¦ Array(3).fill(%v) ¦ Array.of(%v) ¦ Array.from(%a, %f) ¦ Array.from(%c) ¦ Array.from({ length: %i }, %f)
    %a.map(%f) ¦ %a.map(function () { return this.x; }, %o) ¦ %a.filter(%f) ¦ %a.flatMap(%f) ¦ %a.flat() ¦ %a.flat(%i) ¦ %a.concat(%v, %a) ¦ %a.slice(%i) ¦ %a.slice(%i, %i)
    %a.splice(%i) ¦ %a.splice(%i, %i, %v) ¦ %a.toSpliced(%i, %i, %v) ¦ %a.with(%i, %v) ¦ %a.fill(%v, %i, %i) ¦ %a.reverse() ¦ %a.toReversed() ¦ %a.copyWithin(0, 1)
    %a.sort() ¦ %a.toSorted() ¦ %a.sort((x, y) => y - x) ¦ %a.toSorted((x, y) => x > y) ¦ %a.toSorted((x, y) => (x > y ? 1 : -1)) ¦ Object.freeze(%a)
    Object.keys(%v) ¦ Object.values(%o) ¦ Object.entries(%o) ¦ Object.getOwnPropertyNames(%o) ¦ Object.getOwnPropertySymbols(%o)
    %s.split(%s) ¦ %s.split(%r) ¦ %s.split('', %i) ¦ (%s.match(%r) ?? []) ¦ (%r.exec(%s) ?? []) ¦ (function () { return [arguments.length, ...arguments]; })(%v, ...%a)
    Array.prototype.slice.call(%a, %i) ¦ [...(function* () { %S yield %v; })()] ¦ (%b ? %a : %a) ¦ U.list`),
  o: list(`({ x: %v, y: %v }) ¦ ({ x: 1, ...%o, y: %v }) ¦ ({ ...%v }) ¦ ({ ...(%b && { z: %v }) }) ¦ ({ [%k]: %v, [%s]: 1 }) ¦ ({ n, s, list: %a })
    ({ y: %n, get x() { return this.y; }, set x(value) { this.y = [value]; } }) ¦ ({ get x() { return n; } }) ¦ ({ __proto__: %o, y: 1 }) ¦ ({ __proto__: null, x: %v })
    ({ valueOf: () => %n }) ¦ ({ toString: () => %s }) ¦ ({ [Symbol.toPrimitive]: () => %n }) ¦ ({ [Symbol.toStringTag]: 'T' }) ¦ ({ [Symbol('x')]: 1 })
    Object() ¦ Object(%o) ¦ Object.assign(%o, %v, %o) ¦ Object.fromEntries(%c.entries()) ¦ Object.fromEntries([[%k, %v]]) ¦ Object.create(%o) ¦ Object.create(null, { x: { value: %v } })
    Object.freeze(%o) ¦ Object.seal(%o) ¦ Object.preventExtensions(%o) ¦ Object.setPrototypeOf(%o, { z: 1 }) ¦ structuredClone(%o) ¦ JSON.parse(JSON.stringify(%o))
    Object.defineProperty(%o, %k, { value: %v, enumerable: %b }) ¦ Object.defineProperty(%o, %k, { get: () => n, enumerable: true })
    Object.defineProperties({}, Object.getOwnPropertyDescriptors(%o)) ¦ (Object.getOwnPropertyDescriptor(%o, %k) ?? {}) ¦ %o.valueOf()
    new Base(%v) ¦ new Child(%v) ¦ Child.make(%v) ¦ new Old(%v) ¦ new (class { [%k] = %v; static { log.push(0); } })() ¦ new (class { constructor() { return %v; } })()
    (({ x, ...others }) => others)(%o) ¦ (%b ? %o : %o) ¦ U.same(%o)`),
  v: list(`%n ¦ %n ¦ %n ¦ %s ¦ %s ¦ %s ¦ %b ¦ %b ¦ %a ¦ %a ¦ %o ¦ %o ¦ (%v %L %v) ¦ (%b ? %v : %v) ¦ (void %v) ¦ (%v, %v) ¦ (v = %v) ¦ (v %L= %v) ¦ (o.z %L= %v)
    %o[%k] ¦ %v?.x ¦ %v?.list?.[0] ¦ %v.x?.(n++) ¦ %a[%i] ¦ %s[%i] ¦ %a.at(%i) ¦ %s.at(%i) ¦ %a.find(%f) ¦ %a.findLast(%f) ¦ %a.pop() ¦ %a.shift()
    %a.reduce((x, y) => x + y) ¦ %a.reduce((x, y, i) => [x, y, i], %v) ¦ %a.reduceRight((x, y, i) => x + y + i) ¦ map.get(%v) ¦ new WeakMap().set(%o1, %v).get(%o1)
    %c.keys().next().value ¦ JSON.parse(%s) ¦ (%f)(%v) ¦ (%f).call(%o, %v) ¦ (%f).apply(null, %a) ¦ (%f).bind(null, %v)(%v) ¦ (() => { %S return %v; })()
    (() => { if (%b) return %v; %S })() ¦ (() => { try { return %v; } catch { return 'caught'; } finally { %S } })() ¦ (([x, y = %v, ...z]) => [x, y, z])(%a) ¦ (({ x = %v, [%k]: y }) => [x, y])(%o)
    new Child(%v).describe() ¦ new Base(%v).twice ¦ Child.count ¦ new Old(%v).get() ¦ (function down(x) { return x > 0 ? [down(x - 1)] : %v; })(2)`),
  c: list(`new Map([[%v, %v], [1, 2]]) ¦ new Map(map) ¦ new Set(%a) ¦ map.set(%v, %v) ¦ set.add(%v)`),
  f: list(`(x) => x ¦ (x, i) => i ¦ (x) => x > 1 ¦ (x, i, all) => [x, i, all?.length] ¦ (x) => %v ¦ (x) => { %S return x; } ¦ (x = %v) => x ¦ Boolean ¦ String ¦ (x) => x?.x ¦ (x) => U.yes`),
  p: list(`Promise.resolve(%v) ¦ Promise.reject(%v) ¦ %p.then(%f) ¦ %p.then(%f, () => %v) ¦ %p.catch(() => %v) ¦ %p.finally(() => { %S }) ¦ Promise.all([%p, %v]) ¦ Promise.allSettled([%p])
    new Promise((resolve) => resolve(%v)) ¦ new Promise((resolve, reject) => { %S reject(1); resolve(2); }) ¦ new Promise((resolve) => setTimeout(resolve, 0, %v))
    (async () => { %S await %v; %S return %v; })() ¦ (async () => { const own = [%v]; await %p; own.push(%v); return own; })()
    (async () => { const own = []; v = own; await 0; own.push(1); })() ¦ Promise.race([%p]) ¦ U.promise ¦ U.rejection()`),
  S: list(`log.push(%v); ¦ log.push(%n); ¦ log.push(%s); ¦ log.push(%b); ¦ log.push(%a); ¦ log.push(%o); ¦ n = %n; ¦ s = %s; ¦ a = %a; ¦ o = %o; ¦ v = %v; ¦ %v;
    %o[%k] = %v; ¦ %a[%i] = %v; ¦ a.length = %i; ¦ %o.list?.push(%v); ¦ [n, v = %v] = %a; ¦ ({ x: v, y: o.z = 1, ...p } = %o); ¦ %c.clear(); ¦ log = [];
    if (%b) { %S } ¦ if (%v) { %S } else if (%b) { %S } else { %S } ¦ %b && (() => { %S })(); ¦ { let n = %n; %S } ¦ { %S let s = 'inner'; } ¦ { log.push(early()); function early() { return %v; } }
    (() => { log.push(hoisted); var hoisted = %v; })(); ¦ switch (%v) { case 1: %S case 'a': %S break; default: %S } ¦ block: { %S if (%b) break block; %S }
    for (let i = 0; i < 3; i++) { if (%b) continue; log.push(() => i); %S } ¦ for (let i = 0; i < U.two; i++) { if (i === 1) { %S } }
    { let i = 0; while (i++ < 2) { %S if (%b) break; } } ¦ { let i = 0; do { %S } while (++i < 2); } ¦ rows: for (const x of [1, 2]) for (const y of 'ab') { if (%b) continue rows; log.push(x + y); }
    { let i = 0; for (const x of %a) { if (++i > 6) break; log.push(x); %S } } ¦ { let i = 0; for (const x of %c) { if (++i > 6) break; log.push(x); %S } } ¦ for (const key in %o) { log.push(key); %S }
    %a.forEach((x, i) => { log.push(x, i); %S }); ¦ new Map(map).forEach((x, key) => { log.push(x, key); }); ¦ set.forEach((x) => log.push(x));
    try { %S %S } catch { log.push('caught'); } ¦ try { %S if (%b) throw %o; %S } catch (error) { error.x = 5; } finally { %S } ¦ try { U.fail(); %S } catch { %S }
    %p.catch(() => {}); ¦ %p.then((x) => { log.push(x); }, () => { %S }); ¦ setTimeout(() => { %S }); ¦ clearTimeout(setTimeout(() => { %S })); ¦ queueMicrotask(() => { %S }); ¦ requestAnimationFrame(() => { %S });
    U.change(%o); ¦ U.change(%a); ¦ U.call(() => { %S }); ¦ U.list.forEach((x) => { %S }); ¦ Reflect.set(%o, 'x', 9); ¦ console.log(%v); ¦ Base.prototype.describe = () => %v; ¦ new Base(1).twice = %n;`),
};

/** Statements for where `await` is allowed. */
export const waiting = list(`v = await %p; ¦ log.push(await %p); ¦ try { await %p; %S } catch { %S } ¦ for await (const x of [%p, 1]) log.push(x); ¦ await %v;`);

export const registering = list(`registry.register({ type: 'menu', alias: %A, meta: %o, conditions: c }); ¦ registry.register(Object.assign(p, { type: 'menu', alias: 'P' }));
  registry.registerMany([new Menu(%A), { type: 'menu', kind: 'k', alias: 'K', meta: p }]); ¦ registry.unregister(%A); ¦ registry.unregisterMany(['A', 'P']); ¦ registry.exclude(%A);
  registry.defineKind({ type: 'kind', alias: 'Kind', matchType: 'menu', matchKind: 'k', manifest: { weight: 3, meta: { z: 1 } } }); ¦ registry.appendCondition(%A, { alias: 'C', match: %s });
  registry.appendConditions(%A, [{ alias: 'D' }]); ¦ log.push(registry.isRegistered(%A)); ¦ log.push({ ...registry.getByAlias('K') }); ¦ registry.getByAlias(%A)?.conditions?.push({ alias: 'E' });
  for (const x of registry.getByType('menu')) x.weight = %n; ¦ log.push(registry.getByTypeAndFilter('menu', (x) => x.alias > 'A').map((x) => x.alias)); ¦ log.push(registry.getAllExtensions().length);
  (registry.getByAlias(%A) ?? {}).name = %s; ¦ setTimeout(() => registry.register(new Menu(%A))); ¦ host.consumeContext('token', () => { %S });`);

export const typescript = list(`{ enum E { A, B = 5, C, D = 'd' } log.push({ ...E }); } ¦ log.push(Space.value, Space.Inner.twice(%n as number)!); ¦ log.push(new Box(%v));
  { const tag = (x: unknown) => (type: any) => { log.push(x); type.tag = x; }; @tag(%v) @tag(2) class D {} log.push((D as any).tag); }
  { const note = (_: unknown, key: string) => { log.push(key); }; class D { @note run() {} } }`);

export const typescriptPrelude = `namespace Space { export const value = 1; export namespace Inner { export const twice = (x: number) => x * 2 + value; } }
class Box { constructor(public size: unknown, readonly other = 2) {} }
`;

export const prelude = `class Base {
  static count = 0; #x = 2; list = [];
  constructor(x) { this.x = x; Base.count++; }
  get twice() { return this.#x * 2; } set twice(x) { this.#x = x; }
  describe() { return [this.x, this.#x]; }
  static make(x) { return new this(x); }
}
class Child extends Base { #x = 3; constructor(x) { super([x]); } #own() { return this.#x; } describe() { return [...super.describe(), this.#own()]; } }
function Old(x) { this.x = x; }
Old.prototype.get = function () { return this.x; };
class Menu { type = 'menu'; constructor(alias) { this.alias = alias; } }
let n = 4, s = 'ab', v = null, a = [1, 2, 3], o = { x: 1, list: [1] }, p = { y: 2 };
const log = [], c = [], map = new Map([['a', 1]]), set = new Set([1, 2]), pattern = /a/g;
`;
