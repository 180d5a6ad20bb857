// `URL` and `import.meta`. An address is unknown as text, but the evaluator knows which file it leads to.

import type { Members, Native } from './native.d.ts';

declare const native: Native;

export class URL {
  #address: string;
  constructor(relative: unknown, base?: unknown) {
    const text = (value: unknown) =>
      native.isKnown(value) && native.isUncallable(value) && value instanceof URL ? value.href : value;
    this.#address = native.address(text(relative), text(base));
  }
  get href() {
    return this.#address;
  }
  set href(_href) {
    this.#address = native.unknown('a change to a URL');
  }
  get pathname() {
    return this.#address;
  }
  set pathname(path) {
    this.href = path;
  }
  toString() {
    return this.#address;
  }
}

/** As in the build that a package ships. */
const env = { MODE: 'production', PROD: true, DEV: false, SSR: false };

function glob(url: string, patterns: string | string[], { eager, import: name, query, as, ...others }: Members = {}) {
  if (Object.keys(others).length) return native.unknown('these options of `import.meta.glob`');
  const pick = (module: Members) => (name === undefined || name === '*' ? module : module[name as string]);
  const modules: Members = {};
  for (const [key, address] of native.glob([patterns].flat(), url)) {
    if (query || as) modules[key] = native.unknown('a file that is imported with a query');
    else modules[key] = eager ? pick(native.load(address)) : () => import(address).then(pick);
  }
  return modules;
}

export const meta = (url: string) => ({
  url,
  env,
  glob: (patterns: string[], options?: Members) => glob(url, patterns, options),
});
