import * as esbuild from 'esbuild';
import type { Lab } from '../lab/lab.ts';

/** Serves a module of `browser/` from the lab, and gives its URL. */
export async function serve(lab: Lab, name: string): Promise<string> {
  const { outputFiles } = await esbuild.build({
    entryPoints: [`${import.meta.dirname}/browser/${name}.ts`],
    bundle: true,
    write: false,
    format: 'esm',
    packages: 'external',
  });
  lab.plugins.write(`Acme/${name}.js`, outputFiles[0].text);
  return `/App_Plugins/Acme/${name}.js`;
}
