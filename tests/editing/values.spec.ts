import { aliases, changes, expect, id, test, users } from './editor.ts';

const valuesOf = ({ properties }) => Object.fromEntries(properties.map(({ alias, value }) => [alias, value]));

test('values go to the variant that their property has, and are read back', async ({ lab, page, edit }) => {
  lab.configuration.allowEditInvariantFromNonDefault = true;
  const { agent, tool, attempt } = await edit({ latency: 30 });
  const save = (input) =>
    changes(lab, async () => expect(await tool('save_document', input)).toMatchObject({ completed: true }));

  await test.step('reads the open culture, not whichever comes last', async () => {
    const opened = await tool('open_document', { documentKey: id('launch') });
    expect([opened.culture, valuesOf(opened).title]).toEqual(['en-US', 'Launch']);
    expect(valuesOf(await tool('get_document_state', { culture: 'da-DK' })).title).toBe('Lancering');
    await agent.call('navigate', { path: `section/content/workspace/document/edit/${id('launch')}/da-DK` });
    expect(valuesOf(await tool('get_document_state'))).toMatchObject({
      title: 'Lancering',
      rating: 3,
      cards: [{ values: { caption: 'Velkommen' } }],
    });
    expect((await agent.call('get_workspace_info')).name).toBe('Lancering');
  });

  await test.step('refuses before anything changes, with what is valid', async () => {
    for (const [values, code, words] of [
      [{ rating: 4, titel: 'x' }, 'not-found', '`title`, `rating`'],
      [{ rating: 4, code: 'B' }, 'disabled', 'read-only'],
      [{ rating: 'many' }, 'invalid-input', '"maximum":5'],
      [{ category: ['Sport'] }, 'invalid-input', 'Guide'],
    ]) {
      expect(await attempt('set_document_values', { values })).toMatchObject({
        code,
        error: expect.stringContaining(words),
      });
    }
    expect(await attempt('set_document_name', { name: 'x', culture: 'fr-FR' })).toMatchObject({
      error: expect.stringContaining('Danish (Denmark)'),
    });
    expect(await tool('get_document_state')).toMatchObject({ hasUnsavedChanges: false });
  });

  await test.step("sets a composition's properties, and an invariant one while a culture is open", async () => {
    await tool('set_document_values', { values: { metaTitle: 'Nyt', noIndex: true, rating: 5, category: ['News'] } });
    await tool('set_document_property_value', { alias: 'title', value: 'Lift-off', culture: 'en-US' });
    await expect(page.locator('umb-property-editor-ui-number input')).toHaveValue('5');
    expect(await save()).toEqual({
      'launch/metaTitle:da-DK': 'Nyt',
      'launch/noIndex': true,
      'launch/rating': 5,
      'launch/category/0': 'News',
      'launch/title:en-US': 'Lift-off',
    });
  });

  await test.step('saves only the cultures named, and keeps the rest unsaved until a call gives it up', async () => {
    await tool('set_document_name', { name: 'Start' });
    await tool('set_document_name', { name: 'Go', culture: 'en-US' });
    expect(await save({ cultures: ['da-DK'] })).toEqual({ 'launch/variants/da-DK/name': 'Start' });
    const stopped = await tool('open_document', { documentKey: id('sale') });
    expect(stopped).toMatchObject({
      completed: false,
      location: { unique: id('launch') },
      modals: [{ alias: 'Umb.Modal.DiscardChanges' }],
    });
    expect(await attempt('set_document_name', { name: 'Under a modal' })).toMatchObject({ code: 'modal-open' });
    await tool('close_modal', { key: stopped.modals[0].key });
    expect((await tool('get_document_state')).variants).toContainEqual(expect.objectContaining({ name: 'Go' }));
    expect(await tool('create_document', { documentType: 'Page', name: 'Not now' })).toMatchObject({
      completed: false,
    });
    expect(await tool('open_document', { documentKey: id('launch'), discardChanges: true })).toMatchObject({
      completed: true,
    });
    expect(await tool('open_document', { documentKey: id('sale'), discardChanges: true })).toMatchObject({
      unique: id('sale'),
    });
  });

  await test.step('sets a segment', async () => {
    await tool('set_document_values', {
      values: { title: 'For you', terms: 'None' },
      culture: 'en-US',
      segment: 'vip',
    });
    expect(await save()).toMatchObject({ 'sale/title:en-US:vip': 'For you', 'sale/terms:en-US': 'None' });
    expect(lab.site.get('sale').values).toContainEqual(expect.objectContaining({ segment: null, value: 'Sale' }));
  });

  await test.step('says why publishing failed when a block is invalid in another culture', async () => {
    // Umbraco goes on counting a new segment as unsaved, because it keeps the variants in another order.
    await tool('open_document', { documentKey: id('launch'), discardChanges: true });
    await agent.call('navigate', { path: `section/content/workspace/document/edit/${id('launch')}/en-US` });
    const caption = (caption) =>
      tool('set_block_values', { alias: 'cards', key: id('welcome'), values: { caption }, culture: 'da-DK' });
    await caption('');
    const failed = await attempt('save_and_publish_document');
    expect(failed).toMatchObject({ code: 'validation-failed', completed: false });
    expect(failed.validation).toContainEqual({
      path: expect.stringMatching(/caption.*da-DK/),
      message: expect.stringContaining('empty'),
    });
    expect(lab.site.get('launch').variants.map(({ state }) => state)).toEqual(['Draft', 'Draft']);

    await caption('Hej');
    const published = await changes(lab, () => tool('save_and_publish_document', { cultures: ['da-DK'] }));
    expect(published).toEqual({
      [`launch/cards/contentData/${id('welcome')}/caption:da-DK`]: 'Hej',
      'launch/variants/da-DK/state': 'Published',
    });
  });

  await test.step('does not report a save that the server refused', async () => {
    await tool('set_document_property_value', { alias: 'rating', value: null });
    const mend = lab.route('PUT', `document/${id('launch')}`, () => ({
      status: 500,
      json: { type: 'Error', status: 500, title: 'Disk full' },
    }));
    expect(await attempt('save_document')).toMatchObject({
      code: 'server-error',
      completed: false,
      hasUnsavedChanges: true,
    });
    mend();
    expect(await save()).toEqual({ 'launch/rating': null });
  });

  await test.step('creates and publishes in two cultures with blocks, in one call', async () => {
    const input = {
      documentType: 'article',
      names: { 'en-US': 'News', 'da-DK': 'Nyheder' },
      values: { rating: 2, cards: [{ blockType: 'section', values: { heading: 'First' } }] },
      culturedValues: { 'en-US': { title: 'Hello' }, 'da-DK': { title: 'Hej' } },
      publish: true,
    };
    const refused = await attempt('create_document', { ...input, values: { rating: 9 } });
    expect([refused.code, (await agent.call('get_location')).unique]).toEqual(['invalid-input', id('launch')]);
    const { unique } = await tool('create_document', input);
    expect(lab.site.get(unique).variants).toMatchObject([
      { name: 'News', state: 'Published' },
      { name: 'Nyheder', state: 'Published' },
    ]);
    expect(valuesOf(await tool('get_document_state', { culture: 'da-DK' }))).toMatchObject({
      title: 'Hej',
      rating: 2,
      cards: [{ values: { heading: 'First' } }],
    });
    expect(lab.site.get(unique).values).toContainEqual(expect.objectContaining({ culture: 'da-DK', value: 'Hej' }));
  });
});

