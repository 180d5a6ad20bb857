// After a save, the result says what the server holds.
import { doc, expect, id, named, open, problem, sharedPage, stored, trash } from './page.ts';

const test = sharedPage({ news: true });

/** A colleague saves the page with other values. */
async function colleagueSaves(lab, key, values) {
  const { json } = await lab.send('GET', `document/${id(key)}`);
  const kept = json.values.filter(({ alias }) => !(alias in values));
  const changed = Object.entries(values).map(([alias, value]) => ({ alias, culture: null, segment: null, value }));
  const { status } = await lab.send('PUT', `document/${id(key)}`, { ...json, values: [...kept, ...changed] });
  expect(status).toBe(200);
}

test('a value that the server drops is named', async ({ agent, lab }) => {
  await open(agent, 'post5');
  await agent.call('set_document_values', { values: { summary: 'Kept', count: 7 } });
  const mend = lab.route('PUT', 'document/[^/]+', ({ body }) => {
    body.values = body.values.filter(({ alias }) => alias !== 'count');
  });
  expect(await agent.try('save_document')).toMatchObject({
    code: 'not-stored',
    completed: false,
    saved: true,
    dropped: [{ alias: 'count', sent: 7, stored: null }],
  });
  mend();
  const values = {
    count: 0,
    featured: false,
    tags: ['b'],
    date: '2027-01-31 14:30:00',
    body: '<p>Hi</p>',
    related: id('about'),
  };
  await agent.call('set_document_values', { values });
  expect(await agent.call('save_document')).not.toHaveProperty('altered');
});

test("a colleague's save is not overwritten, and `next` keeps both", async ({ agent, lab }) => {
  await open(agent, 'post6');
  await agent.call('set_document_values', { values: { summary: 'Ours' } });
  await colleagueSaves(lab, 'post6', { count: 42 });
  const conflict = await agent.try('save_document');
  expect(conflict).toMatchObject({ code: 'conflict', changed: [{ alias: 'count', theirs: 42 }] });
  expect(await agent.try('run_workspace_action', { action: 'Save and publish' })).toMatchObject({ code: 'conflict' });
  expect(await agent.call(conflict.next.tool, conflict.next.input)).toMatchObject({ completed: true });
  expect([stored(lab, 'post6', 'summary'), stored(lab, 'post6', 'count')]).toEqual(['Ours', 42]);

  for (const [onConflict, expected] of [
    ['merge', 1],
    ['overwrite', 2],
  ]) {
    await agent.call('set_document_values', { values: { count: 2 } });
    await colleagueSaves(lab, 'post6', { count: onConflict === 'merge' ? 1 : 3 });
    expect(await agent.try('save_document')).toMatchObject({
      code: 'conflict',
      changed: [{ alias: 'count', ours: 2 }],
    });
    await agent.call('save_document', { onConflict });
    expect(stored(lab, 'post6', 'count')).toBe(expected);
  }
});

test('a refused publish says that it has saved, and the next call works', async ({ agent, lab }) => {
  const input = { documentType: 'Page', parentDocumentKey: id('contact'), name: 'Kid', publish: true };
  const refused = {
    completed: false,
    hasUnsavedChanges: false,
    variants: [{ state: 'Draft' }],
    error: expect.stringContaining('its parent was not published'),
  };
  expect(await agent.try('create_document', input)).toMatchObject({ ...refused, saved: true });
  expect(await agent.call('save_document')).toMatchObject({ completed: true });
  await open(agent, 'team');
  expect(await agent.try('create_document', input)).toMatchObject(refused);
  expect(named(lab, 'Kid')).toHaveLength(1);
});

test('a lost answer is made up for by asking the server', async ({ agent, lab }) => {
  const held = lab.hold('POST', 'document', 'answer');
  const creating = agent.try('create_document', { documentType: 'Page', name: 'Unheard' });
  await held.reached;
  held.release(problem(504, 'Gateway timeout'));
  expect(await creating).toMatchObject({ completed: true, hasUnsavedChanges: false });
  expect(await agent.call('save_document')).toMatchObject({ completed: true });
  expect(named(lab, 'Unheard')).toHaveLength(1);
});

test('publishing with descendants names the child that failed', async ({ agent, lab }) => {
  const values = [{ alias: 'title', culture: 'en-US', segment: null, value: 'Parent' }];
  const create = async (name, parent, values) => {
    const variants = [{ culture: 'en-US', segment: null, name }];
    const body = {
      id: id(name),
      parent: { id: id(parent) },
      documentType: { id: id('article') },
      template: null,
      values,
      variants,
    };
    expect((await lab.send('POST', 'document', body)).status).toBe(201);
  };
  await create('Branch', 'home', values);
  await create('Untitled', 'Branch', []);
  await open(agent, 'Branch');
  const [{ key }] = (await agent.call('run_workspace_action', { action: 'Publish with descendants' })).modals;
  const { fields } = await agent.call('get_modal_value', { key });
  await agent.call('fill_modal_fields', { key, fields: { [fields.at(-1).id]: true } });
  let result = await agent.try('submit_modal', { key });
  if (result.modals) result = await agent.try('submit_modal', { key: result.modals.at(-1).key });
  expect(result).toMatchObject({ completed: false, notPublished: [{ unique: id('Untitled'), name: 'Untitled' }] });
});

test("a refusal has the server's reason", async ({ agent, lab }) => {
  const [{ key }] = (await agent.call('run_entity_action', { ...doc(id('about')), action: 'Duplicate to' })).modals;
  await agent.call('select_picker_item', { key, unique: id('home') });
  const mend = lab.route('POST', '.+/copy', () => ({ status: 403 }));
  expect(await agent.try('submit_modal', { key })).toMatchObject({ error: expect.stringContaining('not permitted') });
  mend();
});

test('a search finds what was just made or renamed, and not what was trashed', async ({ agent, lab }) => {
  lab.searchIndex.catchUp();
  lab.searchIndex.lag = Infinity;
  const found = async (query) => (await agent.call('search_entities', { query })).items.map(({ name }) => name);
  await agent.call('create_document', { documentType: 'Page', name: 'Zebra crossing', discardChanges: true });
  expect(await found('zebra')).toEqual(['Zebra crossing']);
  await agent.call('set_document_name', { name: 'Yak' });
  await agent.call('save_document');
  expect([await found('zebra'), await found('yak')]).toEqual([[], ['Yak']]);
  expect(await found('alice')).toEqual(['Alice']);
  await agent.click(await trash(agent, 'team'), 'Trash');
  expect([await found('team'), await found('alice')]).toEqual([[], []]);
});

test('nothing that core can save is taken for changed by somebody else', async ({ agent }) => {
  for (const [entityType, key] of [
    ['document-type', 'article'],
    ['media-type', 'imageType'],
    ['data-type', 'textstring'],
    ['document', 'ourStory'],
    ['document', 'sale'],
    ['member', 'member'],
  ]) {
    await agent.call('open_entity', { entityType, unique: id(key) });
    for (const round of [1, 2]) {
      const saved = await (['document', 'member'].includes(entityType)
        ? agent.try('save_document')
        : agent.try('run_workspace_action', { action: 'Save' }));
      expect(saved, `${key} ${round}`).toMatchObject({ completed: true });
    }
    await open(agent, 'home');
  }
});
