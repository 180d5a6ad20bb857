import { aliases, changes, doc, expect, id, test } from './editor.ts';

test('no editing tool gets round a rule @newest', async ({ lab, edit }) => {
  const deny = (rule) => ({ ...rule, effect: 'deny' });
  const rules = [
    deny({ action: 'Umb.WorkspaceAction.Document.SaveAndPublish' }),
    deny({ action: 'Umb.EntityAction.Document.RecycleBin.Trash' }),
    deny({ tool: 'umbraco_set_document_property_value' }),
    deny({ entityType: 'media' }),
    deny({ tool: 'umbraco_click_modal_button', action: '*.Unpublish' }),
    deny({ tool: 'umbraco_select_picker_item', action: '*.MoveTo' }),
    deny({ tool: 'umbraco_fill_modal_fields' }),
    { action: 'Umb.WorkspaceAction.Document.Save', effect: 'confirm' },
  ];
  const { agent, tool, attempt } = await edit({
    config: { rules },
    href: `section/media/workspace/media/edit/${id('logo')}`,
  });
  const expectDenied = async (calls) => {
    for (const [name, input] of Object.entries(calls)) expect((await attempt(name, input)).code, name).toBe('denied');
  };

  const changed = await changes(lab, async () => {
    await expectDenied({
      get_document_state: {},
      get_page_content: {},
      list_form_fields: {},
      set_document_name: { name: 'x' },
    });
    await tool('open_document', { documentKey: id('ourStory') });
    await expectDenied({
      save_and_publish_document: {},
      create_document: { documentType: 'Page', name: 'Live', publish: true },
      set_document_values: { values: { title: 'x' } },
      set_form_field: { field: 'Title', value: 'x' },
      set_block_values: { alias: 'sections', key: id('top'), values: { text: 'x' } },
    });
    const blocks = [{ alias: 'sections', key: id('top'), values: { text: 'x' } }];
    for (const input of [{ publish: true }, { values: { title: 'x' } }, { blocks }])
      await expectDenied({ update_document: { documentKey: 'Our story', confirm: true, ...input } });
    for (const answers of [
      { action: 'Trash', submit: true },
      { action: 'Unpublish', submit: true },
      { action: 'Move to', pick: ['Blog'] },
      { action: 'Duplicate to', fields: { 'Include descendants': true } },
    ])
      await expectDenied({ run_entity_action: { ...doc('Team'), ...answers } });
    // Were a name looked up, the answer would tell which media items exist.
    await expectDenied({ open_entity: { entityType: 'media', unique: 'Beac' } });
    expect((await agent.call('list_modals')).modals).toEqual([]);
    expect(await tool('update_document', { documentKey: 'Team', name: 'People' })).toMatchObject({
      needsConfirmation: true,
      preview: { action: 'Save', name: 'Team', changes: [{ field: 'Name', value: 'People' }] },
    });
    await tool('open_document', { documentKey: id('blog') });
    const { bulkActions } = await tool('select_collection_items', { items: ['First post'] });
    expect(aliases(bulkActions)).toContain('Umb.EntityBulkAction.Document.MoveTo');
    expect(bulkActions.map(({ label }) => label)).not.toContain('Trash');
    await expectDenied({ run_bulk_action: { action: 'Trash' } });
    await expectDenied({ run_bulk_action: { action: 'Move to', pick: ['About'], submit: true } });

    await agent.call('open_entity', doc(id('about')));
    await tool('set_document_name', { name: 'Us' });
    expect(await tool('save_document')).toMatchObject({ completed: false, needsConfirmation: true });
  });
  expect(changed).toEqual({});
  expect(await changes(lab, () => tool('save_document', { confirm: true }))).toEqual({ 'about/name': 'Us' });
});

test('the read-only preset leaves the tools that read @newest', async ({ lab, page, edit }) => {
  const { tool, attempt } = await edit({ config: { preset: 'read-only' } });
  expect(await tool('open_document', { documentKey: 'Our story' })).toMatchObject({ contentType: 'story' });
  const names = (await page.evaluate(() => window.backofficeNavigator.list())).map(({ name }) => name);
  expect(names).toContain('umbraco_list_blocks');
  expect(names.filter((name) => /_(set|save|add|move|remove|update|create_document|open_new)/.test(name))).toEqual([]);
  const changed = await changes(lab, async () => {
    const moving = { ...doc('Team'), action: 'Move to', pick: ['Blog'], submit: true, confirm: true };
    expect((await attempt('run_entity_action', moving)).code).toBe('denied');
    expect((await attempt('update_document', { documentKey: 'Team', name: 'x' })).code).toBe('denied');
  });
  expect(changed).toEqual({});
});
