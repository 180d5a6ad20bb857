import { diff, formatDiff, load, LoadError } from '../../host/dist/esm/node/index.js';
import { EXAMPLE, expect, NATIVE, test } from './project.ts';

const WRITER = { user: 'writers', entity: { entityType: 'document', isTrashed: false } };

test("each verb gives the command's JSON @newest", async ({ project }) => {
  project.copyExample();
  const backoffice = load('.', { cwd: project.folder, umbraco: 17 });
  const publish = 'Umb.EntityAction.Document.Publish';
  for (const [words, answer] of Object.entries({
    manifests: backoffice.manifests(),
    'catalog --all': backoffice.catalog({ all: true }),
    'landmarks --context -': backoffice.landmarks(WRITER),
    'controls --context - --hidden': backoffice.controls(WRITER, { hidden: true }),
    'landmarks --group editors,writers': backoffice.landmarksMatrix([{ user: 'editors' }, { user: 'writers' }]),
    'controls --context - --matrix': backoffice.controlsMatrix([WRITER]),
    [`explain ${publish} --context -`]: backoffice.explain(publish, WRITER),
    'url --entity-type acme-form --unique 1': { href: backoffice.url({ entityType: 'acme-form', unique: '1' }) },
    'locate section/forms': backoffice.locate('section/forms'),
    check: backoffice.check(),
  })) {
    const line = `"${NATIVE}" ${words} . --umbraco 17 --format json`;
    expect(answer, words).toStrictEqual(
      JSON.parse((await project.run(line, { input: JSON.stringify(WRITER) })).stdout),
    );
  }
  expect(backoffice.files).toContain(project.path('src/index.ts'));
});

test('diff and the maps equal those of the command @newest', async ({ project }) => {
  const [v1, v2] = ['v1', 'v2'].map((version) => `${EXAMPLE}/../../upgrade/${version}`);
  const [before, after] = [v1, v2].map((input) => load(input, { cwd: project.folder }));
  const native = async (words) => (await project.run(`"${NATIVE}" ${words}`)).stdout;
  const contexts = [{ user: 'editors' }];

  const changes = diff(before, after, { contexts });
  expect(changes.access).toMatchObject([{ effect: 'loses', alias: 'Reviews.Delete' }]);
  expect(changes).toStrictEqual(JSON.parse(await native(`diff "${v1}" "${v2}" --group editors --format json`)));
  expect(formatDiff('markdown', before, after)).toBe(await native(`diff "${v1}" "${v2}" --format markdown`));
  expect(diff(before.catalog(), after).breaking).toBe(true);
  expect(() => diff(before.catalog(), after, { contexts })).toThrow('a saved catalog cannot say who sees what');

  expect(after.map(contexts)).toBe(await native(`map "${v2}" --group editors`));
  expect(after.mermaid('Reviews.Delete')).toBe(await native(`map "${v2}" --format mermaid --around Reviews.Delete`));
});

test('a mistake throws an error that names it, and the next call works @newest', () => {
  expect(() => load('nowhere')).toThrow(LoadError);
  expect(() => load('nowhere')).toThrow('`nowhere` does not exist');
  const backoffice = load(EXAMPLE);
  expect(() => backoffice.controls({ entity: { trashed: true } })).toThrow('unknown field `trashed`');
  expect(() => backoffice.explain('Acme.Section.Froms')).toThrow('did you mean `Acme.Section.Forms`');
  expect(() => backoffice.url({ entityType: 'document', create: true })).toThrow('`documentTypeUnique`');
  expect(() => backoffice.check({ check: { rules: { 'unknwon-menu': 'off' } } })).toThrow('no rule is called');
  expect(backoffice.packages).toEqual(['Acme Forms']);
  expect(backoffice.locate('section/forms').section).toBe('Acme.Section.Forms');
});

