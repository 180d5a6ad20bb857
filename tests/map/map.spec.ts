import fs from 'node:fs';
import { expect, test } from '@playwright/test';
import { backofficeNav } from '../lab/native-command.ts';
import { area, details, EXAMPLE, item, openMap } from './map.ts';

test.use({ offline: true, viewport: { width: 1280, height: 720 } });

test('the map is searched, switched between users and worked by keyboard, offline @newest', async ({ page }) => {
  const events = await openMap(page, [EXAMPLE]);

  await test.step("it opens at the package's section, and tells an item's URL and source", async () => {
    await expect(area(page, 'Forms')).toHaveAttribute('aria-current', 'true');
    await item(page, 'Acme.Section.Forms').click();
    await expect(details(page)).toContainText('section/forms');
    await expect(details(page)).toContainText(/src\/section\/manifests\.ts:\d+/);
  });

  await test.step('the keyboard searches, selects and switches users', async () => {
    await page.keyboard.press('/');
    await page.keyboard.type('entityaction.document. publish');
    const results = page.getByRole('main').getByRole('button');
    await expect(results).toHaveText([/^Publish/, /^Unpublish/]);
    await page.keyboard.press('Enter');
    await page.keyboard.press('ArrowDown');
    await expect(details(page)).toContainText('Umb.EntityAction.Document.Unpublish');
    await page.keyboard.press('ArrowUp');
    await expect(results.first()).toBeFocused();
    await expect(details(page)).toContainText('undecided for Anyone');

    await page.keyboard.press('/');
    await page.keyboard.press('Tab');
    await page.keyboard.type('Writers');
    await expect(results.first().getByRole('img')).toHaveAccessibleName('hidden');
    await expect(details(page)).toContainText('hidden for Writers');
    await expect(details(page)).toContainText('add Umb.Document.Publish to user.fallbackPermissions');
  });

  await test.step("each user's verdicts are those of `landmarks`", async () => {
    await area(page, 'Content').press('Enter');
    for (const group of ['Editors', 'Translators']) {
      await page.getByLabel('Seen by').selectOption(group);
      const args = ['landmarks', EXAMPLE, '--group', group, '--hidden', '--format', 'json'];
      const content = JSON.parse(await backofficeNav(args)).sections.find((x) => x.alias === 'Umb.Section.Content');
      for (const { alias, verdict } of [content, ...content.dashboards, ...content.sidebarApps[0].menuItems])
        await expect(item(page, alias).getByRole('img')).toHaveAccessibleName(verdict);
    }
  });

  await test.step('a package can be left out, and a search can find nothing', async () => {
    await page.getByRole('checkbox', { name: 'Umbraco' }).uncheck();
    await expect(item(page, 'Umb.MenuItem.Document')).toHaveCount(0);
    await page.getByRole('searchbox').fill('no such thing');
    await expect(page.getByRole('status')).toHaveText('0 found');
  });

  expect(events).toEqual([]);
});

test('the map opens at an alias, and follows light and dark @newest', async ({ page }, info) => {
  const args = [EXAMPLE, '--group', 'administrators,editors,writers', '--allow-section', 'forms'];
  await openMap(page, args, '#Acme.EntityAction.Form.ClearEntries');
  await expect(details(page)).toContainText('Acme.Condition.');

  const brightness = (property) =>
    page.evaluate((property) => Number(getComputedStyle(document.body)[property].match(/\d+/)[0]), property);
  const isDark = async () => (await brightness('backgroundColor')) < (await brightness('color'));
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    await expect.poll(isDark).toBe(colorScheme === 'dark');
    // docs/map.png is the light one.
    await page.screenshot({ path: info.outputPath(`${colorScheme}.png`) });
  }
  await page.getByRole('button', { name: 'Dark' }).click();
  expect(await isDark()).toBe(false);

  await page.setViewportSize({ width: 400, height: 800 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(400);
});

test('markup in a name, label, alias or finding stays text @newest', async ({ page }, info) => {
  const markup = '</script></title><!--<img src=x onerror="console.log(1)">&amp; `a` | \'b\'';
  const conditions = [{ alias: markup }];
  const extensions = [{ type: 'section', alias: markup, meta: { label: markup, pathname: 'shop' }, conditions }];
  const [input, context] = ['umbraco-package.json', 'context.json'].map((name) => info.outputPath(name));
  fs.writeFileSync(input, JSON.stringify({ name: markup, extensions }));
  fs.writeFileSync(context, JSON.stringify({ name: markup }));
  const events = await openMap(page, [input, '--context', context]);

  await item(page, markup).click();
  await expect(page).toHaveTitle(`${markup} · Backoffice map`);
  await expect(page.getByRole('heading', { name: markup, exact: true })).toHaveCount(3);
  await expect(page.getByRole('option')).toHaveText(markup);
  await area(page, 'Findings').click();
  await expect(page.getByRole('main')).toContainText('unknown-condition');
  await expect(page.getByRole('main')).toContainText('<img src=x onerror="console.log(1)">');
  await expect(page.locator('img')).toHaveCount(0);
  expect(events).toEqual([]);
});