test('the same tools edit all content, and the name of anything that has one', async ({ lab, edit, umbraco }) => {
  const { agent, tool, attempt } = await edit();
  const content = [
    ['media', 'logo'],
    ['member', 'member'],
    ['document-blueprint', 'blueprint'],
    ...(umbraco > 17 ? [['element', 'footer']] : []),
  ];
  for (const [entityType, key] of [...content, ['data-type', 'textstring'], ['dictionary', 'readMore']]) {
    const hasValues = content.some(([type]) => type === entityType);
    const changed = await changes(lab, async () => {
      await agent.call('open_entity', { entityType, unique: id(key) });
      await tool('set_document_name', { name: 'Renamed' });
      const set = await attempt('set_document_property_value', { alias: 'title', value: 'Titled' });
      expect(set.code, set.error).toBe(hasValues ? undefined : 'unknown-tool');
      await (hasValues ? tool('save_document') : agent.call('run_workspace_action', { action: 'Save' }));
    });
    expect(changed).toEqual({ [`${key}/name`]: 'Renamed', ...(hasValues && { [`${key}/title`]: 'Titled' }) });
  }
});

test('the tools do no more than the signed-in person could', async ({ lab, edit }) => {
  const on = (property, ...verbs) => ({
    $type: 'DocumentPropertyValuePermissionPresentationModel',
    documentType: { id: id('article') },
    propertyType: { id: id(property) },
    verbs: verbs.map((verb) => `Umb.Document.PropertyValue.${verb}`),
  });
  const permissions = [on('article:rating', 'Read'), on('article:category'), on('card:rank', 'Read')];
  lab.user = { ...users.writer, hasAccessToAllLanguages: false, languages: ['en-US'], permissions };
  const { tool, attempt } = await edit();

  expect(aliases((await tool('open_document', { documentKey: id('launch') })).properties)).not.toContain('category');
  for (const [name, input, code] of [
    ['set_document_property_value', { alias: 'rating', value: 1 }, 'disabled'],
    ['set_document_property_value', { alias: 'category', value: [] }, 'not-found'],
    ['set_document_property_value', { alias: 'title', value: 'Nej', culture: 'da-DK' }, 'disabled'],
    ['set_document_name', { name: 'Nej', culture: 'da-DK' }, 'disabled'],
    ['set_block_values', { alias: 'cards', key: id('welcome'), values: { rank: 1 } }, 'disabled'],
    ['save_and_publish_document', {}, 'disabled'],
    ['create_document', { documentType: 'Page', name: 'Live', publish: true }, 'disabled'],
  ]) {
    const result = await attempt(name, input);
    expect(result.code, `${name}: ${JSON.stringify(result)}`).toBe(code);
  }
  expect(lab.requests.filter(({ method, path }) => method !== 'GET' && path.startsWith('document'))).toEqual([]);
});
