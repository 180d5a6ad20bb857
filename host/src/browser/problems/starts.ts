// The bundles and entry points that failed to start. Umbraco keeps no note of them.
import { loadManifestPlainJs } from '@umbraco-cms/backoffice/extension-api';
import type { Backoffice } from '../backoffice.ts';
import { abortable } from '../calls/abortable.ts';
import { OWN_PREFIX } from '../umbraco/dump.ts';
import { getPackages } from '../umbraco/server.ts';
import type { Manifest } from '../umbraco/types.ts';
import { wordsOf } from './errors.ts';

export interface FailedStart {
  package?: string;
  alias: string;
  error: string;
}

/** An import that is still under way has not failed. */
const IMPORT_MS = 1000;
/** The browser announces a rejection a little after it. */
const ON_INIT_MS = 20;

const found = new WeakMap<Backoffice, Promise<FailedStart[]>>();

async function failureOf({ problems }: Backoffice, script: string, isAlone: boolean): Promise<string | undefined> {
  const patience = AbortSignal.timeout(IMPORT_MS);
  try {
    // A module runs once. Importing one that failed gives the same error again.
    await abortable(loadManifestPlainJs(script), patience);
  } catch (thrown) {
    return thrown === patience.reason ? undefined : wordsOf(thrown);
  }
  // What `onInit` threw cannot be had again, so it is looked for among what was heard. A bundler may have moved the function.
  await new Promise((resolve) => setTimeout(resolve, ON_INIT_MS));
  const path = script.split('?')[0];
  const place = isAlone ? path.replace(/[^/]*$/, '') : path;
  const isIts = (line: string): boolean => line.includes(place) && /\bonInit\b/.test(line);
  const isOfStart = ({ kind, message }: { kind: string; message: string }): boolean =>
    kind === 'uncaught-error' || message.startsWith('[UmbExtensionInitializer]');
  const heard = problems.since(0).find((problem) => isOfStart(problem) && problem.stack?.split('\n').some(isIts));
  return heard?.message.replace(/^\[UmbExtensionInitializer\].*? extension /, '');
}

async function find(backoffice: Backoffice): Promise<FailedStart[]> {
  const starters = (backoffice.registry.getAllExtensions() as Manifest[]).filter(
    ({ type, alias, js }) =>
      /^bundle$|entryPoint$/i.test(type) && typeof js === 'string' && !alias.startsWith(OWN_PREFIX),
  );
  const folderOf = ({ js }: Manifest): string => String(js).replace(/[^/]*$/, '');
  const failures = await Promise.all(
    starters.map(async (manifest) => {
      const isAlone = starters.every((other) => other === manifest || !folderOf(other).startsWith(folderOf(manifest)));
      const error = await failureOf(backoffice, manifest.js as string, isAlone);
      return error === undefined ? [] : [{ alias: manifest.alias, error }];
    }),
  );
  const failed = failures.flat();
  const lists = failed.length > 0 ? [getPackages(), getPackages('public')] : [];
  const packages = (await Promise.all(lists).catch(() => [])).flat();
  const packageOf = (alias: string): string | undefined =>
    packages.find(({ extensions }) => extensions.some((each) => each.alias === alias))?.name;
  return failed.map((failure) => ({ package: packageOf(failure.alias), ...failure }));
}

export function failedStarts(backoffice: Backoffice): Promise<FailedStart[]> {
  if (!found.has(backoffice))
    found.set(
      backoffice,
      find(backoffice).finally(() => backoffice.problems.endStart()),
    );
  return found.get(backoffice)!;
}

export const inWords = ({ package: name, alias, error }: FailedStart): string =>
  `${name ?? 'A package'} failed to start, in \`${alias}\`: ${error}`;
