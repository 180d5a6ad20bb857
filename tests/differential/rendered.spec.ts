// What the random cases take for granted about the app around them, checked in the app as a person sees it.
import fs from 'node:fs';
import { backofficeNav } from '../lab/native-command.ts';
import { expect, id, openBackoffice, test, users } from '../lab/test.ts';
import { compare } from './compare.ts';
import { PARTS } from './random/packages.ts';
import { serve } from './serve.ts';

const DOCUMENT = `section/content/workspace/document/edit/${id('contact')}`;
const condition = (name, config = {}) => ({ alias: `Umb.Condition.${name}`, ...config });
const goTo = (page, href) => page.evaluate((href) => history.pushState(null, '', href), href);

/** Opens a quiet section, and registers the manifests. Gives a function that asks the command about them. */
async function install({ lab, page, umbraco }, manifests) {
  const cwd = test.info().outputPath();
  const list = JSON.stringify(manifests).replaceAll(/"<<(.*?)>>"/g, '$1');
  const script = `import { api, element } from './parts.js';
    export const onInit = (host, registry) => registry.registerMany(${list});`;
  for (const [name, content] of Object.entries({ 'parts.js': PARTS, 'index.js': script })) {
    fs.writeFileSync(`${cwd}/${name}`, content);
    lab.plugins.write(`Acme/${name}`, content);
  }
  await openBackoffice(page, lab.url('section/packages/view/installed'));
  await page.evaluate(
    async ([script, dom]) => {
      const { umbExtensionsRegistry } = await import('@umbraco-cms/backoffice/extension-registry');
      (await import(script)).onInit(null, umbExtensionsRegistry);
      Object.assign(window, { dom: await import(dom), registry: umbExtensionsRegistry });
    },
    ['/App_Plugins/Acme/index.js', await serve(lab, 'dom')],
  );
  return async (command, facts = {}) => {
    const args = [...command.split(' '), 'index.js', '--umbraco', `${umbraco}`, '--context', '-', '--format', 'json'];
    const stdin = JSON.stringify({ user: lab.user, server: lab.settings, ...facts });
    return JSON.parse(await backofficeNav(args, { cwd, stdin }));
  };
}

const drawn = (page, type) =>
  page.evaluate((type) => window.dom.drawn(document.body, type).map(({ alias }) => alias), type);

test('sections, dashboards, sidebar apps and menu items get the contexts that we supply', async ({
  lab,
  page,
  umbraco,
}) => {
  const probes = {
    InModal: condition('InModal'),
    NotInModal: condition('InModal', { match: false }),
    Routable: condition('IsRoutableContext'),
    NotRoutable: condition('IsRoutableContext', { match: false }),
    InSection: condition('SectionAlias', { match: 'Shop' }),
    EntityType: condition('Entity.Type', { match: 'shop-root' }),
    Root: condition('Entity.Unique', { match: null }),
    NotTrashed: condition('EntityIsNotTrashed'),
    HasChildren: condition('EntityHasChildren'),
    Permission: condition('UserPermission.Document'),
    Workspace: condition('WorkspaceEntityType', { match: 'shop-root' }),
    Admin: condition('CurrentUser.IsAdmin'),
  };
  const probed = (type, fields = {}) =>
    Object.entries(probes).map(([name, config]) => ({
      type,
      alias: `${type}.${name}`,
      conditions: [config],
      ...fields,
      meta: { label: name, pathname: name, ...fields.meta },
    }));
  const app = (kind) => ({
    type: 'sectionSidebarApp',
    alias: kind,
    kind,
    meta: { menu: 'Menu', entityType: 'shop-root' },
  });
  const labels = ['#dashboardTabs_contentIntro', 'My SEO Überblick 2', 'XMLHttp2go', 'ABC1 aB_CD é', 'UI-kit v10 API'];
  const manifests = [
    { type: 'section', alias: 'Shop', meta: { label: 'Shop', pathname: 'shop' } },
    { type: 'menu', alias: 'Menu' },
    app('menu'),
    app('menuWithEntityActions'),
    ...['section', 'dashboard', 'sectionView'].flatMap((type) => probed(type)),
    ...probed('sectionSidebarApp', { kind: 'menu' }),
    ...probed('menuItem', { meta: { menus: ['Menu'] } }),
    ...labels.map((label) => ({ type: 'dashboard', alias: label, meta: { label } })),
    { type: 'dashboard', alias: 'Named', name: 'By its name', meta: { pathname: '' } },
    { type: 'sectionView', alias: 'By.ItsAlias', meta: {} },
  ];
  const sections = manifests.filter(({ type }) => type === 'section').map(({ alias }) => alias);
  lab.user = { ...users.admin, allowedSections: ['Umb.Section.Packages', ...sections] };
  const ours = await (await install({ lab, page, umbraco }, manifests))('landmarks --hidden');
  await page.getByTestId('section-link:Shop').click();

  const read = () => {
    const { named, sectionContent, shown } = window.dom;
    const content = sectionContent(named(document.body, 'umb-section-default') ?? document.body);
    const { _sections } = named(document.body, 'umb-backoffice-header-sections');
    return _sections.map((x) => x.manifest ?? x).map((x) => shown(x, x.alias === 'Shop' ? content : {}));
  };
  await expect.poll(async () => compare(ours, { sections: await page.evaluate(read) }).disagreements).toEqual([]);

  const shop = ours.sections.find(({ alias }) => alias === 'Shop');
  const getsEntity = (kind) =>
    shop.sidebarApps.find(({ alias }) => alias === kind).menuItems.find((x) => x.label === 'EntityType').verdict;
  expect([getsEntity('menu'), getsEntity('menuWithEntityActions')]).toEqual([
    'hidden',
    umbraco > 17 ? 'shown' : 'hidden',
  ]);

  const tabs = page.locator('umb-section-main-views uui-tab[href]');
  const hrefs = [...shop.dashboards, ...shop.sectionViews].filter((x) => x.verdict === 'shown').map((x) => x.href);
  await expect
    // A tab that does not fit is drawn again in a menu.
    .poll(async () => new Set(await tabs.evaluateAll((tabs) => tabs.map((tab) => tab.href.replace('/umbraco/', '')))))
    .toEqual(new Set(hrefs));
});

