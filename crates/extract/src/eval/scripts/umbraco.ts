// Stand-ins for the classes of core that manifests are computed from, for when core is built in.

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
