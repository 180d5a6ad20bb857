// The real backoffice confirms that what `check` says will not load does not, and that nothing else is lost.
import { readdirSync, readFileSync } from 'node:fs';
import { backofficeNav } from '../lab/native-command.ts';
import { expect, openBackoffice, test } from '../lab/test.ts';

const CASES = ['removed-export-in-bundle', 'removed-export-in-element', 'removed-module'];

async function run(command: string, input: string, umbraco: number) {
  const running = backofficeNav([command, input, '--umbraco', String(umbraco), '--format', 'json']);
  return JSON.parse(await running.catch((error) => error.stdout));
}

/** The cases share their folder's name and some aliases, so each gets a vendor of its own. */
function install(lab, name: string, vendor: string) {
  const folder = `fixtures/mistakes/${name}/App_Plugins/Tide`;
  for (const file of readdirSync(folder)) {
    const text = readFileSync(`${folder}/${file}`, 'utf8');
    lab.plugins.write(`${vendor}/${file}`, text.replaceAll('Tide', vendor).replaceAll('tide', vendor.toLowerCase()));
  }
}

/** Each registered alias of a vendor, and whether its code loads. */
async function outcomes(vendor: string) {
  const { umbExtensionsRegistry } = await import('@umbraco-cms/backoffice/extension-registry');
  const { loadManifestPlainJs } = await import('@umbraco-cms/backoffice/extension-api');
  const own = umbExtensionsRegistry.getAllExtensions().filter(({ alias }) => alias.startsWith(`${vendor}.`));
  const loads = (code) => code.prototype ?? loadManifestPlainJs(code).catch(() => false);
  const outcome = async ({ alias, js, api, element }) => [
    alias.replace(vendor, 'Tide'),
    Boolean(await loads(js ?? api ?? element)),
  ];
  return Object.fromEntries(await Promise.all(own.map(outcome)));
}

test('the backoffice loses what check says it loses', async ({ lab, page, umbraco }) => {
  CASES.forEach((name, index) => install(lab, name, `Case${index}`));
  await openBackoffice(page, lab.url('section/content'));

  const working = [];
  for (const [index, name] of CASES.entries()) {
    const input = `fixtures/mistakes/${name}`;
    const errors = (await run('check', input, umbraco)).diagnostics.filter(({ severity }) => severity === 'error');
    const { extensions } = await run('manifests', input, umbraco);
    const expected = extensions.map(({ alias }) => [alias, errors.every((error) => error.alias !== alias)]);
    await expect.poll(() => page.evaluate(outcomes, `Case${index}`)).toEqual(Object.fromEntries(expected));
    working.push(expected.filter(([, loads]) => loads).length);
  }
  expect(working).toEqual(umbraco === 17 ? [3, 1, 0] : [0, 0, 0]);
});
