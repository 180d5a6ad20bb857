// Bundles a real, unmodified backoffice for the browser. Every public export is an entry point of its own, so that
// packages import "@umbraco-cms/backoffice/*" through the import map and share module instances with the app.
import { createHash, randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import * as esbuild from 'esbuild';

export const MAJORS = [18, 17] as const;
export type Major = (typeof MAJORS)[number];

export const ROOT = path.resolve(import.meta.dirname, '../..');
export const ASSETS = '/umbraco/backoffice';
const PACKAGE = '@umbraco-cms/backoffice';

export interface Backoffice {
  version: string;
  folder: string;
  imports: Record<string, string>;
}

// The code editor uses two import suffixes that only Vite knows. Stubbing them costs it its styles and workers.
const viteSuffixStubs: esbuild.Plugin = {
  name: 'vite-suffix-stubs',
  setup(build) {
    build.onResolve({ filter: /\?(worker|inline)$/ }, ({ path }) => ({ path, namespace: 'stub' }));
    build.onLoad({ filter: /./, namespace: 'stub' }, ({ path }) => ({
      contents: path.endsWith('?worker')
        ? 'export default class extends EventTarget { postMessage() {} terminate() {} }'
        : 'export default ""',
    }));
  },
};

/** Bundles on first use, into the installation's own cache folder. */
export async function bundleBackoffice(major: Major): Promise<Backoffice> {
  const modules = path.join(ROOT, `tests/backoffice/${major}/node_modules`);
  const source = path.join(modules, PACKAGE);
  const { version, exports } = JSON.parse(fs.readFileSync(path.join(source, 'package.json'), 'utf8')) as {
    version: string;
    exports: Record<string, string | null>;
  };

  const entryPoints: Record<string, string> = { app: path.join(source, 'dist-cms/apps/app/app.element.js') };
  const imports: Record<string, string> = {};
  for (const [key, file] of Object.entries(exports)) {
    if (!file?.endsWith('.js') || !fs.existsSync(path.join(source, file))) continue;
    entryPoints[path.posix.join('exports', key)] = path.join(source, file);
    imports[path.posix.join(PACKAGE, key)] = `${path.posix.join(ASSETS, 'exports', key)}.js`;
  }

  const recipe = createHash('sha256')
    .update(fs.readFileSync(import.meta.filename))
    .digest('hex')
    .slice(0, 12);
  const folder = path.join(modules, '.cache', `lab-${recipe}`);
  if (!fs.existsSync(folder)) {
    // Built aside, so that an interrupted run leaves no half bundle.
    const outdir = `${folder}-${randomUUID()}`;
    await bundle(modules, entryPoints, outdir);
    if (fs.existsSync(folder)) fs.rmSync(outdir, { recursive: true });
    else fs.renameSync(outdir, folder);
  }
  return { version, folder, imports };
}

async function bundle(modules: string, entryPoints: Record<string, string>, outdir: string): Promise<void> {
  const shared = { bundle: true, outdir, logLevel: 'error', tsconfigRaw: {} } as const;
  await esbuild.build({
    ...shared,
    entryPoints,
    format: 'esm',
    splitting: true,
    target: 'es2022',
    chunkNames: 'chunks/[name]-[hash]',
    minifyWhitespace: true,
    ignoreAnnotations: true, // "sideEffects" flags would drop custom element definitions
    loader: { '.css': 'empty', '.ttf': 'empty' },
    alias: undeclaredEditorPackages(modules),
    plugins: [viteSuffixStubs],
  });
  // The npm package has no page-level CSS. The theme comes from the UI library, whose layout changed in version 2.
  const themes = ['@umbraco-ui/uui/dist/themes/light.css', '@umbraco-ui/uui-css/dist/uui-css.css'].map((file) =>
    path.join(modules, file),
  );
  await esbuild.build({
    ...shared,
    entryPoints: themes
      .filter((file) => fs.existsSync(file))
      .slice(0, 1)
      .map((file) => ({ in: file, out: 'theme' })),
    loader: { '.woff': 'file', '.woff2': 'file' },
  });
}

/** 17.x imports packages of the rich text editor without declaring them, so npm may install them out of its reach. */
function undeclaredEditorPackages(modules: string): Record<string, string> {
  const nested = path.join(modules, '@tiptap/starter-kit/node_modules/@tiptap');
  const names = fs.existsSync(nested) ? fs.readdirSync(nested) : [];
  const unreachable = names.filter((name) => !fs.existsSync(path.join(modules, '@tiptap', name)));
  return Object.fromEntries(unreachable.map((name) => [`@tiptap/${name}`, path.join(nested, name, 'dist/index.js')]));
}
