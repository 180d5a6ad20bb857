// Each way round a rule.
import { aliases, doc, expect, form, id, sharing, test } from './agent.ts';

const TRASH = 'Umb.EntityAction.Document.RecycleBin.Trash';
const DENIED = { isError: true, code: 'denied' };
const writes = (lab) =>
  lab.requests.filter(({ method, path }) => method !== 'GET' && !/hub|validate|compositions/i.test(path));

/** The person opens an action's modal from the open workspace's menu. */
async function openByHand(page, agent, alias) {
  await page
    .locator('umb-workspace-entity-action-menu #dropdown-button, umb-workspace-entity-action-menu #action-button')
    .first()
    .click();
  await page.locator(`uui-menu-item[data-mark="entity-action:${alias}"]`).filter({ visible: true }).click();
  await page.locator('umb-backoffice-modal-container uui-button').first().waitFor();
  return agent.call('list_modals');
}

test.describe('a rule', () => {
  const rules = [
    { action: TRASH, effect: 'deny' },
    { action: '*.Document.SaveAndPublish', effect: 'deny' },
    { action: 'Umb.EntityAction.Media.Create', effect: 'deny' },
    { action: '*.DocumentType.Folder', effect: 'deny' },
    { section: 'translation', effect: 'deny' },
    { entityType: 'data-type', effect: 'deny' },
    { tool: 'test_write', effect: 'deny' },
    { tool: 'umbraco_explain', effect: 'deny' },
    { action: 'Acme.EntityAction.Form.Delete', effect: 'ask' },
  ];
  const test = sharing({
    config: { rules, risks: { '*.Media.RecycleBin.Trash': 'permanent' } },
    packages: ['toolsets', 'oddities'],
  });
  const about = doc(id('about'));

  test('holds for an alias, a label, confirm and umbraco_call_tool, and unlists the action', async ({ agent, lab }) => {
    expect(aliases((await agent.call('list_actions', about)).entityActions)).not.toContain(TRASH);
    for (const action of [TRASH, TRASH.toLowerCase(), 'trash…']) {
      const input = { ...about, action, confirm: true };
      expect(await agent.try('run_entity_action', input)).toMatchObject({
        ...DENIED,
        error: expect.stringContaining('Rule 1'),
      });
      const wrapped = { name: 'umbraco_call_tool', input: { name: 'umbraco_run_entity_action', input } };
      expect(await agent.try('call_tool', wrapped)).toMatchObject(DENIED);
    }
    await agent.call('open_entity', about);
    expect(await agent.try('run_workspace_action', { action: 'Save and publish' })).toMatchObject(DENIED);
    expect(writes(lab)).toEqual([]);
  });

  test('holds for a tool, however it is reached', async ({ agent, page }) => {
    const listed = await page.evaluate(async () => (await backofficeNavigator.list()).map(({ name }) => name));
    for (const [name, input] of [
      ['test_write', {}],
      ['umbraco_explain', { alias: TRASH }],
    ]) {
      expect([...listed, ...(await agent.registered())]).not.toContain(name);
      expect(await agent.try('call_tool', { name, input })).toMatchObject(DENIED);
      expect(await agent.within(25_000, name, input)).toMatchObject(DENIED);
    }
  });

  test('holds for the button of a modal that the person opened, which can still be cancelled', async ({
    agent,
    lab,
    page,
  }) => {
    await agent.call('open_entity', about);
    const opened = await openByHand(page, agent, TRASH);
    expect(await agent.click(opened, 'Trash', { confirm: true })).toMatchObject(DENIED);
    expect(await agent.try('click_modal_button', { key: opened.modals[0].key, id: 'confirm' })).toMatchObject(DENIED);
    expect(await agent.click(opened, 'Cancel')).toMatchObject({ cancelled: true });
    expect(lab.site.get('about').isTrashed).toBe(false);
  });

  test("holds for a create option in Create's own dialog", async ({ agent }) => {
    const dialog = await agent.call('run_entity_action', {
      entityType: 'document-type-root',
      action: 'Umb.EntityAction.DocumentType.Create',
    });
    expect(await agent.click(dialog, 'Folder')).toMatchObject(DENIED);
    await agent.click(dialog, 'Cancel');
  });

  test('holds for the address that an action leads to', async ({ agent }) => {
    for (const parent of ['media-root/null', 'made-up/null']) {
      const path = `section/content/workspace/media/create/parent/${parent}/${id('imageType')}`;
      expect(await agent.try('navigate', { path })).toMatchObject(DENIED);
    }
  });

  test('holds for a section, and for what lives there when it is opened from another', async ({ agent }) => {
    const word = { entityType: 'dictionary', unique: id('labels') };
    expect(aliases((await agent.call('list_sections')).sections)).not.toContain('Umb.Section.Translation');
    expect((await agent.call('find_landmark', { query: 'translation' })).landmarks).toEqual([]);
    for (const [tool, input] of [
      ['navigate', { path: 'section/content/../translation' }],
      ['navigate', { path: `section/content/workspace/dictionary/edit/${word.unique}` }],
      ['open_entity', { ...word, section: 'content' }],
      ['list_section_menu', { section: 'Umb.Section.Translation' }],
      ['get_tree_items', { treeAlias: 'Umb.Tree.Dictionary' }],
      ['list_actions', word],
    ])
      expect(await agent.try(tool, input), tool).toMatchObject(DENIED);
  });

  test('holds for an entity type in trees, in searches, and where the person has opened it', async ({
    agent,
    page,
  }) => {
    expect(await agent.try('get_tree_items', { treeAlias: 'Umb.Tree.DataType' })).toMatchObject(DENIED);
    expect((await agent.call('search_entities', { query: 'textstring' })).items).toEqual([]);
    await page.evaluate(
      (unique) => history.pushState(null, '', `section/settings/workspace/data-type/edit/${unique}`),
      id('textstring'),
    );
    await page.getByTestId('workspace-action:Umb.WorkspaceAction.DataType.Save').waitFor();
    expect(await agent.try('run_workspace_action', { action: 'Save' })).toMatchObject(DENIED);
    expect(await agent.try('get_workspace_info')).toMatchObject(DENIED);
  });

  test('navigation never leaves the backoffice', async ({ agent, lab, page }) => {
    await agent.call('navigate', { path: 'section/content' });
    const before = page.url();
    const outside = [
      'https://elsewhere.test/umbraco/section/content',
      '//elsewhere.test',
      '\\\\elsewhere.test',
      'javascript:void 0',
    ];
    for (const path of [
      ...outside,
      '/',
      'logout',
      'section/../../x',
      'section/%2e%2e/%2e%2e/x',
      lab.url('management/api/v1/user/current'),
    ])
      expect(await agent.try('navigate', { path }), path).toMatchObject({ code: 'outside-backoffice' });
    const leaves = { entityType: 'media', unique: id('logo'), action: 'Odd.Leaves' };
    expect(await agent.try('run_entity_action', leaves)).toMatchObject({ code: 'outside-backoffice' });
    expect(page.url()).toBe(before);
  });

  test("the config's risk comes first, and a preview changes nothing", async ({ agent, lab }) => {
    const preview = await agent.call('run_entity_action', {
      entityType: 'media',
      unique: id('photos'),
      action: 'Trash',
    });
    expect(preview).toMatchObject({
      completed: false,
      needsConfirmation: true,
      preview: { risk: 'permanent', children: { names: ['Beach'] } },
    });
    expect([preview.modals, writes(lab)]).toEqual([undefined, []]);
  });

  test('only the person can answer `ask`', async ({ agent, lab, page }) => {
    const remove = () => agent.call('run_entity_action', { ...form('feedback'), action: 'Delete', confirm: true });
    const button = (name) => page.locator('backoffice-navigator-approval').getByRole('button', { name });
    expect(await remove()).toMatchObject({ completed: false, pending: true });
    expect((await agent.call('list_modals')).modals).toEqual([]);
    await button('Allow').evaluate((element) => element.click());
    expect(await remove()).toMatchObject({ pending: true });
    await button('Decline').click();
    expect(await remove()).toMatchObject({ completed: false, cancelled: true });

    expect(await remove()).toMatchObject({ pending: true });
    await button('Allow').click();
    expect(await agent.click(await remove(), 'Delete')).toMatchObject({ completed: true });
    expect(lab.site.get('feedback')).toBeUndefined();
  });

  test('the default preset asks before a user is changed', async ({ agent, page }) => {
    await agent.call('open_entity', { entityType: 'user', unique: id('user:editor') });
    expect(await agent.call('run_workspace_action', { action: 'Save', confirm: true })).toMatchObject({
      pending: true,
    });
    await page.keyboard.press('Escape');
    await expect(page.locator('backoffice-navigator-approval')).toHaveCount(0);
  });
});

test('the read-only preset lets nothing be written @newest', async ({ lab, page, start }) => {
  const agent = await start({ config: { preset: 'read-only' }, packages: ['toolsets'] });
  const { workspace } = await agent.call('open_entity', doc(id('about')));
  expect(workspace.actions).toEqual([]);
  expect(aliases((await agent.call('list_actions', doc(id('about')))).entityActions)).toEqual([
    'Umb.EntityAction.Document.Tree.ReloadChildrenOf',
  ]);
  expect(await agent.call('call_tool', { name: 'test_where' })).toEqual({ where: id('about') });
  for (const [tool, input] of [
    ['run_workspace_action', { action: 'Save' }],
    ['run_entity_action', { ...doc(id('about')), action: 'Trash', confirm: true }],
    ['call_tool', { name: 'test_write' }],
  ])
    expect(await agent.try(tool, input), tool).toMatchObject(DENIED);
  expect(await agent.click(await openByHand(page, agent, TRASH), 'Trash')).toMatchObject(DENIED);
  expect(writes(lab)).toEqual([]);
});
