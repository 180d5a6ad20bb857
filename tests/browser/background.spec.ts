import puppeteer from 'puppeteer-core';
import { launchOptions } from '../lab/chromium.ts';
import { Agent, coldTest as test, doc, expect, id, install } from './agent.ts';

test('calls work in a background tab, which gets no frames and few timers @newest', async ({ lab }) => {
  // Playwright keeps every page that it sees in the foreground. Puppeteer's defaults would stop the throttling.
  const { executablePath, args } = launchOptions();
  const browser = await puppeteer.launch({
    executablePath,
    args: [...args, '--headless', '--no-sandbox'],
    ignoreDefaultArgs: true,
  });
  try {
    const page = await browser.newPage();
    install(lab);
    await page.goto(lab.url());
    await page.waitForFunction(() => window.backofficeNavigator);
    const agent = new Agent(page);
    await agent.status();
    await (await browser.newPage()).bringToFront();
    await expect.poll(() => page.evaluate(() => document.visibilityState)).toBe('hidden');

    lab.latency = 100;
    expect(await agent.call('open_entity', doc(id('team')))).toMatchObject({ workspace: { name: 'Team' } });
    expect(await agent.call('run_workspace_action', { action: 'Save' })).toMatchObject({ completed: true });
    const asked = await agent.call('run_entity_action', { ...doc(id('contact')), action: 'Trash' });
    expect(await agent.click(asked, 'Trash')).toMatchObject({ completed: true });
    expect([lab.site.get('contact').isTrashed, await page.evaluate(() => document.hidden)]).toEqual([true, true]);
  } finally {
    await browser.close();
  }
});
