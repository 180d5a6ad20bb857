// Follows the doc pages as a new user would: a block that starts with a file's name is saved, and `sh` blocks are run.
import fs from 'node:fs';
import path from 'node:path';
import { ROOT } from '../lab/backoffice.ts';
import { findChromium, OFFLINE_FLAGS } from '../lab/chromium.ts';
import { installExample } from '../lab/test.ts';
import { expect, test, type Project, type RunOptions } from './project.ts';

/** Gives what the commands printed. The project has already installed what the pages say to. */
async function follow(
  project: Project,
  page: string,
  options: RunOptions & { address?: string } = {},
): Promise<string> {
  const text = fs.readFileSync(path.join(ROOT, page), 'utf8');
  const local = text.replaceAll('http://127.0.0.1:5180', options.address ?? '');
  let printed = '';
  for (const [, language, code] of local.matchAll(/^```(\w+)\n(.*?)^```$/gms)) {
    const file = /^(?:\/\/|#) (\S+\.\w+)\n/.exec(code)?.[1];
    if (file) project.write({ [file]: code });
    const lines = language === 'sh' ? code.trim().split('\n') : (code.match(/(?<=- run: ).*/g) ?? []);
    for (const line of lines.filter((each) => !/^npm (install|ci)/.test(each)))
      printed += await project.succeed(line, options);
  }
  return printed;
}

test("the package author's page @newest", async ({ project }) => {
  project.copyExample();
  expect(await follow(project, 'docs/package-authors.md')).toContain('2 passed');
  const compile =
    'tsc --noEmit --strict --skipLibCheck --target es2022 --module preserve tests/names.ts tests/manifests.test.ts';
  await project.succeed(compile);

  project.edit('src/forms/actions/manifests.ts', 'Form.ClearEntries', 'Form.EmptyEntries');
  const stale = await project.run('backoffice-nav catalog . --out backoffice-catalog.json --check');
  expect(stale).toMatchObject({ status: 1, stdout: expect.stringContaining('EmptyEntries') });
  await project.succeed('vite build');
  expect((await project.run(compile)).stdout).toMatch(/names.ts.*Acme.EntityAction.Form.ClearEntries/);
});

test('the page on toolsets @newest', async ({ project }) => {
  expect(await follow(project, 'docs/toolsets.md')).toContain('"name": "acme_add_field"');
});

test("the npm package's README @newest", async ({ project }) => {
  project.copyExample();
  expect(await follow(project, 'host/README.md')).toContain('section/forms');
});

test("the test writer's page, in a CommonJS project, with no host in the site @newest", async ({ project, lab }) => {
  installExample(lab);
  // The lab's flags keep the browser on this machine.
  const flags = OFFLINE_FLAGS.map((flag) => `'${flag}'`).join(' ');
  project.write({ 'chromium.sh': `#!/bin/sh\nexec '${findChromium()}' ${flags} "$@"` });
  fs.chmodSync(project.path('chromium.sh'), 0o755);
  const env = { CHROMIUM: project.path('chromium.sh') };

  const printed = await follow(project, 'docs/test-writers.md', { env, address: new URL(lab.url()).origin });
  expect(printed).toContain('3 passed');
  expect(printed).toContain('(from site.json)');
  expect([lab.site.get('history').isTrashed, lab.site.get('manual').name]).toEqual([true, 'Manual, revised']);
  await project.succeed('tsc --noEmit --strict --skipLibCheck --target es2022 --module commonjs *.spec.ts');
});

test('the npm package carries the docs, and their links lead somewhere in it @newest', ({ project }) => {
  const folder = project.path('node_modules/backoffice-navigator');
  const pages = fs.readdirSync(path.join(folder, 'docs'));
  expect(pages).toEqual(fs.readdirSync(path.join(ROOT, 'docs')));
  const links = ['README.md', ...pages.map((page) => `docs/${page}`)]
    .filter((page) => page.endsWith('.md'))
    .flatMap((page) => {
      const prose = fs.readFileSync(path.join(folder, page), 'utf8').replace(/^```.*?^```|`[^`\n]*`/gms, '');
      return [...prose.matchAll(/\]\((?!https?:)([^)#]+)/g)].map(([, target]) => path.join(page, '..', target));
    });
  expect(links).toContain(path.normalize('docs/commands.md'));
  expect(links.filter((link) => !fs.existsSync(path.join(folder, link)))).toEqual([]);
});
