import fs from 'node:fs';
import { aliases, doc, expect, id, openAgent, settings, sharing, test, users } from './agent.ts';
import { installHost } from '../lab/test.ts';

const recording = (name, version) =>
  JSON.parse(fs.readFileSync(new URL(`../recordings/${name}-${version}.json`, import.meta.url), 'utf8'));

/** Umbraco orders equal weights by which loaded first, so only the order of the weights is compared. */
function comparable(list, { extensions, kinds }) {
  const weightOf = (alias) => {
    const { weight, type, kind } = extensions.find((each) => each.alias === alias);
    return weight ?? kinds.findLast((each) => each.matchType === type && each.matchKind === kind)?.manifest.weight ?? 0;
  };
  return { aliases: list.toSorted(), weights: list.map(weightOf) };
}

/** The menus were recorded over a server that enforced no permissions, so it listed rows that Umbraco's does not. */
async function isWithheld(lab, unique) {
  const { kind, isTrashed } = lab.site.get(unique) ?? {};
  if (!['document', 'media', 'element'].includes(kind)) return false;
  const siblings = `${isTrashed ? 'recycle-bin' : 'tree'}/${kind}/siblings?target=${unique}`;
  return !(await lab.send('GET', siblings, undefined, lab.user)).json?.items?.length;
}

const RECORDED = [...Object.keys(users).map((user) => [user, 'default']), ['admin', 'production']];

for (const [user, server] of RECORDED) {
  test(`every recorded tree menu is listed from its type and unique alone: ${user}, ${server}`, async ({
    lab,
    page,
  }) => {
    const registry = recording('registry', lab.version);
    const inTrees = recording('entity-actions', lab.version).cases.filter(({ surface }) => surface === 'tree');
    expect(new Set(inTrees.map((each) => `${each.user},${each.server}`))).toEqual(new Set(RECORDED.map(String)));
    Object.assign(lab, { user: users[user], settings: settings[server] });
    installHost(lab, {});
    const agent = await openAgent(page, lab.url());

    for (const { entity, name, expected, renderedMenu } of inTrees.filter(
      (x) => x.user === user && x.server === server,
    )) {
      const { entityType, unique } = entity;
      if (await isWithheld(lab, unique)) {
        expect.soft(await agent.try('list_actions', { entityType, unique }), name).toMatchObject({ code: 'not-found' });
        continue;
      }
      const listed = await agent.call('list_actions', { entityType, unique });
      const wanted = [renderedMenu === 'same' ? expected.entityActions : renderedMenu, expected.createOptions];
      expect
        .soft(
          [listed.entityActions, listed.createOptions].map((list) => comparable(aliases(list), registry)),
          name,
        )
        .toEqual(wanted.map((list) => comparable(list, registry)));
    }
  });
}

test.describe('beyond the recorded trees', () => {
  const test = sharing({
    packages: ['oddities'],
    prepare(lab) {
      for (let count = 1; count <= 230; count++) {
        const page = { kind: 'document', name: `Page ${count}` };
        lab.site.add({ ...page, key: `many${count}`, parent: id('landing') });
        lab.site.add({ ...page, key: `trashed${count}`, isTrashed: true });
      }
    },
  });
  const actionsOf = async (agent, entity) => aliases((await agent.call('list_actions', entity)).entityActions);

  test('a user, who is in no tree, gets the menu of their workspace', async ({ agent, lab }) => {
    const cases = recording('entity-actions', lab.version).cases.filter(
      (each) =>
        each.surface === 'workspace' &&
        each.entity.entityType === 'user' &&
        each.user === 'admin' &&
        each.server === 'default',
    );
    expect(cases.length).toBeGreaterThan(1);
    for (const { entity, expected } of cases) {
      const listed = await actionsOf(agent, { entityType: 'user', unique: entity.unique });
      expect(listed.toSorted()).toEqual(expected.entityActions.toSorted());
    }
  });

  test('an item is found beyond the first page of its tree or recycle bin', async ({ agent }) => {
    expect(await actionsOf(agent, doc(id('many222')))).toContain('Umb.EntityAction.Document.RecycleBin.Trash');
    expect(await actionsOf(agent, doc(id('trashed222')))).toContain('Umb.EntityAction.Document.RecycleBin.Restore');
    const parent = doc(id('landing'));
    const { items, total, next } = await agent.call('get_tree_items', {
      treeAlias: 'Umb.Tree.Document',
      parent,
      skip: 220,
    });
    expect([items.length, items[0].name, total, next]).toEqual([10, 'Page 221', 230, undefined]);
  });

  test('an entity that does not exist is an error, and raises no toast', async ({ agent, page }) => {
    const wrong = [doc(id('nothing')), doc(id('logo')), doc(null), { entityType: 'user', unique: id('nobody') }];
    for (const entity of [...wrong, { entityType: 'acme-form', unique: id('nothing') }])
      expect(await agent.try('list_actions', entity), JSON.stringify(entity)).toMatchObject({ code: 'not-found' });
    expect((await agent.try('list_actions', { entityType: 'documnet' })).error).toContain('did you mean `document`');
    await expect(page.locator('uui-toast-notification')).toHaveCount(0);
  });

  test('a hidden action is refused with the reason that explain gives', async ({ agent }) => {
    const [alias, entity] = ['Umb.EntityAction.Document.RecycleBin.Trash', doc(id('oldCampaign'))];
    const { verdict, summary, disagreement } = await agent.call('explain', { alias, ...entity });
    expect([verdict, summary, disagreement]).toEqual(['hidden', expect.stringContaining('isTrashed'), undefined]);
    expect(await agent.try('run_entity_action', { ...entity, action: alias })).toMatchObject({
      code: 'hidden',
      error: summary,
    });
    expect(await agent.try('run_entity_action', { ...entity, action: 'Restor' })).toMatchObject({
      code: 'not-found',
      error: expect.stringContaining('did you mean `Restore`'),
      next: { tool: 'umbraco_list_actions', input: entity },
    });
  });

  test('an action whose condition turns true later is listed; one that the menu cannot draw is not', async ({
    agent,
  }) => {
    const listed = await actionsOf(agent, { entityType: 'media', unique: id('logo') });
    expect(listed).toContain('Odd.Late');
    for (const alias of ['Odd.WithoutKind', 'Odd.ConditionThrows']) expect(listed).not.toContain(alias);
  });
});
