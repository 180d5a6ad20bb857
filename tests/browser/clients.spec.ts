// The MCP servers that agents really use, each with a browser of its own.
import fs from 'node:fs';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { launchOptions } from '../lab/chromium.ts';
import { doc, expect, id, install, test as base } from './agent.ts';

const test = base.extend({
  connect: async ({ lab }, use, info) => {
    install(lab);
    const client = new Client({ name: 'test', version: '1' });
    const env = {
      ...process.env,
      CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: '1',
      CHROME_DEVTOOLS_MCP_NO_USAGE_STATISTICS: '1',
    };
    await use(async (program, args) => {
      const command = fs.realpathSync(`node_modules/.bin/${program}`);
      await client.connect(new StdioClientTransport({ command, args, env, cwd: info.outputPath(), stderr: 'ignore' }));
      return async (name, input = {}) => {
        const { isError, content } = await client.callTool({ name, arguments: input }, undefined, { timeout: 120_000 });
        return { isError, text: content.map(({ text }) => text).join('\n') };
      };
    });
    await client.close();
  },
});

const { executablePath, args } = launchOptions();
const jsonIn = ({ text }) => JSON.parse(/^\{$.*?^\}$/ms.exec(text)?.[0] ?? text);

/** Trashes a page, and runs a toolset's tool, with no look at the list of tools in between. */
async function work(lab, call) {
  const asked = await call('umbraco_run_entity_action', { ...doc(id('contact')), action: 'Trash' });
  expect(await call('umbraco_click_modal_button', { key: asked.modals[0].key, id: 'confirm' })).toMatchObject({
    completed: true,
  });
  expect(lab.site.get('contact').isTrashed).toBe(true);
  await call('umbraco_open_entity', { entityType: 'acme-form', unique: id('newsletter') });
  expect(await call('umbraco_call_tool', { name: 'acme_list_fields' })).toMatchObject({ fields: [{ label: 'Email' }] });
}

test('Playwright MCP calls the tools @newest', async ({ lab, connect }, info) => {
  const config = info.outputPath('config.json');
  fs.writeFileSync(config, JSON.stringify({ browser: { launchOptions: { executablePath, args } } }));
  const call = await connect('playwright-mcp', [
    '--headless',
    '--isolated',
    '--no-sandbox',
    '--executable-path',
    executablePath,
    '--config',
    config,
  ]);
  await call('browser_navigate', { url: lab.url() });
  await expect
    .poll(async () => (await call('browser_snapshot')).text, { timeout: 120_000 })
    .toContain('umbraco_call_tool');

  await work(lab, async (name, input) => jsonIn(await call(`webmcp_${name}`, input)));
  expect(await call('webmcp_umbraco_navigate', {})).toMatchObject({
    isError: true,
    text: expect.stringContaining('needs `path`'),
  });
});

test('Chrome DevTools MCP calls the tools @newest', async ({ lab, connect }) => {
  const call = await connect('chrome-devtools-mcp', [
    ...['--headless', '--isolated', `--executablePath=${executablePath}`, '--categoryExperimentalWebmcp'],
    ...['--no-usage-statistics', '--no-performance-crux'],
    ...[...args, '--no-sandbox'].map((flag) => `--chromeArg=${flag}`),
  ]);
  const pageId = Number(/^(\d+):.*\[selected\]/m.exec((await call('list_pages')).text)[1]);
  await call('navigate_page', { pageId, url: lab.url(), timeout: 120_000 });
  await expect
    .poll(async () => (await call('list_webmcp_tools', { pageId })).text, { timeout: 120_000 })
    .toContain('umbraco_call_tool');

  await work(
    lab,
    async (toolName, input) =>
      jsonIn(await call('execute_webmcp_tool', { pageId, toolName, input: JSON.stringify(input) })).output,
  );
});
