import { changes, doc, expect, id, test } from './editor.ts';

test('modals and collections are driven to the end', async ({ lab, edit }) => {
  for (let number = 3; number <= 60; number++) {
    lab.site.add({ kind: 'document', key: `post${number}`, name: `Post ${number}`, parent: id('blog') });
  }
  const { agent, tool, attempt } = await edit({ latency: 30 });
  const openModal = async (entity, action) =>
    (await agent.call('run_entity_action', { ...entity, action })).modals[0].key;
  const children = (key) => lab.site.childrenOf(lab.site.get(key)).map((node) => node.key);

  await test.step("sets a picker's value to an item that is not expanded", async () => {
    const key = await openModal(doc(id('contact')), 'Move to');
    expect(await attempt('set_modal_value', { key, value: { selection: [id('contact')] } })).toMatchObject({
      code: 'disabled',
    });
    await tool('set_modal_value', { key, value: { selection: [id('alice')] } });
    expect((await tool('get_modal_value', { key })).value).toEqual({ selection: [id('alice')] });
    expect(await changes(lab, () => tool('submit_modal', { key }))).toEqual({ 'contact/parent': id('alice') });
  });

  await test.step('closing is cancelling', async () => {
    const key = await openModal(doc(id('about')), 'Trash');
    expect(await tool('close_modal', { key })).toMatchObject({ cancelled: true, closed: true, completed: false });
    expect(lab.site.get('about').isTrashed).toBe(false);
  });

  await test.step('sorts, past the first page of rows too', async () => {
    const before = children('blog');
    const key = await openModal(doc(id('blog')), 'Sort children');
    expect(await attempt('sort_modal_items', { key, order: ['Third post'] })).toMatchObject({ code: 'not-found' });
    await tool('sort_modal_items', { key, order: ['Post 60', id('post2')] });
    expect(await changes(lab, () => tool('submit_modal', { key }))).toEqual({});
    expect(children('blog')).toEqual([...new Set(['post60', 'post2', ...before])]);
  });

  await test.step("fills a form, and submits through the button's own handler", async () => {
    const folder = { entityType: 'document-type-folder', unique: id('typeFolder') };
    const key = await openModal(folder, 'Umb.EntityAction.DocumentType.Folder.Rename');
    const { fields } = await tool('get_modal_value', { key });
    expect(fields).toMatchObject([{ value: 'Blocks' }]);
    await tool('fill_modal_fields', { key, fields: { [fields[0].id]: 'Parts' } });
    expect(await changes(lab, () => tool('submit_modal', { key }))).toEqual({ 'typeFolder/name': 'Parts' });
  });

  await test.step('lists, pages and filters a collection', async () => {
    await tool('open_document', { documentKey: id('blog') });
    const first = await tool('list_collection_items');
    expect(first).toMatchObject({ total: 60, page: 1, actions: [{ alias: 'Umb.CollectionAction.Document.Create' }] });
    // This collection is ordered by the date of the last edit, whatever the order in the tree.
    expect(first.items[0]).toMatchObject({ ...doc(id('post1')), name: 'First post' });
    expect((await tool('list_collection_items', { page: first.pages })).items.at(-1).name).toBe('Post 60');
    expect(await attempt('list_collection_items', { page: 99 })).toMatchObject({ code: 'invalid-input' });
    expect(await tool('list_collection_items', { filter: 'd post' })).toMatchObject({
      total: 1,
      items: [{ name: 'Second post' }],
    });
  });

  await test.step('runs a bulk action on a selection from two lists', async () => {
    const { bulkActions } = await tool('select_collection_items', { items: ['Second post'] });
    expect(bulkActions.map(({ label }) => label)).toContain('Trash');
    await tool('list_collection_items', { filter: 'first' });
    const trashing = { action: 'Trash', items: [id('post2'), 'First post'], submit: true };
    const changed = await changes(lab, () => tool('run_bulk_action', trashing));
    expect(Object.keys(changed).filter((path) => !/^post[12]\//.test(path))).toEqual([]);
    expect(changed).toMatchObject({ 'post1/isTrashed': true, 'post2/isTrashed': true });
  });

  await test.step("runs the collection's own action", async () => {
    expect(await attempt('run_collection_action', { action: 'Create' })).toMatchObject({
      code: 'ambiguous',
      error: expect.stringContaining('List page'),
    });
    const { location } = await tool('run_collection_action', { action: 'Create', option: 'Page' });
    expect(location.href).toContain(`create/parent/document/${id('blog')}/${id('pageType')}`);
  });
});
