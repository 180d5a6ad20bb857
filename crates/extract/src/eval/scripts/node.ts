// Stand-ins for what a Vite config takes from Node and Vite. A path may keep `.` and `..`, or stay relative to the
// config's folder, and a file URL is simply a path.

const isAbsolute = (path: string) => /^([A-Za-z]:)?[\\/]/.test(path);

export const resolve = (...parts: string[]) => parts.reduce((a, b) => (isAbsolute(b) ? b : `${a}/${b}`), '.');
export const join = (...parts: string[]) => parts.join('/');
export const dirname = (path: string) => `${path}/..`;
export const fileURLToPath = (url: URL | string) => `${url}`;
export const normalizePath = (path: string) => path;
export const defineConfig = (config: unknown) => config;

export class URL {
  href: string;
  pathname: string;
  constructor(path: string, base: string) {
    this.href = this.pathname = resolve(dirname(base), path);
  }
  toString() {
    return this.href;
  }
}

type Config = Record<string, unknown>;

const isConfig = (value: unknown): value is Config => typeof value === 'object' && value !== null && !Array.isArray(value);

export function mergeConfig(defaults: Config, overrides: Config) {
  const merged = { ...defaults };
  for (const [key, value] of Object.entries(overrides)) {
    const old = merged[key];
    merged[key] = isConfig(old) && isConfig(value) ? mergeConfig(old, value) : value;
  }
  return merged;
}

/** The config that `vite build` gets from a config file's default export. */
export const forBuild = (config: unknown) =>
  typeof config === 'function' ? config({ command: 'build', mode: 'production' }) : config;

export const process = { cwd: () => '.', env: { NODE_ENV: 'production' }, argv: [] };

export default { resolve, join, dirname, fileURLToPath, URL, ...process };
