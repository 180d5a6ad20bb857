// Names and paths in place of uniques, and jobs that finish in the call that starts them.
import { test as base } from '../browser/agent.ts';
import { doc, expect, id, sharedPage, stored, users } from '../sharing/page.ts';
import { changes } from './server.ts';

base.describe(() => {
  const test = sharedPage({
    news: true,
    prepare(lab) {
      const add = (key, name, parent) => lab.site.add({ kind: 'document', key, name, parent: parent && id(parent) });
      add('otherTeam', 'Team', 'products');
      add('topTeam', 'Team', null);
      add('band', 'AC/DC', 'about');
      add('offer2026', 'Old offer', 'products');
    },
  });
  const act = (agent, unique, action, answers) =>
    agent.try('run_entity_action', { ...doc(unique), action, submit: true, ...answers });

  test('a name or a path finds one item, and never one of two', async ({ agent, lab }) => {
    const found = async (entityType, unique) => {
      const { name, code, error } = await agent.try('list_actions', { entityType, unique });
      return name ?? `${code}: ${error}`;
    };
    const opened = async (documentKey) => (await agent.call('open_document', { documentKey })).unique;
    expect(await found('document', 'team')).toMatch(
      /^ambiguous.*`Home\/About\/Team`.*`Home\/Products\/Team`.*`\/Team`/,
    );
    expect(await found('document', 'About/Alice')).toMatch(/^not-found.*did you mean `Home\/About\/Team\/Alice`/);
    expect([await opened('home/products/team'), await opened('/Team'), await opened('Old offer')]).toEqual(
      ['otherTeam', 'topTeam', 'offer2026'].map(id),
    );
    for (const [entityType, wanted, name = wanted] of [
      ['document', 'AC/DC'],
      ['document', 'Home/About/AC/DC', 'AC/DC'],
      ['document', 'Lancering', 'Launch'],
      ['document', 'Old campaign'],
      ['document', 'Recycle Bin/Old campaign/Old offer', 'Old offer'],
      ['media', 'Photos/Beach', 'Beach'],
      ['document-type', 'Page'],
      ['document-type-folder', 'Blocks'],
      ['dictionary', 'Read more'],
      ['script', 'site.js'],
      ['member', 'Maria Member'],
      ['user-group', 'Editors'],
      ['user', 'writer'],
    ])
      expect.soft(await found(entityType, wanted), `${entityType} ${wanted}`).toBe(name);
    const { items } = await agent.call('search_entities', { query: 'old', entityType: 'document' });
    expect(items.map(({ path }) => path)).toContain('Recycle Bin/Old campaign/Old offer');
    const children = await agent.call('get_tree_items', { treeAlias: 'Umb.Tree.Document', parent: doc('Widget') });
    expect(children.items).toMatchObject([{ name: 'Manual' }]);

    // The open item, too, is known by its name.
    await opened('Contact');
    expect(await agent.try('set_document_name', { name: 'x', unique: 'History' })).toMatchObject({ code: 'moved' });
    await agent.call('set_document_name', { name: 'Contact', unique: 'Home/Contact' });

    lab.searchIndex.lag = Infinity;
    const copy = { pick: ['Landing page'], fields: { 'Include descendants': true } };
    expect(await act(agent, 'Widget', 'Duplicate to', copy)).toMatchObject({ outcome: 'duplicated' });
    expect(await found('document', 'Widget')).toMatch(/^ambiguous/);
    expect(await found('document', 'Manual')).toMatch(/^ambiguous/);
    lab.searchIndex.lag = 0;
  });

  test('a refused answer changes nothing and leaves no modal', async ({ agent, lab }) => {
    const changed = await changes(lab, async () => {
      for (const [pick, code] of [
        [['Team'], 'ambiguous'],
        [['Nowhere'], 'not-found'],
        [['History'], 'disabled'],
        [['Blog', 'Contact'], 'failed'],
      ]) {
        expect(await act(agent, 'History', 'Move to', { pick }), pick.join()).toMatchObject({ code });
        expect((await agent.call('list_modals')).modals).toEqual([]);
      }
    });
    expect(changed).toEqual({});
    expect(await act(agent, 'History', 'Move to', { pick: ['/'] })).toMatchObject({ outcome: 'moved' });
    expect(lab.site.get('history').parent).toBeNull();
    expect(await act(agent, 'Launch', 'Publish', { pick: ['Danish (Denmark)'] })).toMatchObject({
      outcome: 'published',
    });
    expect(lab.site.get('launch').variants).toMatchObject([{ state: 'Draft' }, { state: 'Published' }]);
  });

  test('an update checks every value first, and takes labels and names in values', async ({ agent, lab }) => {
    const update = (documentKey, input) => agent.try('update_document', { documentKey, ...input });
    const changed = await changes(lab, async () => {
      for (const [documentKey, input, code] of [
        ['Post 5', { name: 'x', values: { count: 1, related: 'Team' } }, 'ambiguous'],
        ['Post 5', { name: 'x', values: { related: 'Old campaign' } }, 'not-found'],
        ['Sale', { name: 'x', culturedValues: { 'da-DK': { title: 'Uden navn' } } }, 'invalid-input'],
      ])
        expect(await update(documentKey, input), code).toMatchObject({ code, hasUnsavedChanges: false });
      expect(await update('Old campaign', { name: 'x' })).toMatchObject({ code: 'disabled' });
    });
    expect(changed).toEqual({});

    const values = { Related: 'Home/About/Team', Image: 'Beach', author: 'Maria Member' };
    expect(await update('Post 5', { values })).toMatchObject({ outcome: 'saved', name: 'Post 5' });
    const { json } = await lab.send('GET', `document/${id('post5')}`);
    expect(Object.fromEntries(json.values.map(({ alias, value }) => [alias, value]))).toMatchObject({
      related: id('team'),
      image: [{ mediaKey: id('beach') }],
      author: id('member'),
    });

    // The dialog that asks for cultures belongs to the save, and not to the navigation before it.
    expect(await update('Sale', { names: { 'da-DK': 'Udsalg' }, values: { title: 'Spar' } })).toMatchObject({
      saved: true,
      cultures: ['da-DK'],
      hasUnsavedChanges: false,
    });

    // A missing mandatory value stops a publish, and no save.
    const told = ({ code, outcome, validation }) => [outcome ?? code, validation.map(({ blocking }) => blocking)];
    await update('Launch', { values: { title: '' } });
    expect(told(await update('Launch', { publish: true }))).toEqual(['validation-failed', [undefined]]);
    expect(told(await update('Launch'))).toEqual(['saved', [false]]);

    await agent.call('open_document', { documentKey: 'Alice', discardChanges: true });
    const theirs = { values: [{ alias: 'title', value: 'Theirs' }], variants: [{ name: 'Alice' }] };
    await lab.send('PUT', `document/${id('alice')}`, theirs);
    const { code, next } = await update('Alice', { name: 'Alicia' });
    expect(code).toBe('conflict');
    await agent.call(next.tool, next.input);
    expect([lab.site.get('alice').name, stored(lab, 'alice')]).toEqual(['Alicia', 'Theirs']);
  });

  test('a result points to Create, and gives a long list once @newest', async ({ agent }) => {
    const create = { tool: 'umbraco_run_entity_action', input: { action: 'Umb.EntityAction.Document.Create' } };
    expect(await agent.call('run_create_option', doc('About'))).toMatchObject({ available: [], next: create });
    expect(await agent.try('run_create_option', { ...doc('About'), action: 'Page' })).toMatchObject({ next: create });

    const [first] = (await agent.call('run_entity_action', { ...doc('Contact'), action: 'Move to' })).modals;
    const [again] = (await agent.call('select_picker_item', { key: first.key, name: 'Blog' })).modals;
    expect(first.items.length).toBeGreaterThan(8);
    expect([again.items, again.buttons.at(-1).label]).toMatchObject([[{ name: 'Blog', selected: true }], 'Move']);
    await agent.call('close_modal', { key: first.key });
  });
});

base.describe('with start nodes', () => {
  const test = sharedPage({
    prepare(lab) {
      lab.site.add({ kind: 'document', key: 'otherTeam', name: 'Team', parent: id('blog') });
      lab.user = users.startNodes;
    },
  });

  test('only what the user can reach has a name @newest', async ({ agent }) => {
    for (const documentKey of ['Team', 'Home/About/Team'])
      expect((await agent.call('open_document', { documentKey })).unique).toBe(id('team'));
    for (const documentKey of ['Contact', 'Home/Blog/Team'])
      expect((await agent.try('open_document', { documentKey })).code).toBe('not-found');
  });
});
