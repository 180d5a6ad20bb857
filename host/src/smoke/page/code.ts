// The code of extensions: importing it without running an action, and finding it in its script.
import { loadManifestApi, loadManifestElement, loadManifestPlainJs } from '@umbraco-cms/backoffice/extension-api';
import type { Backoffice } from '../../browser/backoffice.ts';
import { manifestOf } from '../../browser/umbraco/extensions.ts';
import type { Manifest } from '../../browser/umbraco/types.ts';
import type { Outcome, Span, Step } from '../generated/types.ts';
import { tellThrown } from './umbraco.ts';
import { within } from './within.ts';

/** Umbraco has loaded these by itself, and a failure was heard then. */
const isStarter = ({ type }: Manifest): boolean => type === 'bundle' || /entryPoint$/i.test(type);

/** The browser fetches a few modules at a time, so a longer queue would use up their time. */
const AT_ONCE = 24;

/** Its classes and functions. It throws where Umbraco would. */
async function codeOf({ type, element, elementName, api, js }: Manifest): Promise<unknown[]> {
  const isClass = typeof js === 'function' && Boolean(js.prototype);
  const [drawing, acting, module] = await Promise.all([
    element && loadManifestElement(element as string),
    api && loadManifestApi(api as string),
    js && !isClass && type !== 'bundle' && loadManifestPlainJs(js as string),
  ]);
  if (element && !drawing && !elementName) throw new Error('Its `element` module exports no `element` or `default`.');
  if (api && !acting) throw new Error('Its `api` module exports no `api` or `default`.');
  const exported = ['default', 'element', 'api', 'onInit'].map((name): unknown => Reflect.get(Object(module), name));
  return [drawing, acting, isClass && js, ...exported, elementName && customElements.get(elementName)];
}

async function eachManifest(
  backoffice: Backoffice,
  aliases: string[],
  work: (manifest: Manifest) => Promise<void>,
): Promise<void> {
  const queue = aliases.flatMap((alias) => manifestOf(backoffice, alias) ?? []).values();
  const takeFromQueue = async (): Promise<void> => {
    for (const manifest of queue) await work(manifest);
  };
  await Promise.all(Array.from({ length: AT_ONCE }, takeFromQueue));
}

export async function load(backoffice: Backoffice, aliases: string[], timeoutMs: number): Promise<Outcome> {
  const byName: Manifest[] = [];
  await eachManifest(backoffice, aliases, async (manifest) => {
    if (isStarter(manifest)) return;
    try {
      const [drawing] = await within(2 * timeoutMs, codeOf(manifest));
      if (!drawing && manifest.elementName) byName.push(manifest);
    } catch (thrown) {
      tellThrown('failed-script', thrown, manifest.alias);
    }
  });
  // Any of the other modules may be the one that defines it.
  for (const { alias, elementName = '' } of byName.filter((each) => !customElements.get(each.elementName ?? '')))
    tellThrown('failed-script', `No script defines its element, <${elementName}>.`, alias);
  return {};
}

/** The source of a class and of those that it extends, which is exactly as it stands in its script. */
const sourcesOf = (code: unknown): string[] =>
  typeof code === 'function' ? [Function.prototype.toString.call(code), ...sourcesOf(Object.getPrototypeOf(code))] : [];

function positionIn(text: string, offset: number): [number, number] {
  const lines = text.slice(0, offset).split(/\r\n?|[\n\u2028\u2029]/);
  return [lines.length, (lines.at(-1)?.length ?? 0) + 1];
}

export async function locate(
  backoffice: Backoffice,
  { scripts, aliases }: Extract<Step, { step: 'locate' }>,
  timeoutMs: number,
): Promise<Outcome> {
  const read = (script: string): Promise<string> =>
    within(
      timeoutMs,
      fetch(script).then((response) => response.text()),
    );
  const texts = await Promise.all(scripts.map((script) => read(script).catch(() => '')));
  const spans: Span[] = [];
  await eachManifest(backoffice, aliases, async (manifest) => {
    const code = await within(timeoutMs, codeOf(manifest)).catch(() => []);
    for (const source of new Set(code.flatMap(sourcesOf))) {
      texts.forEach((text, index) => {
        for (let start = text.indexOf(source); start >= 0; start = text.indexOf(source, start + source.length)) {
          const [from, to] = [positionIn(text, start), positionIn(text, start + source.length - 1)];
          spans.push({ alias: manifest.alias, script: scripts[index], from, to });
        }
      });
    }
  });
  return { spans: spans.sort((a, b) => a.alias.localeCompare(b.alias)) };
}
