import { doc, expect, id, sharing, test } from './agent.ts';

test.describe('on the stable surface', () => {
  const test = sharing({ packages: ['toolsets'] });
  const run = (agent, name, input) => agent.try('call_tool', { name, input });

  test('the newest tool of a name wins until its workspace closes, and the registered list never changes', async ({
    agent,
    page,
  }) => {
    const stable = await agent.registered();
    expect(stable).toHaveLength(19);
    await page.evaluate(() => document.modelContext.addEventListener('toolchange', () => (window.hasChanged = true)));
    expect((await agent.call('get_location')).newTools).toContain('test_echo(value: unknown): Is test_echo.');
    expect(await run(agent, 'test_where')).toEqual({ where: 'everywhere' });

    expect((await agent.call('open_entity', doc(id('about')))).newTools).toContain('test_leave(): Is test_leave.');
    expect(await run(agent, 'test_where')).toEqual({ where: id('about') });
    await agent.call('open_entity', doc(id('team')));
    expect(await run(agent, 'test_where')).toEqual({ where: id('team') });

    expect(await run(agent, 'test_leave')).toMatchObject({ left: true, location: { section: 'Umb.Section.Media' } });
    expect(await run(agent, 'test_where')).toEqual({ where: 'everywhere' });
    expect(await run(agent, 'test_leave')).toMatchObject({ code: 'unknown-tool' });
    expect(await page.evaluate(() => window.hasChanged)).toBeUndefined();
  });

  test('input is checked, any value is a result, and every failure keeps its words', async ({ agent }) => {
    expect(await run(agent, 'test_echo', {})).toMatchObject({
      code: 'invalid-input',
      error: expect.stringContaining('needs `value`'),
    });
    expect(await run(agent, 'test_echo', { value: [1] })).toEqual({ result: [1] });
    for (const [name, words] of [
      ['test_throw', 'Out of paper'],
      ['test_error', 'Out of ink'],
      ['test_cycle', 'circular'],
    ])
      expect(await run(agent, name)).toMatchObject({
        isError: true,
        code: 'failed',
        error: expect.stringContaining(words),
      });
    expect(await agent.call('get_tool_description', { name: 'test_echo' })).toMatchObject({
      description: 'Is test_echo. More words.',
    });
  });

  test('a broken toolset or name is reported, and costs no other', async ({ agent }) => {
    expect((await agent.status()).problems).toEqual([
      'The toolset `Test.Broken` gave no tools: Not configured',
      expect.stringContaining('`test bad name` is not 1 to 128 letters'),
    ]);
  });

  test('a toolset that registers later is announced by the next result', async ({ agent, page }) => {
    await page.evaluate(() => addLateToolset());
    expect((await agent.call('list_sections')).newTools).toEqual(['test_late(): Is test_late.']);
  });

  test('a long result comes in pages', async ({ agent }) => {
    let page = await run(agent, 'test_long');
    let json = page.text;
    expect(page).toMatchObject({ truncated: true, page: 1, pages: 3 });
    while (page.next) json += (page = await agent.call(page.next.tool, page.next.input)).text;
    expect(JSON.parse(json)).toEqual({ text: 'x'.repeat(60_000) });
  });

  test("the caller's cancelling reaches the tool, and the next call works", async ({ agent, page }) => {
    await page.evaluate(async () => {
      const tool = (await document.modelContext.getTools()).find(({ name }) => name === 'umbraco_call_tool');
      window.caller = new AbortController();
      document.modelContext.executeTool(tool, { name: 'test_hang' }, { signal: caller.signal }).catch(() => {});
    });
    await page.waitForFunction(() => window.hangingCall?.signal.aborted === false);
    await page.evaluate(() => caller.abort());
    await page.waitForFunction(() => hangingCall.signal.aborted);
    expect(await run(agent, 'test_where')).toMatchObject({ where: 'everywhere' });
  });

  test('hints are truthful, descriptions are one sentence, and the whole is at most 9,000 bytes', async ({ page }) => {
    const tools = await page.evaluate(async () =>
      (await document.modelContext.getTools()).map(({ name, description, inputSchema, annotations }) => ({
        name,
        description,
        inputSchema,
        annotations,
      })),
    );
    const hints = (name) => tools.find((tool) => tool.name === `umbraco_${name}`).annotations;
    expect(hints('get_tree_items')).toMatchObject({
      readOnlyHint: true,
      untrustedContentHint: true,
      consequentialHint: false,
    });
    expect(hints('click_modal_button')).toMatchObject({ readOnlyHint: false, consequentialHint: true });
    expect(tools.filter(({ annotations, description }) => annotations.debugging || description.includes('. '))).toEqual(
      [],
    );
    expect(JSON.stringify(tools).length).toBeLessThanOrEqual(9000);
  });
});

test('on the dynamic surface, tools come and go with their workspace', async ({ page, start }) => {
  const agent = await start({ config: { surface: 'dynamic' }, packages: ['toolsets'] });
  await expect.poll(() => agent.registered()).toContain('test_where');
  expect(await agent.registered()).not.toContain('test_leave');

  await agent.call('open_entity', doc(id('about')));
  expect(await agent.call('test_where')).toEqual({ where: id('about') });
  expect(await agent.call('test_leave')).toMatchObject({ left: true });
  await expect.poll(() => agent.registered()).not.toContain('test_leave');
  expect(await agent.call('test_where')).toEqual({ where: 'everywhere' });

  // The person's own clicks count too.
  await page.getByTestId('section-link:Umb.Section.Content').click();
  await page.locator('umb-section-sidebar uui-menu-item[label="Home"] #label-button').first().click();
  await expect.poll(() => agent.registered()).toContain('test_leave');
});
