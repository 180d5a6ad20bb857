// Stand-ins for the classes and functions of core that manifests are computed from, for when core is built in,
// and for what its registry does to the manifests that it hands out.

import type { Native } from './native.d.ts';

declare const native: Native;

type Parameters = Record<string, unknown>;

function fill(pattern: string, parameters: Parameters = {}) {
  return pattern.replace(/:([^/]+)/g, (whole, name) => (parameters[name] === undefined ? whole : `${parameters[name]}`));
}

export class UmbPathPattern {
  #local: string;
  #base: string;
  constructor(local: string, base: UmbPathPattern | string = '') {
    const text = base instanceof UmbPathPattern && native.nestsPathPatterns() ? base.generateAbsolute() : `${base}`;
    this.#local = local;
    this.#base = text === '' || text.endsWith('/') ? text : `${text}/`;
  }
  generateLocal(parameters?: Parameters) {
    return fill(this.#local, parameters);
  }
  generateAbsolute(parameters?: Parameters) {
    return fill(this.#base + this.#local, parameters);
  }
  toAbsolutePatternString() {
    return this.#base + this.#local;
  }
  toString() {
    return this.#local;
  }
}

export class UmbModalToken {
  constructor(private alias: string) {}
  toString() {
    return this.alias;
  }
}

export class UmbContextToken {
  constructor(
    public contextAlias: string,
    public apiAlias = 'default',
  ) {}
  toString() {
    return `${this.contextAlias}#${this.apiAlias}`;
  }
}

const capitalized = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** A run of capitals is one word if a capitalized word or a word boundary ends it. Anything but ASCII is dropped. */
export function toCamelCase(text: string) {
  const words = text.match(/[A-Z][A-Z]+(?=[A-Z][a-z]|\b)|[A-Z]?[a-z]+\d*|\d+|[A-Z]/g) ?? [];
  return words.map((word, index) => (index ? capitalized(word.toLowerCase()) : word.toLowerCase())).join('');
}

export { toCamelCase as generateAlias };

export const fromCamelCase = (text: string) => capitalized(text.replace(/[A-Z]/g, ' $&'));

export function encodeFolderName(name: string) {
  const encoded = encodeURIComponent(name.toLowerCase().split(/\s+/).join('-'));
  return encoded.replace(/[_.!~*()]/g, '-').replaceAll("'", '');
}

export function umbDeepMerge(source: Parameters, fallback: Parameters) {
  const merged = { ...fallback };
  for (const [key, value] of Object.entries(source)) {
    const isNested = native.isPlain(value) && native.isPlain(fallback[key]);
    if (value !== undefined) merged[key] = isNested ? umbDeepMerge(value as Parameters, fallback[key] as Parameters) : value;
  }
  return merged;
}

/** A manifest with a kind is handed out as a copy, which shares all but its `meta`. */
export function withKind(manifest?: Parameters) {
  const defaults = manifest?.kind ? native.kindNamed(manifest.kind)?.manifest : undefined;
  if (!defaults) return manifest;
  const meta = defaults.meta ? { meta: { ...defaults.meta, ...manifest.meta } } : {};
  return { __isMatchedWithKind: true, ...defaults, ...manifest, ...meta };
}

export function byWeight(manifests: Parameters[], keeps = (_manifest: Parameters) => true) {
  const kept = manifests.filter((manifest) => keeps(manifest));
  return kept.map((manifest) => withKind(manifest)).sort((a, b) => (b.weight || 0) - (a.weight || 0));
}