for (const [type, victim, href] of [
  ['entityAction', 'Umb.EntityAction.Document.CreateBlueprint', DOCUMENT],
  ['menuItem', 'Umb.MenuItem.Document', 'section/content'],
  ['workspace', 'Umb.Workspace.Document', DOCUMENT],
])
  test(`one ${type} without the field that the filter reads hides them all`, async ({ lab, page, umbraco }) => {
    const ask = await install({ lab, page, umbraco }, [{ type, alias: 'Culprit' }]);
    const { causes } = await ask(`explain ${victim}`);
    expect(causes).toMatchObject([{ kind: 'filter-throws', by: 'Culprit' }]);

    const menu = page.getByTestId('workspace:action-menu-button');
    const thrown = page.waitForEvent('pageerror', (error) =>
      /reading '(includes|menus|entityType)'/.test(error.message),
    );
    // The help menu was drawn before the culprit came, and stays as it was.
    const before = await drawn(page, type);
    await goTo(page, href);
    await thrown;
    if (type === 'entityAction') await page.getByTestId('workspace-action:Umb.WorkspaceAction.Document.Save').waitFor();
    if (await menu.count()) await menu.click();
    await page.waitForTimeout(1000);
    expect(await drawn(page, type)).toEqual(before);

    // The same steps without the culprit.
    await page.getByTestId('section-link:Umb.Section.Packages').click();
    await page.locator('umb-section-sidebar').waitFor({ state: 'detached' });
    await page.evaluate(() => window.registry.unregister('Culprit'));
    await goTo(page, href);
    if (type === 'entityAction') await menu.click();
    await expect.poll(() => drawn(page, type)).toContain(victim);
  });

test('each type needs the element and the api that we say it does', async ({ lab, page, umbraco }) => {
  const parts = { None: {}, Api: { api: '<<api>>' }, Element: { element: '<<element>>' } };
  parts.Both = { ...parts.Api, ...parts.Element };
  const types = ['headerApp', 'workspaceFooterApp', 'workspaceInfoApp', 'workspaceActionMenuItem', 'propertyAction'];
  const manifests = [...types, 'workspace'].flatMap((type) =>
    Object.entries(parts).map(([name, fields]) => ({
      type,
      alias: `Acme.${type}.${name}`,
      meta: { entityType: name },
      forPropertyEditorUis: ['Acme'],
      forWorkspaceActions: 'Umb.WorkspaceAction.Document.Save',
      ...fields,
    })),
  );
  const ask = await install({ lab, page, umbraco }, manifests);
  const expected = [];
  for (const { alias } of manifests) if ((await ask(`explain ${alias}`)).verdict !== 'hidden') expected.push(alias);
  expect(expected).toHaveLength(10);

  await goTo(page, `${DOCUMENT}/invariant/view/info`);
  await page.locator('umb-document-workspace-view-info').evaluate(async (view, entityTypes) => {
    await import('@umbraco-cms/backoffice/property-action');
    const mount = (name, properties) => view.append(Object.assign(document.createElement(name), properties));
    mount('umb-property-action-menu', { propertyEditorUiAlias: 'Acme' });
    for (const entityType of entityTypes) mount('umb-workspace', { entityType });
  }, Object.keys(parts));
  const read = () =>
    window.dom.outermost(document.body, (x) => x.manifest?.alias.startsWith('Acme.')).map((x) => x.manifest.alias);
  await expect.poll(async () => (await page.evaluate(read)).sort()).toEqual(expected.sort());
});
