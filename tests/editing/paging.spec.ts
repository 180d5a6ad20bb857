import { sharing } from '../browser/agent.ts';
import { installNews } from '../lab/test.ts';
import { aliases, doc, expect, id, test, users } from './editor.ts';

const posts = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => `Post ${from + index}`);
const BLOG = { treeAlias: 'Umb.Tree.Document', parent: doc(id('blog')) };
const names = ({ items }) => items.map(({ name }) => name);

test.describe('with every row readable', () => {
  const test = sharing({
    prepare(lab) {
      installNews(lab);
      for (let n = 0; n < 1000; n++)
        lab.site.add({ kind: 'document', key: `bin${n}`, name: `Bin ${n}`, isTrashed: true });
    },
  });

  test('any skip and take give those rows', async ({ agent }) => {
    for (const [skip, take, rows, next] of [
      [10, 50, posts(11, 60), 60],
      [50, 20, posts(51, 70), 70],
      [123, 7, posts(124, 130)],
      [129, 100, ['Post 130']],
      [500, 7, []],
      [3, 0, []],
    ]) {
      const page = await agent.call('get_tree_items', { ...BLOG, skip, take });
      expect([names(page), page.total, page.next?.input.skip]).toEqual([rows, 130, next]);
    }
    for (const [treeAlias, rows] of [
      ['Umb.Tree.Document.RecycleBin', ['Bin 0', 'Bin 1']],
      ['Umb.Tree.DocumentType', ['Page', 'List page']],
      ['Umb.Tree.Script', ['site.js']],
    ]) {
      expect(names(await agent.call('get_tree_items', { treeAlias, skip: 1, take: 2 }))).toEqual(rows);
    }
    expect(await agent.call('search_entities', { query: 'post', take: 0 })).toMatchObject({ items: [], total: 130 });
  });

  test('an item is found without reading the recycle bin', async ({ agent, lab }) => {
    for (const [key, action] of [
      ['about', 'Trash'],
      ['bin999', 'Restore'],
      ['oldOffer', 'Restore'],
      ['nothing', undefined],
    ]) {
      lab.requests.length = 0;
      const { entityActions, code } = await agent.try('list_actions', doc(id(key)));
      if (action) expect(aliases(entityActions)).toContain(`Umb.EntityAction.Document.RecycleBin.${action}`);
      else expect(code).toBe('not-found');
      const listings = lab.requests.filter(
        ({ path, query }) => /^recycle-bin\/.+\/(root|children)$/.test(path) && query.get('take') !== '0',
      );
      // 17's bin reads its first page to learn whether it has any rows.
      expect(listings.filter(({ query }) => Number(query.get('skip')) > 0)).toEqual([]);
      expect(listings.length).toBeLessThanOrEqual(1);
    }
  });
});

test.describe('with rows that the user may not read', () => {
  const hidden = ['post2', 'post50', 'post100', 'post101'];
  const test = sharing({
    prepare(lab) {
      installNews(lab);
      const permissions = hidden.map((key) => ({
        $type: 'DocumentPermissionPresentationModel',
        document: { id: id(key) },
        verbs: [''],
      }));
      lab.user = { ...users.editor, permissions };
    },
  });
  const readable = ['First post', ...posts(3, 49), ...posts(51, 99), ...posts(102, 130)];

  test('skip and take count the readable rows, and next leads through all of them once', async ({ agent }) => {
    const seen = [];
    for (let input = BLOG; input;) {
      const page = await agent.call('get_tree_items', input);
      seen.push(...names(page));
      input = page.next?.input;
    }
    expect(seen).toEqual(readable);
    for (const [skip, take] of [
      [1, 1],
      [47, 3],
      [97, 2],
      [120, 50],
    ]) {
      expect(names(await agent.call('get_tree_items', { ...BLOG, skip, take }))).toEqual(
        readable.slice(skip, skip + take),
      );
    }
  });

  test('one of them is not found, and hides no other from a picker or a collection', async ({ agent, lab }) => {
    expect(await agent.try('list_actions', doc(id('post2')))).toMatchObject({ code: 'not-found' });
    const [{ key }] = (await agent.call('run_entity_action', { ...doc(id('contact')), action: 'Move to' })).modals;
    expect(await agent.try('select_picker_item', { key, unique: id('post50') })).toMatchObject({ code: 'not-found' });
    await agent.call('select_picker_item', { key, name: 'Post 120' });
    await agent.call('call_tool', { name: 'umbraco_submit_modal', input: { key } });
    expect(lab.site.get('contact').parent).toBe(id('post120'));

    await agent.call('open_entity', doc(id('blog')));
    const seen = [];
    for (let page = 1, pages = 1; page <= pages; page++) {
      const listed = await agent.call('call_tool', { name: 'umbraco_list_collection_items', input: { page } });
      seen.push(...names(listed));
      pages = listed.pages;
    }
    expect(seen).toEqual(readable);
  });
});
