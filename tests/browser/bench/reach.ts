// Opens Home / About / Team / Alice and lists its actions: by tools, and by the quickest clicks that a script can make.
import assert from 'node:assert';
import { errors, type Page } from '@playwright/test';
import { installHost } from '../../lab/host.ts';
import { Lab } from '../../lab/lab.ts';
import { openBackoffice } from '../../lab/page.ts';
import { id } from '../../lab/site/ids.ts';
import { sideBySide, withPage, type Side } from './sides.ts';

const RUNS = 5;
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
  await items.nth(ACTIONS - 1).waitFor({ timeout: 5000 });
  return items.count();
}

/** What neither way can beat: the time that Umbraco takes to draw the page, given its address. */
async function byAddress(page: Page): Promise<number> {
  await page.evaluate(
    (id) => history.pushState(null, '', `section/content/workspace/document/edit/${id}`),
    id('alice'),
  );
  await page.locator('umb-property-editor-ui-text-box input').waitFor();
  return ACTIONS;
}

const lab = await Lab.start(18);
installHost(lab);
await withPage(async (page) => {
  for (const latency of [0, 100]) {
    const timed =
      (work: typeof byTools, tries = 3): Side =>
      async () => {
        lab.latency = 0;
        await openBackoffice(page, lab.url('section/content'));
        await page.waitForFunction(() => window.backofficeNavigator?.status());
        lab.latency = latency;
        const start = performance.now();
        // The workspace may take the focus just after the menu has opened, which closes it. Such a run does not count.
        const found = await work(page).catch((error: unknown) => error);
        if (found instanceof errors.TimeoutError && tries > 1) return timed(work, tries - 1)();
        assert.equal(found, ACTIONS);
        return performance.now() - start;
      };
    const [tools, clicks, floor] = await sideBySide(
      RUNS,
      [byTools, byClicks, byAddress].map((work) => timed(work)),
    );
    console.log(`With ${latency} ms of API latency: tools ${tools.toFixed(0)} ms, clicks ${clicks.toFixed(0)} ms`);
    console.log(`${(clicks / tools).toFixed(2)} times faster (target: at least 3)`);
    console.log(`Umbraco alone draws the page in ${floor.toFixed(0)} ms`);
  }
});
lab.close();
