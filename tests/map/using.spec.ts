// The address, the keys, the search and the theme, on a desktop and on a phone.
import fs from 'node:fs';
import { expect, test } from '@playwright/test';
import { area, details, EXAMPLE, item, openMap } from './map.ts';

const CLEAR = 'Acme.EntityAction.Form.ClearEntries';
const PUBLISH = 'Umb.EntityAction.Document.Publish';

/** An action with an awkward alias, at two places. */
const TWICE = 'acme:export/100%?';
function writePackage(info) {
  const action = { type: 'entityAction', kind: 'default', alias: TWICE, forEntityTypes: ['document', 'media'] };
  fs.mkdirSync(info.outputPath('acme'), { recursive: true });
  fs.writeFileSync(
    info.outputPath('acme/umbraco-package.json'),
    JSON.stringify({ name: 'Acme', extensions: [action] }),
  );
  return info.outputPath('acme');
}

const isUncovered = (locator) =>
  locator.evaluate((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    return [top + 2, bottom - 2].every((y) => element.contains(document.elementFromPoint((left + right) / 2, y)));
  });

for (const viewport of [
  { width: 1280, height: 720 },
  { width: 390, height: 664 },
])
  test.describe(`at ${viewport.width} px @newest`, () => {
    test.use({ offline: true, viewport });

    test('Back, Forward and a reload give the item, the user and the search that the controls show', async ({
      page,
    }) => {
      const events = await openMap(page, [EXAMPLE]);
      const [search, viewer, core] = [
        page.getByRole('searchbox'),
        page.getByLabel('Seen by'),
        page.getByLabel('Umbraco'),
      ];
      const expectState = async (alias, query, user) => {
        await expect(item(page, alias)).toHaveAttribute('aria-pressed', 'true');
        await expect(details(page)).toContainText(alias);
        await expect(details(page).locator('.verdict')).toContainText(`for ${user}`);
        await expect(viewer).toHaveValue(user);
        await expect(search).toHaveValue(query);
        await expect(page.getByRole('heading', { name: 'Search' })).toHaveCount(query ? 1 : 0);
      };

      await item(page, 'Acme.Section.Forms').click();
      await item(page, CLEAR).click();
      await search.pressSequentially('document publish');
      await item(page, PUBLISH).click();
      await viewer.selectOption('Writers');
      await page.reload();
      await expectState(PUBLISH, 'document publish', 'Writers');
      await page.goBack();
      await expectState(PUBLISH, 'document publish', 'Anyone');
      // The whole search is one step.
      await page.goBack();
      await page.goBack();
      await expectState(CLEAR, '', 'Anyone');
      await page.goBack();
      await expectState('Acme.Section.Forms', '', 'Anyone');
      await page.goForward();
      await expectState(CLEAR, '', 'Anyone');

      await core.uncheck();
      await search.fill('forms');
      await page.reload();
      await expect(core).not.toBeChecked();
      await page.evaluate((alias) => (location.hash = alias), PUBLISH);
      await expectState(PUBLISH, '', 'Anyone');
      await expect(core).toBeChecked();
      expect(events).toEqual([]);
    });

    test('the address holds the place, takes any alias, and says what is not there', async ({ page }, info) => {
      const events = await openMap(page, [writePackage(info)], `#${TWICE}`);
      await expect(details(page)).toContainText('Content › document');
      await area(page, 'Media').click();
      await item(page, TWICE).click();
      await page.reload();
      await expect(details(page)).toContainText('Media › media');
      await expect(area(page, 'Media')).toHaveAttribute('aria-current', 'true');
      await expect(page.getByRole('alert')).toHaveCount(0);

      for (const [hash, words] of [
        ['No.Such%', 'No extension on this map has the alias No.Such%.'],
        [`${PUBLISH}?by=Nobody`, 'no verdicts for Nobody, and shows those for Anyone'],
        [`${PUBLISH}?at=Media/media`, 'is not at Media/media'],
      ]) {
        await page.evaluate((hash) => (location.hash = hash), hash);
        await expect(page.getByRole('alert')).toContainText(words);
        await expect(page.getByRole('alert')).toBeInViewport();
      }
      expect(events).toEqual([]);
    });

    test('the details cover no item, a key leads to them and back, and they close', async ({ page }) => {
      await openMap(page, [EXAMPLE], `#${CLEAR}`);
      expect(await isUncovered(item(page, CLEAR))).toBe(true);
      await details(page).getByRole('button', { name: 'Close' }).click();
      await expect(page.getByRole('heading', { name: 'Clear entries' })).toHaveCount(0);
      await expect(item(page, CLEAR)).toBeFocused();

      const focused = page.locator(':focus');
      for (const key of [...Array(6).fill('ArrowDown'), ...Array(3).fill('ArrowUp')]) {
        await page.keyboard.press(key);
        expect(await isUncovered(focused)).toBe(true);
      }
      const alias = await focused.getAttribute('title');
      await page.keyboard.press('d');
      await expect(details(page)).toBeFocused();
      await expect(details(page).getByText(alias, { exact: true })).toBeInViewport();
      await page.keyboard.press('Escape');
      await expect(focused).toHaveAttribute('title', alias);
      const { scrollWidth, scrollHeight } = await page.evaluate(() => {
        const { scrollWidth, scrollHeight } = document.documentElement;
        return { scrollWidth, scrollHeight };
      });
      expect({ width: scrollWidth, height: scrollHeight }).toEqual(viewport);
    });

    test('a search finds URL patterns and their URLs, in sight', async ({ page }) => {
      await openMap(page, [EXAMPLE], `#${CLEAR}`);
      const pasted = 'https://example.com/umbraco/section/forms/workspace/acme-form/create/parent/folder/7/blank';
      for (const query of ['acme-form/create/parent', pasted]) {
        await page.getByRole('searchbox').fill(query);
        await expect(page.getByRole('status')).toHaveText('1 found');
        expect(await isUncovered(item(page, 'Acme.Workspace.Form'))).toBe(true);
        await expect(page.getByRole('main').getByText('acme-form/create/parent/:')).toBeInViewport();
      }
    });

    test('the theme is remembered', async ({ page }) => {
      await openMap(page, []);
      await page.getByRole('button', { name: 'Dark' }).click();
      await page.reload();
      await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');
      await expect(page.getByRole('button', { name: 'Dark' })).toHaveAttribute('aria-pressed', 'true');
    });

    test('a broken file is announced, and is a finding', async ({ page }, info) => {
      fs.writeFileSync(info.outputPath('umbraco-package.json'), '{ "name": "Broken", }');
      await openMap(page, [info.outputPath('umbraco-package.json')]);
      await expect(page.getByText('A file could not be read')).toBeInViewport();
      await page.getByRole('button', { name: 'See why' }).click();
      await expect(page.getByRole('main')).toContainText(/invalid-json.*trailing comma.*umbraco-package\.json:1/);
    });
  });
