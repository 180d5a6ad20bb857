import fs from 'node:fs';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, NATIVE, test } from './project.ts';

const FORM = 'section/forms/workspace/acme-form/edit/1';
/** A call of each tool, and the command line that asks the same. */
const CALLS = [
  ['find', { words: 'clear entries' }, 'find "clear entries"'],
  ['explain', { alias: 'Licence', group: 'editors' }, 'explain Licence --group editors'],
  ['explain', { alias: 'Umb.Condition.WorkspaceAlias' }, 'explain Umb.Condition.WorkspaceAlias'],
  ['check', {}, 'check'],
  ['controls', { entityType: 'document', group: 'writers' }, 'controls --entity-type document --group writers'],
  ['landmarks', { group: 'writers+translators' }, 'landmarks --group writers+translators'],
  ['url', { entityType: 'acme-form', unique: '1' }, 'url --entity-type acme-form --unique 1'],
  ['locate', { url: FORM }, `locate ${FORM}`],
];

const aliasesIn = (answer) => JSON.stringify(answer).match(/"alias":"[^"]*"/g) ?? [];

for (const build of ['native', 'npm']) {
  test(`the official client lists and calls every tool of the ${build} MCP server @newest`, async ({ project }) => {
    project.copyExample();
    const command = build === 'native' ? NATIVE : project.path('node_modules/.bin/backoffice-nav');
    const client = new Client({ name: 'test', version: '1' });
    const errors = [];
    client.onerror = (error) => errors.push(error);
    await client.connect(new StdioClientTransport({ command, args: ['mcp', '.'], cwd: project.folder }));
    const attempt = async (name, input) => {
      const { content, isError } = await client.callTool({ name, arguments: input });
      expect(content[0].text.length).toBeLessThan(9000);
      return isError ? content[0].text : JSON.parse(content[0].text);
    };
    const byCommand = async (words) => JSON.parse((await project.run(`"${NATIVE}" ${words} . --format json`)).stdout);

    const { tools } = await client.listTools();
    expect(tools.map(({ name }) => name)).toEqual([...new Set(CALLS.map(([name]) => name))]);
    expect(tools.every(({ annotations }) => annotations.readOnlyHint)).toBe(true);
    for (const [name, input, words] of CALLS) expect(await attempt(name, input), words).toEqual(await byCommand(words));

    await test.step('pages hold the whole answer, in order', async () => {
      const pages = [await attempt('landmarks', { hidden: true })];
      while (pages.at(-1).nextSkip)
        pages.push(await attempt('landmarks', { hidden: true, skip: pages.at(-1).nextSkip }));
      expect(pages.length).toBeGreaterThan(1);
      const whole = await byCommand('landmarks --hidden');
      expect([...new Set(aliasesIn(pages))]).toEqual([...new Set(aliasesIn(whole))]);
      const { matches, total } = await byCommand('find document --skip 3 --take 2');
      expect(await attempt('find', { words: 'document', skip: 3, take: 2 })).toMatchObject({
        matches,
        total,
        nextSkip: 5,
      });
    });

    await test.step('no argument names a file or a flag', async () => {
      const lists = { sections: [], fallbackPermissions: [], permissions: [], languages: [] };
      const flags = { hasAccessToAllLanguages: true, documentRootAccess: true, mediaRootAccess: true };
      project.write({ 'groups.json': { items: [{ name: 'From a file', ...lists, ...flags }] } });
      expect((await project.run(`"${NATIVE}" landmarks --group groups.json`)).status).toBe(0);
      for (const group of ['groups.json', 'editors+groups.json', '-'])
        expect(await attempt('landmarks', { group })).toContain('is not a default user group');
      for (const key of ['context', 'user', 'siteGroups', 'out', 'umbraco', 'paths'])
        expect(await attempt('controls', { [key]: 'groups.json' })).toContain(key);
      expect(await attempt('explain', { alias: '--out=written' })).toContain('no extension has the alias');
      expect(fs.existsSync(project.path('written'))).toBe(false);
      expect(await attempt('map', {})).toContain('no tool is called `map`');
    });

    await test.step('it sees edits, and outlives a broken file', async () => {
      const file = 'src/forms/actions/manifests.ts';
      project.edit(file, 'Form.ClearEntries', 'Form.EmptyEntries');
      expect((await attempt('find', { words: 'empty entries' })).matches[0].alias).toBe(
        'Acme.EntityAction.Form.EmptyEntries',
      );
      const good = project.read(file);
      project.write({ [file]: 'export const = ;' });
      expect((await attempt('check', {})).diagnostics).toContainEqual(
        expect.objectContaining({ rule: 'syntax-error', file }),
      );
      expect((await attempt('find', { words: 'trash' })).warning).toContain(file);
      project.write({ [file]: good });
      expect(await attempt('find', { words: 'trash' })).not.toHaveProperty('warning');
    });

    await client.close();
    expect(errors).toEqual([]);
    expect(await project.run(`"${command}" mcp .`)).toEqual({ status: 0, stdout: '', stderr: '' });
    expect(await project.run(`"${command}" mcp nowhere`)).toMatchObject({ status: 2, stdout: '' });
  });
}
