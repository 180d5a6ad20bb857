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

    // A frame is 16 ms, so a wait that keeps time sends some 60 messages a second, and one that spins many thousands.
    lab.latency = 1000;
    const perSecond = await page.evaluate(async () => {
      let count = 0;
      for (const { prototype } of [MessagePort, Worker]) {
        const { postMessage } = prototype;
        prototype.postMessage = function (...parameters) {
          count++;
          return postMessage.apply(this, parameters);
        };
      }
      const start = performance.now();
      await backofficeNavigator.call('umbraco_open_entity', { entityType: 'media', unique: 'none' });
      return count / ((performance.now() - start) / 1000);
    });
    expect(perSecond).toBeLessThan(100);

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