test('every entry loads and has types, through require and import @newest', async ({ project }) => {
  const source = `import { load, type Backoffice, type Context, type LoadedBackoffice } from 'backoffice-navigator';
import { backofficeNavigator } from 'backoffice-navigator/vite';
import { Backoffice as OldName, BackofficePage, test } from 'backoffice-navigator/playwright';
const context: Context = { user: 'editors', section: null };
// @ts-expect-error: no such fact
export const wrong: Context = { entity: { trashed: true } };
export const attach: typeof BackofficePage.attach = OldName.attach;
export function check(backoffice: LoadedBackoffice, sameType: Backoffice = backoffice) {
  const fromElsewhere = { check: { rules: { 'missing-term': 'off' }, ignore: [{ alias: 'A', rule: 'broken-link' }] } };
  sameType.check(fromElsewhere);
  sameType.check({} as object);
  backoffice.check({ check: { rules: { 'missing-term': 'off', 'broken-link': 'note' } } });
  // @ts-expect-error: no such level
  backoffice.check({ check: { rules: { 'missing-term': 'of' } } });
  // @ts-expect-error: no such rule
  backoffice.check({ check: { rules: { 'missing-trem': 'off' } } });
  // @ts-expect-error: no such rule
  backoffice.check({ check: { ignore: [{ alias: 'A', rule: 'broken-lnk' }] } });
}
const href: string | null = load().landmarks(context).sections[0].href;
console.log(href, backofficeNavigator().name, typeof test);`;
  project.write({ 'a.mts': source, 'a.cts': source });
  await project.succeed('tsc --strict --skipLibCheck --module nodenext a.mts a.cts');
  for (const file of ['a.mjs', 'a.cjs']) {
    const stdout = 'section/content backoffice-navigator function\n';
    expect(await project.run(`node ${file}`)).toEqual({ status: 0, stdout, stderr: '' });
  }
});

test('generated types build the hrefs that `url` does, and keep any name as text @newest', async ({ project }) => {
  const name = '"\'`${x}*/\\\n\u2028';
  const workspace = (entityType: string) => ({
    type: 'workspace',
    kind: 'default',
    alias: entityType,
    name,
    meta: { entityType },
  });
  project.write({
    'odd/umbraco-package.json': { name: 'Odd', extensions: [workspace(name), workspace('__proto__')] },
    'use.ts': `import { aliases, urls } from './core';
import * as odd from './odd';
const parent = { parentEntityType: 'document-root', parentUnique: null, documentTypeUnique: 'T' };
// @ts-expect-error: the unique is missing
void (() => urls.document.edit({}));
console.log(JSON.stringify([
  urls.document.create(parent),
  urls.document.create({ ...parent, blueprintUnique: 'B' }),
  urls.document['Umb.WorkspaceView.Document.Info']({ unique: 'U', variantId: 'da-DK' }),
  urls.script.edit({ unique: '/lib/app.min.js' }),
  urls.language.create(),
  aliases.section.includes('Umb.Section.Media'),
  Object.keys(odd.urls),
]));`,
    'empty/umbraco-package.json': { name: 'Empty', extensions: [] },
  });
  await project.succeed('backoffice-nav catalog --out core.ts && backoffice-nav catalog odd --out odd.ts');
  await project.succeed('backoffice-nav catalog empty --out empty.ts');
  await project.succeed(
    'tsc --strict --noUnusedLocals --skipLibCheck --target es2022 --module commonjs use.ts empty.ts',
  );
  const core = load();
  const create = (params: object) =>
    core.url({ entityType: 'document', create: true, params: { documentTypeUnique: 'T', ...params } });
  expect(JSON.parse(await project.succeed('node use.js'))).toEqual([
    create({}),
    create({ blueprintUnique: 'B' }),
    core.url({ entityType: 'document', unique: 'U', variant: 'da-DK', view: 'info' }),
    core.url({ entityType: 'script', unique: '/lib/app.min.js' }),
    core.url({ entityType: 'language', create: true }),
    true,
    [name, '__proto__'],
  ]);
});
