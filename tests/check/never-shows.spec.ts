// The real backoffice confirms what `check` says of the packages in fixtures/mistakes.
import { readdirSync, readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { backofficeNav } from '../lab/native-command.ts';
import { expect, id, openBackoffice, test } from '../lab/test.ts';

const NEVER_SHOWS = 'fixtures/mistakes/never-shows';
const BREAKS_THE_LIST = 'fixtures/mistakes/breaks-the-list';
const DOCUMENT = `section/content/workspace/document/edit/${id('home')}`;

/** What `check` finds. It exits with 1, which rejects. */
async function findings(folder: string, umbraco: number) {
  const running = backofficeNav(['check', folder, '--umbraco', String(umbraco), '--format', 'json']);
  return JSON.parse(await running.catch((error) => error.stdout)).diagnostics;
}

function rulesThatSayNeverShows() {
  const folder = 'crates/check/src/rules';
  const saysIt = /never.shows|nothing_to_render::lack/;
  const files = readdirSync(folder).filter((file) => saysIt.test(readFileSync(`${folder}/${file}`, 'utf8')));
  return files.map((file) => file.replace('.rs', '').replaceAll('_', '-'));
}

/** Notes every `Control.…` and `Never.…` that is in the page when asked, as text or as a label. */
function watchLabels() {
  const seen = new Set();
  const visit = (root) => {
    for (const element of root.querySelectorAll('*')) {
      const names = ['label', 'name'].map((name) => element.getAttribute(name) ?? element[name]).join(' ');
      const text = `${names} ${element.children.length ? '' : element.textContent}`;
      text.match(/\b(Control|Never)\.[\w.]+/g)?.forEach((label) => seen.add(label));
      if (element.shadowRoot) visit(element.shadowRoot);
    }
  };
  window['labels'] = () => (visit(document), [...seen].sort());
}

const goTo = (page: Page, url: string) => page.evaluate((url) => history.pushState(null, '', url), url);

/** Visits every place where the package has a control, and gives the mistakes that show there too. */
async function tour(page: Page, lab) {
  const labels = () => page.evaluate(() => window['labels']());
  const shows = (...controls) =>
    expect.poll(labels, { intervals: [50] }).toEqual(expect.arrayContaining(controls.map((name) => `Control.${name}`)));

  await shows('Header', 'Header.Kind', 'Dashboard', 'Sidebar', 'Item', 'Help');
  await page.locator('umb-search-header-app uui-button').dispatchEvent('click');
  await shows('Search');
  await page.locator('umb-current-user-header-app uui-button').dispatchEvent('click');
  await shows('Profile');

  await goTo(page, lab.url(DOCUMENT));
  await shows('View', 'Button', 'Button.Item');
  await page.getByTestId('workspace:action-menu-button').click();
  await shows('Action');
  await page.locator('umb-workspace').getByTestId('entity-action:Umb.EntityAction.Document.Create').last().click();
  await page.locator('umb-document-create-options-modal uui-ref-node-document-type').first().waitFor();
  await labels();

  await goTo(page, lab.url('section/settings/workspace/webhook-root'));
  await shows('Collection');
  await page.locator('uui-menu-item[label="Data Types"]').hover();
  await page.getByTestId('entity-action:Umb.EntityAction.DataType.Create').first().click();
  await shows('Option');

  // The other section that some of their conditions name.
  await goTo(page, lab.url('section/media'));
  await page.locator('uui-tab[label="Control.Dashboard"]').waitFor();
  await page.locator('umb-section-sidebar uui-menu-item[label="Photos"]').waitFor();
  return (await labels()).filter((label) => label.startsWith('Never.'));
}

test('the backoffice hides what check says it hides', async ({ lab, page, umbraco }) => {
  lab.plugins.copy(NEVER_SHOWS);
  await openBackoffice(page, lab.url('section/content'));
  await page.evaluate(watchLabels);
  const menuItem = page.locator('umb-section-sidebar uui-menu-item[label="Home"]');
  const dashboard = page.locator('umb-section-main-views uui-tab').first();

  await test.step('what never shows does not show, and its control does', async () => {
    await Promise.all([menuItem.waitFor(), dashboard.waitFor()]);
    const shown = await tour(page, lab);
    expect(shown).toEqual(umbraco === 17 ? ['Never.On18.Collection'] : []);

    const registered = await page.evaluate(async () => {
      const { umbExtensionsRegistry } = await import('@umbraco-cms/backoffice/extension-registry');
      return umbExtensionsRegistry.getAllExtensions().map(({ alias }) => alias);
    });
    const hidden = registered.filter((alias) => alias.startsWith('Never.') && !shown.includes(alias));
    const found = await findings(NEVER_SHOWS, umbraco);
    expect(found.filter(({ message }) => !message.includes('never shows'))).toEqual([]);
    expect(found.map(({ alias }) => alias).sort()).toEqual([...hidden, 'Umb.Dashboard.UmbracoNews'].sort());
    expect([...new Set(found.map(({ rule }) => rule))].sort()).toEqual(rulesThatSayNeverShows().sort());
  });

  await test.step('a manifest on which Umbraco throws hides the others of its type, which showed before', async () => {
    const culprits = (await findings(BREAKS_THE_LIST, umbraco)).map(({ alias }) => alias);
    expect(culprits).toEqual(['Acme.MenuItem', 'Acme.Action', 'Acme.Dashboard', 'Acme.View']);
    lab.plugins.copy(BREAKS_THE_LIST);
    await page.evaluate(async (script) => {
      const { umbExtensionsRegistry } = await import('@umbraco-cms/backoffice/extension-registry');
      umbExtensionsRegistry.registerMany((await import(script)).manifests);
    }, '/App_Plugins/breaks-the-list/acme.js');
    const throwing = (text) => page.waitForEvent('pageerror', ({ message }) => message.includes(text));

    await Promise.all([throwing("'includes'"), throwing("'label'"), goTo(page, lab.url('section/content'))]);
    await page.getByText('Control.Sidebar').waitFor();
    expect([await menuItem.count(), await dashboard.count()]).toEqual([0, 0]);
    await Promise.all([throwing("'label'"), goTo(page, lab.url(DOCUMENT))]);
    await page.getByTestId('workspace-action:Control.Button').waitFor();
    expect(await page.locator('umb-entity-action, [data-mark^="workspace:view-link:"]').count()).toBe(0);
  });
});
