import { doc, expect, id, test } from './editor.ts';

const NAMES = `get_location list_sections list_section_menu navigate open_entity get_tree_items search_entities
  run_entity_action run_create_option list_modals click_modal_button set_modal_value submit_modal close_modal
  select_picker_item sort_modal_items get_tool_description list_allowed_document_types open_document open_new_document
  create_document get_workspace_info run_workspace_action get_document_state get_property_value_shape set_document_name
  set_document_property_value save_document save_and_publish_document list_blocks add_block set_block_values move_block
  remove_block`.split(/\s+/);

test("Umbraco.Community.WebMCP's 34 tools are registered under its names, and take its inputs", async ({
  lab,
  edit,
}) => {
  const { agent } = await edit({ config: { surface: 'dynamic' } });
  const called = new Set();
  const call = async (name, input) => {
    called.add(name);
    await expect.poll(() => agent.registered()).toContain(`umbraco_${name}`);
    return agent.call(name, input);
  };
  const modalOf = async (key, action) => (await call('run_entity_action', { ...doc(id(key)), action })).modals[0].key;
  const variant = { culture: null, segment: null };

  expect((await call('list_sections')).sections[0].label).toBe('Content');
  expect(JSON.stringify(await call('list_section_menu', { section: 'media' }))).toContain('Umb.Tree.Media');
  expect(
    (await call('get_tree_items', { treeAlias: 'Umb.Tree.Document', parent: doc(id('home')), skip: 1, take: 1 })).items,
  ).toMatchObject([{ name: 'Products' }]);
  expect((await call('search_entities', { query: 'alice', entityType: 'document', take: 1 })).items).toMatchObject([
    { name: 'Alice' },
  ]);
  expect((await call('get_tool_description', { name: 'umbraco_create_document' })).annotations.consequentialHint).toBe(
    true,
  );
  expect((await call('run_create_option', { entityType: 'document-type-root', unique: null })).available).not.toEqual(
    [],
  );

  const { documentTypes } = await call('list_allowed_document_types', { parentDocumentKey: id('home') });
  expect(documentTypes).toContainEqual({ unique: id('story'), alias: 'story', name: 'Story' });
  await call('open_new_document', { documentTypeKey: id('story'), parentDocumentKey: id('home') });
  expect(await call('get_workspace_info')).toMatchObject({ isNew: true });
  for (const input of [{ alias: 'title', ...variant }, { dataTypeKey: id('textstring') }]) {
    expect((await call('get_property_value_shape', input)).properties).toMatchObject([{ schema: { type: 'string' } }]);
  }
  await call('set_document_name', { name: 'Tale', ...variant });
  await call('set_document_property_value', { alias: 'title', value: 'Once', ...variant });
  const alias = 'sections';
  const keys = [];
  for (const text of ['A', 'B', 'C']) {
    keys.push(
      (await call('add_block', { alias, blockType: 'Quote', values: { text }, settings: { color: 'red' }, ...variant }))
        .key,
    );
  }
  await call('set_block_values', { alias, key: keys[0], values: { text: 'Z' }, settings: { color: 'tan' } });
  await call('move_block', { alias, key: keys[2], index: 0 });
  await call('remove_block', { alias, key: keys[1] });
  const { unique } = await call('save_document');
  expect(lab.site.get(unique)).toMatchObject({ name: 'Tale', state: 'Draft', parent: id('home') });
  await call('navigate', { path: '/umbraco/section/media' });
  await call('open_document', { documentKey: unique });
  expect((await call('list_blocks', { alias })).blocks).toMatchObject([
    { values: { text: 'C' } },
    { values: { text: 'Z' }, settings: { color: 'tan' } },
  ]);
  await call('save_and_publish_document', { cultures: ['en-US'] });
  expect((await call('get_document_state')).variants).toEqual([{ name: 'Tale', state: 'Published' }]);

  const created = await call('create_document', {
    documentType: 'pageType',
    name: 'Fresh',
    values: { title: 'T' },
    publish: true,
  });
  expect(lab.site.get(created.unique)).toMatchObject({ parent: null, state: 'Published', values: [{ value: 'T' }] });
  await call('open_entity', { ...doc(id('contact')), section: 'content' });
  await call('run_workspace_action', { action: 'Save and publish' });
  expect([lab.site.get('contact').state, (await call('get_location')).unique]).toEqual(['Published', id('contact')]);

  let key = await modalOf('about', 'Sort children');
  await call('sort_modal_items', { key, order: [id('history'), id('team')] });
  await call('submit_modal', { key });
  expect(lab.site.childrenOf(lab.site.get('about')).map(({ name }) => name)).toEqual(['History', 'Team']);
  key = await modalOf('manual', 'Move to');
  await call('select_picker_item', { key, name: 'Landing page' });
  await call('set_modal_value', { key, value: { selection: [id('team')] } });
  const [{ buttons }] = (await call('list_modals')).modals;
  await call('click_modal_button', { key, label: buttons.at(-1).label });
  expect(lab.site.get('manual').parent).toBe(id('team'));
  expect(await call('close_modal', { key: await modalOf('manual', 'Trash') })).toMatchObject({ closed: true });

  expect([called.size, ...[...called].sort()]).toEqual([34, ...NAMES.toSorted()]);
});
