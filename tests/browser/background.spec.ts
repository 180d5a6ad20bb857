import { spawn } from 'node:child_process';
import fs from 'node:fs';
import { launchOptions } from '../lab/chromium.ts';
import { doc, expect, id, install, openAgent, test } from './agent.ts';

test('calls work in a background tab, which gets no frames and few timers', async ({ lab, playwright }, info) => {
  // Playwright keeps the pages of its own contexts in the foreground, so this one is reached from outside.
  const profile = info.outputPath('profile');
  const { executablePath, args } = launchOptions();
  const chromium = spawn(
    executablePath,
    [...args, '--headless', '--no-sandbox', '--remote-debugging-port=0', `--user-data-dir=${profile}`],
    { stdio: 'ignore' },
  );
  try {
    const readPort = () => fs.readFileSync(`${profile}/DevToolsActivePort`, 'utf8').split('\n')[0];
    await expect(() => expect(readPort()).toMatch(/\d/)).toPass();
    const browser = await playwright.chromium.connectOverCDP(`http://127.0.0.1:${readPort()}`, { noDefaults: true });
    const [context] = browser.contexts();
    const page = await context.newPage();
    install(lab);
    const agent = await openAgent(page, lab.url());
    await (await context.newPage()).bringToFront();
    await expect.poll(() => page.evaluate(() => document.visibilityState)).toBe('hidden');

    lab.latency = 100;
    expect(await agent.call('open_entity', doc(id('team')))).toMatchObject({ workspace: { name: 'Team' } });
    expect(await agent.call('run_workspace_action', { action: 'Save' })).toMatchObject({ completed: true });
    const asked = await agent.call('run_entity_action', { ...doc(id('contact')), action: 'Trash' });
    expect(await agent.click(asked, 'Trash')).toMatchObject({ completed: true });
    expect([lab.site.get('contact').isTrashed, await page.evaluate(() => document.hidden)]).toEqual([true, true]);
  } finally {
    chromium.kill();
  }
});
