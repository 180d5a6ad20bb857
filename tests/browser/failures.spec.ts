// After each of these, the next call works.
import { aliases, doc, expect, id, openAgent, problem, sharing } from './agent.ts';

const test = sharing({ packages: ['toolsets', 'oddities'] });

const about = doc(id('about'));
const expectToWork = async (agent) =>
  expect(aliases((await agent.call('list_actions', about)).entityActions)).toContain(
    'Umb.EntityAction.Document.MoveTo',
  );

test('a tool, an action or a condition that hangs runs out of time', async ({ agent }) => {
  const word = { entityType: 'dictionary', unique: id('labels') };
  await agent.call('list_actions', { entityType: 'dictionary-root' });
  for (const [tool, input] of [
    ['test_hang', {}],
    ['umbraco_run_entity_action', { entityType: 'media', unique: id('logo'), action: 'Odd.Hangs' }],
    ['umbraco_list_actions', word],
  ]) {
    expect(await agent.within(2000, tool, input), tool).toMatchObject({ isError: true, code: 'timeout' });
    await expectToWork(agent);
  }
  expect(await agent.try('run_entity_action', { ...word, action: 'Odd.ConditionHangs' })).toMatchObject({
    code: 'hidden',
  });
});

test('a condition that throws hides its action, which is refused by name', async ({ agent }) => {
  expect(
    await agent.try('run_entity_action', { entityType: 'media', unique: id('logo'), action: 'Odd.ConditionThrows' }),
  ).toMatchObject({
    code: 'hidden',
    error: expect.stringContaining('Odd.Condition.ConditionThrows'),
  });
});

test('a 500 is an error, and not an empty answer', async ({ agent, lab }) => {
  const mend = lab.route('GET', '(tree/|item/)?document/.+', () => problem(500, 'Down'));
  for (const [tool, input] of [
    ['get_tree_items', { treeAlias: 'Umb.Tree.Document' }],
    ['search_entities', { query: 'team' }],
    ['list_actions', doc(id('manual'))],
    ['open_entity', doc(id('manual'))],
  ])
    expect(await agent.try(tool, input), tool).toMatchObject({
      code: 'server-error',
      error: expect.stringContaining('500'),
    });
  mend();
  await expectToWork(agent);
});

test('1,000 calls, some parallel and some cancelled, leave nothing behind @newest', async ({ page }) => {
  const session = await page.context().newCDPSession(page);
  const run = (rounds) =>
    page.evaluate(
      async ([rounds, entity]) => {
        const call = (name, input, options) => backofficeNavigator.call(name, input, options);
        const codes = new Set();
        for (let round = 0; round < rounds; round++) {
          const cancelled = call('umbraco_list_actions', entity, { signal: AbortSignal.timeout((round % 5) * 10) });
          const quick = [
            'umbraco_get_location',
            'umbraco_list_sections',
            'test_where',
            'umbraco_list_modals',
            'test_nothing',
          ];
          const results = await Promise.all([
            cancelled,
            call('umbraco_list_actions', entity),
            call('umbraco_list_section_menu', { section: 'content' }),
            call('umbraco_get_tree_items', { treeAlias: 'Umb.Tree.Document' }),
            call('umbraco_run_entity_action', { ...entity, action: 'Umb.EntityAction.Document.Tree.ReloadChildrenOf' }),
            ...Array.from({ length: 45 }, (_, index) => call(quick[index % quick.length])),
          ]);
          for (const { code } of results) codes.add(code ?? 'fine');
        }
        return [...codes].sort();
      },
      // Umbraco keeps every tree row that it has drawn, so an item with children would count those.
      [rounds, doc(id('contact'))],
    );
  /** Runs a function on the list of all that is alive with a prototype, on the page or not. */
  const inHeap = async (expression, functionDeclaration) => {
    // The query's own collection leaves some garbage, such as the last few staged items, and counts it as alive.
    await session.send('HeapProfiler.collectGarbage');
    const objectGroup = 'heap';
    const { result: prototype } = await session.send('Runtime.evaluate', {
      expression,
      awaitPromise: true,
      objectGroup,
    });
    const { objects } = await session.send('Runtime.queryObjects', {
      prototypeObjectId: prototype.objectId,
      objectGroup,
    });
    const { result } = await session.send('Runtime.callFunctionOn', {
      objectId: objects.objectId,
      functionDeclaration,
    });
    await session.send('Runtime.releaseObjectGroup', { objectGroup });
    expect(result.value).toBeGreaterThan(0);
    return result.value;
  };
  const count = (prototype) => inHeap(prototype, 'function () { return this.length }');
  const measure = async () => ({
    controllers: await count("import('@umbraco-cms/backoffice/class-api').then((m) => m.UmbControllerBase.prototype)"),
    elements: await count("import('@umbraco-cms/backoffice/lit-element').then((m) => m.UmbLitElement.prototype)"),
    memory: await inHeap('WebAssembly.Memory.prototype', 'function () { return this[0].buffer.byteLength }'),
  });

  await run(2);
  const before = await measure();
  expect(await run(20)).toEqual(['aborted', 'fine', 'unknown-tool']);
  const after = await measure();
  // Fewer than one for each round.
  for (const key of Object.keys(before)) expect(after[key] - before[key], key).toBeLessThan(20);
});

test('an expired session is an error at once, until the person has signed in', async ({ agent, lab, page }) => {
  const mend = lab.route('GET', 'tree/document/.+', () => problem(401, 'Unauthorized'));
  const expired = { code: 'session-expired' };
  expect(await agent.try('get_tree_items', { treeAlias: 'Umb.Tree.Document' })).toMatchObject(expired);
  mend();
  await page.locator('umb-app-auth-modal').waitFor();
  expect(await agent.try('list_actions', about)).toMatchObject(expired);
  await expectToWork(await openAgent(page, lab.url()));
});
