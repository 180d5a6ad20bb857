import { changes, expect, id, test } from './editor.ts';

/** Blocks as their text or heading, with what is in them. */
const outline = (blocks) =>
  blocks.map(({ values = {}, areas }) => {
    const name = values.text?.replace('Words of ', '') ?? values.heading;
    if (areas) return { left: outline(areas.left), right: outline(areas.right) };
    return values.items ? { [name]: outline(values.items) } : name;
  });

test('blocks are edited in lists, grids and rich text, at any depth', async ({ lab, page, edit, umbraco }) => {
  const { agent, tool, attempt } = await edit();
  const open = () => tool('open_document', { documentKey: id('ourStory') });
  const list = async (alias) => outline((await tool('list_blocks', { alias })).blocks);
  const save = () => changes(lab, () => tool('save_document'));
  const reopen = async () => {
    await agent.call('navigate', { path: 'section/content' });
    await open();
  };
  await open();

  await test.step('adds a block three lists down, with the presets of its settings', async () => {
    expect(await list('sections')).toEqual([{ outer: [{ inner: ['deep'] }, 'middle'] }, 'top']);
    const input = { alias: 'sections', blockType: 'quote', parentKey: id('inner'), index: 0 };
    const { key } = await tool('add_block', { ...input, values: { text: 'Added' }, settings: { color: 'pink' } });
    const changed = await save();
    const inner = `ourStory/sections/contentData/${id('outer')}/items/contentData/${id('inner')}/items`;
    const settingsKey = changed[`${inner}/layout/Umbraco.BlockList/0/settingsKey`];
    const expected = {
      'layout/Umbraco.BlockList/0/contentKey': key,
      'layout/Umbraco.BlockList/0/settingsKey': settingsKey,
      'layout/Umbraco.BlockList/1/contentKey': id('deep'),
      'layout/Umbraco.BlockList/1/settingsKey': id('deep:settings'),
      [`contentData/${key}/key`]: key,
      [`contentData/${key}/contentTypeKey`]: id('quote'),
      [`contentData/${key}/text`]: 'Added',
      // A decimal's preset is 0 in 17, and nothing in 18.
      ...(umbraco === 17 && { [`contentData/${key}/weight`]: 0 }),
      [`settingsData/${settingsKey}/key`]: settingsKey,
      [`settingsData/${settingsKey}/contentTypeKey`]: id('style'),
      [`settingsData/${settingsKey}/color`]: 'pink',
      [`settingsData/${settingsKey}/visible`]: true,
      [`expose/${key}`]: true,
    };
    expect(changed).toEqual(
      Object.fromEntries(Object.entries(expected).map(([path, value]) => [`${inner}/${path}`, value])),
    );
  });

  await test.step('moves and removes, and Umbraco draws the result', async () => {
    await tool('move_block', { alias: 'sections', key: id('deep'), parentKey: '', index: 0 });
    await tool('remove_block', { alias: 'sections', key: id('middle') });
    await expect(page.locator('umb-block-list-entry')).toHaveCount(3);

    const right = { alias: 'grid', parentKey: id('firstRow'), area: 'right' };
    expect(await attempt('add_block', { ...right, blockType: 'section' })).toMatchObject({
      error: expect.stringContaining('use `quote`'),
    });
    await tool('move_block', { ...right, key: id('belowRow') });
    await tool('move_block', { alias: 'grid', key: id('inLeft'), index: 0 });
    await tool('add_block', { ...right, area: 'left', blockType: 'section', values: { heading: 'Aside' } });
    await expect(page.locator('umb-block-grid-entry umb-block-grid-entry')).toHaveCount(2);

    await tool('add_block', { alias: 'body', blockType: 'section', values: { heading: 'Inline' } });
    await tool('add_block', { alias: 'body', blockType: 'quote', values: { text: 'First' }, index: 0 });
    await tool('remove_block', { alias: 'body', key: id('inText') });
    await expect(page.locator('umb-rte-block, umb-rte-block-inline')).toHaveCount(2);

    await save();
    await reopen();
    expect(await list('sections')).toEqual(['deep', { outer: [{ inner: ['Added'] }] }, 'top']);
    expect(await list('grid')).toEqual(['inLeft', { left: ['Aside'], right: ['belowRow'] }]);
    const body = await tool('list_blocks', { alias: 'body' });
    expect([outline(body.blocks), body.markup.match(/Before|After/g)]).toEqual([
      ['First', 'Inline'],
      ['Before', 'After'],
    ]);
    expect(JSON.stringify(lab.site.get('ourStory'))).not.toMatch(
      new RegExp(['middle', 'middle:settings', 'inText'].map(id).join('|')),
    );
  });

  await test.step('rewrites rich text without losing its blocks', async () => {
    const { markup } = await tool('list_blocks', { alias: 'body' });
    expect(await attempt('set_document_property_value', { alias: 'body', value: '<p>Gone</p>' })).toMatchObject({
      code: 'invalid-input',
    });
    await tool('set_document_property_value', { alias: 'body', value: markup.replace('Before', 'Once') });
    expect(await save()).toEqual({ 'ourStory/body/markup': expect.stringContaining('<p>Once</p>') });
  });

  await test.step("leaves a block alone while the person has it open, and keeps the person's typing", async () => {
    await page.locator('umb-block-list-entry').last().getByRole('link').first().click();
    const field = page.locator('umb-block-workspace-editor umb-property-editor-ui-text-box input');
    await field.waitFor();
    expect(await attempt('remove_block', { alias: 'sections', key: id('top') })).toMatchObject({ code: 'modal-open' });
    const [{ key }] = (await agent.call('list_modals')).modals;
    await tool('fill_modal_fields', { key, fields: { Text: 'Typed' } });
    expect(await attempt('close_modal', { key })).toMatchObject({ code: 'disabled' });
    // Its weight has more decimals than Umbraco's input takes.
    expect(await attempt('submit_modal', { key })).toMatchObject({ code: 'validation-failed', closed: false });
    await tool('fill_modal_fields', { key, fields: { Weight: 2 } });
    // The block's workspace is then still sliding away when the save begins.
    await page.locator('uui-modal-sidebar').evaluate((sidebar) => (sidebar.transitionDuration = 5000));
    expect(await tool('submit_modal', { key })).toMatchObject({ closed: true });
    const top = `ourStory/sections/contentData/${id('top')}`;
    expect(await save()).toEqual({ [`${top}/text`]: 'Typed', [`${top}/weight`]: 2 });
  });
});
