import fs from 'node:fs';
import { expect, openBackoffice, test } from './test.ts';

const recording = (name, { version }) =>
  JSON.parse(fs.readFileSync(new URL(`../recordings/${name}-${version}.json`, import.meta.url), 'utf8'))[name].filter(
    ({ user, server }) => user === 'admin' && server === 'default',
  );

/** Every dashboard, section view and menu item, and each view of one item in every workspace. */
function screens(lab) {
  const [{ sections }] = recording('navigation', lab);
  const landmarks = sections.flatMap(({ dashboards, sectionViews, sidebarApps }) => [
    ...dashboards,
    ...sectionViews,
    ...sidebarApps.flatMap(({ menuItems }) => menuItems),
  ]);
  const stored = recording('workspaces', lab).filter(({ href }) => !href.includes('/create'));
  const workspaces = new Map(stored.reverse().map((each) => [each.workspace.alias, each]));
  const views = [...workspaces.values()].flatMap((each) => (each.rendered.tabs.length > 0 ? each.rendered.tabs : each));
  return new Set([...landmarks, ...views].flatMap(({ href }) => href ?? []));
}

test('a walk through every core screen is refused nothing @newest', async ({ lab, page }) => {
  test.setTimeout(600_000);
  await openBackoffice(page, lab.url());
  for (const href of screens(lab)) {
    await page.evaluate((href) => history.pushState({}, '', href), href);
    for (let count = -1; count < lab.requests.length;) {
      count = lab.requests.length;
      await page.evaluate(() => new Promise((done) => setTimeout(() => requestIdleCallback(done), 150)));
    }
  }
  const refused = lab.requests.filter(({ status }) => status >= 400);
  expect([...new Set(refused.map(({ method, path, status }) => `${status} ${method} ${path}`))]).toEqual([]);
  expect(lab.requests.map(({ path }) => path)).toEqual(
    expect.arrayContaining(['indexer', 'telemetry/level', 'log-viewer/log', 'relation-type', 'filter/user']),
  );
});
