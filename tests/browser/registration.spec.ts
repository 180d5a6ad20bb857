// Registering with something other than the browser's own WebMCP.
import { launchOptions } from '../lab/chromium.ts';
import { aliases, coldTest as test, doc, expect, id, install, openAgent } from './agent.ts';

test.use({ launchOptions: launchOptions({ webmcp: false }) });

const DYNAMIC = { native: false, config: { surface: 'dynamic' }, packages: ['toolsets'] };

test('a polyfill runs the tools, even one that removes itself mid-call @newest', async ({ page, start }) => {
  await page.addInitScript({ path: 'node_modules/@mcp-b/webmcp-polyfill/dist/index.iife.js' });
  const agent = await start(DYNAMIC);
  const execute = (name, input = {}) =>
    page.evaluate(
      async ([name, json]) => {
        const tool = (await document.modelContext.getTools()).find((tool) => tool.name === name);
        return JSON.parse(await document.modelContext.executeTool(tool, json));
      },
      [name, JSON.stringify(input)],
    );

  expect(await execute('umbraco_open_entity', doc(id('about')))).toMatchObject({ workspace: { name: 'About' } });
  expect(await execute('test_leave')).toMatchObject({ left: true });
  await expect.poll(() => agent.registered()).not.toContain('test_leave');
  expect(await agent.registered()).not.toContain('test bad name');
});

test('a frozen navigator.modelContext with only registerTool does, whatever it refuses @newest', async ({
  page,
  start,
}) => {
  await page.addInitScript(() => {
    window.registered = new Map();
    const registerTool = async (tool, { signal }) => {
      if (tool.name === 'umbraco_explain') throw new Error('Too clever');
      // The first registration of this one is refused only when the test says so.
      if (tool.name === 'test_leave' && !window.refuseLate)
        return new Promise((_, reject) => (window.refuseLate = reject));
      registered.set(tool.name, tool);
      signal.addEventListener('abort', () => registered.delete(tool.name));
    };
    Object.defineProperty(navigator, 'modelContext', { value: Object.freeze({ registerTool }) });
  });
  const agent = await start(DYNAMIC);
  const names = () => page.evaluate(() => [...registered.keys()]);
  const refusals = async () => (await agent.status()).problems.filter((problem) => problem.includes('refused'));

  expect(await refusals()).toEqual(['The browser refused `umbraco_explain`: Too clever']);
  expect((await page.evaluate(() => registered.get('umbraco_list_sections').execute({}))).sections).toHaveLength(9);

  await agent.call('open_entity', doc(id('about')));
  await agent.call('navigate', { path: 'section/media' });
  await expect.poll(names).not.toContain('umbraco_save_document');
  await agent.call('open_entity', doc(id('about')));
  await expect.poll(names).toContain('test_leave');
  await page.evaluate(() => refuseLate(new Error('Too late')));
  expect([await refusals(), await names()]).toEqual([
    [expect.stringContaining('Too clever')],
    expect.arrayContaining(['test_leave']),
  ]);
  await agent.call('navigate', { path: 'section/media' });
  await expect.poll(names).not.toContain('test_leave');
});

test('with no WebMCP the page API works, even before the backoffice has started', async ({ lab, page }) => {
  install(lab);
  await page.addInitScript(() => {
    const set = (api) => (
      (window.first = api.call('umbraco_list_actions', { entityType: 'document-root' })),
      Object.defineProperty(window, 'backofficeNavigator', { value: api })
    );
    Object.defineProperty(window, 'backofficeNavigator', { set, configurable: true });
  });
  const agent = await openAgent(page, lab.url(), { native: false });
  expect(aliases((await page.evaluate(() => first)).entityActions)).toContain('Umb.EntityAction.Document.Create');
  expect(await agent.status()).toMatchObject({
    enabled: true,
    webmcp: false,
    problems: [expect.stringContaining('no WebMCP')],
  });
});
