// The same tools drive the example package, with no code for it.
import { aliases, expect, form, id, sharing } from './agent.ts';

const test = sharing({ latency: 100 });
const run = (agent, key, action, more) => agent.call('run_entity_action', { ...form(key), action, ...more });

test('finds its landmarks, trees and items', async ({ agent }) => {
  const menu = await agent.call('list_section_menu', { section: 'Forms' });
  expect(menu.dashboards.map(({ label }) => label)).toEqual(['Overview', 'Licence']);
  expect(menu.sidebarApps[0].menuItems).toMatchObject([
    { label: 'Forms', entityType: 'acme-form-root' },
    { label: 'Data sources' },
  ]);
  const { root, items } = await agent.call('get_tree_items', { treeAlias: 'Acme.Tree.Form' });
  expect([root.name, ...items.map(({ name }) => name)]).toEqual(['Forms', 'Marketing', 'Feedback']);
  expect((await agent.call('search_entities', { query: 'news', entityType: 'acme-form' })).items).toMatchObject([
    form('newsletter'),
  ]);
});

test("runs the package's own condition, which answers late", async ({ agent }) => {
  const has = async (key) =>
    aliases((await agent.call('list_actions', form(key))).entityActions).includes(
      'Acme.EntityAction.Form.ClearEntries',
    );
  expect([await has('newsletter'), await has('feedback')]).toEqual([true, false]);
  const refused = await agent.try('run_entity_action', { ...form('feedback'), action: 'Clear entries' });
  expect(refused).toMatchObject({ code: 'hidden', error: expect.stringContaining('Acme.Condition.FormHasEntries') });
});

test("waits for work that is done in a button's click handler, and reports its failure", async ({ agent, lab }) => {
  const modal = await run(agent, 'newsletter', 'Clear entries', { confirm: true });
  const mend = lab.route('DELETE', '/umbraco/acme-forms/.+/entries', () => ({
    status: 500,
    json: { type: 'Error', status: 500, title: 'Disk full' },
  }));
  const failed = await agent.click(modal, 'Clear entries');
  expect(failed).toMatchObject({
    code: 'server-error',
    completed: false,
    error: expect.stringContaining('Disk full'),
  });
  mend();
  expect(await agent.click(failed, 'Clear entries')).toMatchObject({
    completed: true,
    notifications: [{ message: 'The entries are gone' }],
  });
  expect(lab.site.get('newsletter').fields.entryCount).toBe(0);
});

test("creates a form, with the package's toolset, and saves it", async ({ agent, lab, page }) => {
  const opened = await agent.call('run_create_option', {
    entityType: 'acme-form-folder',
    unique: id('events'),
    action: 'Contact form',
  });
  expect(opened.newTools).toContain(
    'acme_add_field(label: string, required?: boolean): Adds a field at the end of the open form.',
  );
  await agent.call('call_tool', { name: 'acme_add_field', input: { label: 'Phone' } });
  await page.locator('umb-workspace-header-name-editable input').fill('Ask us');
  const { location } = await agent.call('run_workspace_action', { action: 'Save' });
  expect(lab.site.get(location.unique)).toMatchObject({
    name: 'Ask us',
    parent: id('events'),
    fields: { fields: [{}, {}, { label: 'Phone' }] },
  });
});

test('moves and deletes', async ({ agent, lab }) => {
  const { modals } = await run(agent, 'feedback', 'Acme.EntityAction.Form.MoveTo');
  expect(await agent.try('select_picker_item', { key: modals[0].key, unique: id('newsletter') })).toMatchObject({
    code: 'disabled',
  });
  const picked = await agent.call('select_picker_item', { key: modals[0].key, unique: id('events') });
  await agent.click(picked, picked.modals[0].buttons.at(-1).label);
  expect(lab.site.get('feedback').parent).toBe(id('events'));
  expect(await agent.click(await run(agent, 'feedback', 'Delete', { confirm: true }), 'Delete')).toMatchObject({
    completed: true,
  });
  expect(lab.site.get('feedback')).toBeUndefined();
});

test('presses a footer button that has no manifest, and confirms an action of unknown risk', async ({ agent, lab }) => {
  const crm = { entityType: 'acme-data-source', unique: id('crm') };
  const { workspace, location } = await agent.call('open_entity', crm);
  expect([location.section, ...workspace.actions.map(({ label }) => label)]).toEqual([
    'Acme.Section.Forms',
    'Test connection',
    'Save',
  ]);
  expect(await agent.call('run_workspace_action', { action: 'test connection' })).toMatchObject({
    notifications: [{ message: 'The connection works' }],
  });
  const { next } = await agent.call('run_entity_action', { ...crm, action: 'Synchronize' });
  expect(lab.site.get('crm').fields.synchronized).toBeUndefined();
  expect(await agent.call(next.tool, next.input)).toMatchObject({ completed: true });
  expect(lab.site.get('crm').fields.synchronized).toBe(true);
});
