import { aliases, doc, expect, id, sharing } from './agent.ts';

const test = sharing({ latency: 100 });

test('lists sections and their menus', async ({ agent, page }) => {
  expect(await agent.call('get_location')).toMatchObject({
    section: 'Umb.Section.Content',
    entityType: null,
    user: { name: 'admin' },
  });
  const { sections } = await agent.call('list_sections');
  expect(sections.map(({ label }) => label)).toEqual(
    await page
      .locator('umb-backoffice-header-sections uui-tab[data-mark]')
      .evaluateAll((tabs) => tabs.map((tab) => tab.label)),
  );
  const menu = await agent.call('list_section_menu', { section: 'settings' });
  expect(menu.sidebarApps.flatMap((app) => app.menuItems)).toContainEqual(
    expect.objectContaining({ label: 'Data Types', treeAlias: 'Umb.Tree.DataType', entityType: 'data-type-root' }),
  );
});

test('finds a landmark by its words, and goes there', async ({ agent }) => {
  const { landmarks } = await agent.call('find_landmark', { query: 'helth check' });
  expect(landmarks[0]).toMatchObject({ type: 'dashboard', href: 'section/settings/dashboard/health-check' });
  expect(await agent.call('navigate', { path: landmarks[0].href })).toMatchObject({
    completed: true,
    location: { section: 'Umb.Section.Settings' },
  });
});

test('walks a tree and searches', async ({ agent }) => {
  const top = await agent.call('get_tree_items', { treeAlias: 'Umb.Tree.Document' });
  expect(top).toMatchObject({ root: { entityType: 'document-root', unique: null }, total: 2 });
  const children = await agent.call('get_tree_items', {
    treeAlias: 'Umb.Tree.Document',
    parent: doc(top.items[0].unique),
    take: 3,
  });
  expect(children.items.map(({ name }) => name)).toEqual(['About', 'Products', 'Blog']);
  expect((await agent.call(children.next.tool, children.next.input)).items).toEqual([
    { ...doc(id('contact')), name: 'Contact' },
  ]);
  expect((await agent.call('search_entities', { query: 'alic' })).items).toEqual([
    { ...doc(id('alice')), name: 'Alice', path: 'Home/About/Team/Alice' },
  ]);
});

test('opens an entity and publishes it', async ({ agent, lab, page }) => {
  const opened = await agent.call('open_entity', doc(id('contact')));
  expect(opened).toMatchObject({
    completed: true,
    location: { section: 'Umb.Section.Content', unique: id('contact') },
    workspace: { name: 'Contact' },
  });
  await page.locator('umb-property-editor-ui-text-box input').fill('Write to us');
  const info = await agent.call('get_workspace_info');
  expect(info.hasUnsavedChanges).toBe(true);
  expect(aliases(info.actions)).toContain('Umb.Document.WorkspaceActionMenuItem.Unpublish');
  expect((await agent.call('find_landmark', { query: 'info' })).landmarks[0].href).toMatch(/invariant\/view\/info$/);
  expect(await agent.call('run_workspace_action', { action: 'Save and publish' })).toMatchObject({ completed: true });
  expect(lab.site.get('contact')).toMatchObject({ state: 'Published', values: [{ value: 'Write to us' }] });
});

test('runs a create option; saving is refused until it is valid, and then waits for the new address', async ({
  agent,
  lab,
  page,
}) => {
  const folder = { entityType: 'document-type-folder', unique: id('typeFolder') };
  const { available } = await agent.call('run_create_option', folder);
  expect(await agent.call('run_create_option', { ...folder, action: available[0].label })).toMatchObject({
    completed: true,
    workspace: { isNew: true },
  });
  expect(await agent.try('run_workspace_action', { action: 'Save' })).toMatchObject({
    code: 'validation-failed',
    completed: false,
  });
  await page.locator('umb-input-with-alias input').first().fill('Quote');
  const saved = await agent.call('run_workspace_action', { action: 'Save' });
  expect(lab.site.nodes.at(-1)).toMatchObject({
    kind: 'document-type',
    name: 'Quote',
    parent: id('typeFolder'),
    id: saved.location.unique,
  });
  expect(await agent.call('run_workspace_action', { action: 'Save' })).toMatchObject({ completed: true });
});

const run = (agent, action) => agent.call('run_entity_action', { ...doc(id('history')), action });

test('cancels, which is no failure', async ({ agent, lab }) => {
  const history = lab.site.get('history');
  const cancelled = await agent.click(await run(agent, 'Trash'), 'Cancel');
  expect([cancelled.isError, cancelled.completed, cancelled.cancelled, history.isTrashed]).toEqual([
    undefined,
    false,
    true,
    false,
  ]);
});

test('moves to an item that the picker has not expanded', async ({ agent, lab }) => {
  const history = lab.site.get('history');
  const picker = await run(agent, 'Umb.EntityAction.Document.MoveTo');
  const { key } = picker.modals[0];
  expect(await agent.try('select_picker_item', { key, unique: history.id })).toMatchObject({ code: 'disabled' });
  const picked = await agent.call('select_picker_item', { key, name: 'widget' });
  expect(await agent.click(picked, picked.modals[0].buttons.at(-1).label)).toMatchObject({ completed: true });
  expect(history.parent).toBe(id('widget'));
});

test('trashes, restores and deletes through the modals', async ({ agent, lab }) => {
  const history = lab.site.get('history');
  const asked = await run(agent, 'Trash');
  expect(asked).toMatchObject({
    completed: false,
    modals: [{ buttons: [{ id: 'cancel' }, { id: 'confirm', label: 'Trash' }] }],
  });
  expect(asked.modals[0].buttons[1].disabled).toBeUndefined();
  expect(await agent.click(asked, 'Trash')).toMatchObject({ completed: true });
  expect(history.isTrashed).toBe(true);

  expect(await agent.click(await run(agent, 'Restore'), 'Restore')).toMatchObject({ completed: true });
  expect(history).toMatchObject({ isTrashed: false, parent: id('widget') });

  const campaign = { ...doc(id('oldCampaign')), action: 'Delete' };
  const preview = await agent.call('run_entity_action', campaign);
  expect(preview).toMatchObject({
    completed: false,
    needsConfirmation: true,
    preview: { name: 'Old campaign', children: { names: ['Old offer'] } },
  });
  expect(await agent.click(await agent.call(preview.next.tool, preview.next.input), 'Delete')).toMatchObject({
    completed: true,
  });
  expect([lab.site.get('oldCampaign'), lab.site.get('oldOffer')]).toEqual([undefined, undefined]);
});

test("follows Create through its dialog to a new page's workspace", async ({ agent }) => {
  const dialog = await agent.call('run_entity_action', {
    entityType: 'document-root',
    unique: null,
    action: 'Umb.EntityAction.Document.Create',
  });
  const opened = await agent.click(dialog, 'Page');
  expect(opened).toMatchObject({ completed: true });
  expect(opened.location.href).toContain(`document/create/parent/document-root/null/${id('pageType')}`);
});
