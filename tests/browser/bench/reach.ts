// Opens Home / About / Team / Alice and lists its actions: by tools, and by the quickest clicks that a script can make.
import assert from 'node:assert';
import type { Page } from '@playwright/test';
import { installHost } from '../../lab/host.ts';
import { Lab } from '../../lab/lab.ts';
import { openBackoffice } from '../../lab/page.ts';
import { id } from '../../lab/site/ids.ts';
import { sideBySide, withPage, type Side } from './sides.ts';

const RUNS = 3;
const ACTIONS = 13;
const ALICE = { entityType: 'document', unique: id('alice') };

async function byTools(page: Page): Promise<number> {
  const call = (tool: string): Promise<Record<string, unknown>> =>
    page.evaluate(([tool, input]) => window.backofficeNavigator!.call(tool, input), [tool, ALICE] as const);
  assert((await call('umbraco_open_entity')).completed);
  return ((await call('umbraco_list_actions')).entityActions as unknown[]).length;
}

async function byClicks(page: Page): Promise<number> {
  const row = (name: string) => page.locator(`umb-section-sidebar uui-menu-item[label="${name}"]`);
  for (const name of ['Home', 'About', 'Team']) await row(name).locator('#caret-button').first().click();
  await row('Alice').locator('#label-button').click();
  await page.locator('umb-property-editor-ui-text-box input').waitFor();
  await row('Alice').locator('umb-entity-actions-dropdown #dropdown-button').click();
  const items = page.locator('umb-entity-action-list uui-menu-item').filter({ visible: true });
  await items.nth(ACTIONS - 1).waitFor();
  return items.count();
}

const lab = await Lab.start(18);
installHost(lab);
await withPage(async (page) => {
  for (const latency of [0, 100]) {
    const timed =
      (work: typeof byTools): Side =>
      async () => {
        lab.latency = 0;
        await openBackoffice(page, lab.url('section/content'));
        await page.waitForFunction(() => window.backofficeNavigator?.status());
        lab.latency = latency;
        const start = performance.now();
        assert.equal(await work(page), ACTIONS);
        return performance.now() - start;
      };
    const [tools, clicks] = await sideBySide(RUNS, [timed(byTools), timed(byClicks)]);
    console.log(`With ${latency} ms of API latency: tools ${tools.toFixed(0)} ms, clicks ${clicks.toFixed(0)} ms`);
    console.log(`${(clicks / tools).toFixed(2)} times faster (target: at least 3)`);
  }
});
lab.close();
