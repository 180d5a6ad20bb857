import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { mergeTests } from '@playwright/test';
import { load } from '../../host/dist/esm/node/index.js';
import { Backoffice, expect, test as withBackoffice } from '../../host/dist/esm/playwright/index.js';
import { ROOT } from '../lab/backoffice.ts';
import { launchOptions } from '../lab/chromium.ts';
import {
  coldTest as withLab,
  id,
  installExample,
  installNews,
  openBackoffice,
  submitLogin,
  users,
} from '../lab/test.ts';

const test = mergeTests(withLab, withBackoffice).extend({
  // Not loopback, where a host would be on by itself.
  backofficePath: ({ lab }, use) => use(lab.url('', 'site.test')),
});
test.use({ launchOptions: launchOptions({ webmcp: false }) });

const document = (key: string) => ({ entityType: 'document', unique: id(key) });
const TRASH = 'Umb.EntityAction.Document.RecycleBin.Trash';
const PUBLISH = 'Umb.EntityAction.Document.Publish';

test('tools get there and real clicks do the step, across a reload and a change of user', async ({
  backoffice,
  lab,
  page,
}) => {
  await backoffice.goto('section/settings');
  await expect(await backoffice.reveal(document('alice'))).toHaveAccessibleName('Alice');
  await backoffice.openMenu(document('alice'));
  await backoffice.locator(TRASH).click();
  await backoffice.clickModalButton('confirm');
  await expect.poll(() => lab.site.get('alice').isTrashed).toBe(true);
  await expect(await backoffice.reveal(document('alice'))).toBeVisible();

  await backoffice.open(document('about'));
  await backoffice.locator('Umb.WorkspaceView.Document.Info').click();
  await expect(page).toHaveURL(/view\/info$/);
  await expect(backoffice.locator('Umb.WorkspaceAction.Document.Save')).toBeEnabled();
  await expect(backoffice).toOfferAction(PUBLISH);

  lab.user = users.writer;
  await page.reload();
  await expect(backoffice).not.toOfferAction(PUBLISH, document('about'));
  const verb = 'Umb.Document.Publish';
  await expect(backoffice.runAction(document('about'), PUBLISH)).rejects.toThrow(verb);
  await expect(expect(backoffice).toOfferAction(PUBLISH, document('about'), { timeout: 1 })).rejects.toThrow(verb);
  const absent = expect(backoffice).not.toOfferAction(PUBLISH, document('nobody'), { timeout: 1 });
  await expect(absent).rejects.toThrow('There is no `document`');
});

test("it finds a package's controls, pages through a long tree, and dumps the registry", async ({
  backoffice,
  lab,
  page,
}, info) => {
  installExample(lab);
  for (let index = 0; index < 230; index++)
    lab.site.add({ kind: 'document', key: `n${index}`, name: `News ${index}`, parent: id('landing') });
  await expect(await backoffice.reveal(document('n229'))).toBeInViewport();

  await backoffice.locator('Acme.Section.Forms').click();
  await backoffice.locator('Acme.Dashboard.Licence').click();
  await expect(page).toHaveURL(/dashboard\/licence$/);
  await backoffice.locator('Acme.MenuItem.DataSources').click();
  await expect(page).toHaveURL(/acme-data-source-root/);
  await backoffice.runAction({ entityType: 'acme-form-root' }, 'Acme.EntityAction.Form.Create');
  await backoffice.locator('Acme.CreateOption.Form.Blank').click();
  await expect(page).toHaveURL(/acme-form\/create/);

  await backoffice.dump(info.outputPath('site.json'));
  const site = load(info.outputPath('site.json'));
  expect(site.umbraco).toContain(`Umbraco ${info.project.name}.`);
  expect(site.catalog().controls.map(({ alias }) => alias)).toContain('Acme.EntityAction.Form.ClearEntries');
  expect(site.url({ entityType: 'acme-form', unique: '1' })).toBe('section/forms/workspace/acme-form/edit/1');
});

test('a file is uploaded from its path, however large @newest', async ({ backoffice, lab }, info) => {
  installNews(lab);
  const [file, bytes] = [info.outputPath('Report.pdf'), randomBytes(1_000_000)];
  fs.writeFileSync(file, bytes);
  const { unique } = await backoffice.uploadMedia(file, { parent: 'Photos' });
  await backoffice.open(document('post3'));
  await backoffice.uploadToProperty('file', file);
  await backoffice.runWorkspaceAction('Save');
  expect(lab.site.get(unique as string)).toMatchObject({ name: 'Report', parent: id('photos') });
  expect([...lab.site.mediaFiles.values()].map((stored) => bytes.equals(stored))).toEqual([true, true]);
});

test('an installed host keeps its policy, unless it is off or the test gives one @newest', async ({ context, lab }) => {
  lab.plugins.copy(path.join(ROOT, 'dist/App_Plugins/BackofficeNavigator'));
  const origins = [new URL(lab.url('', 'on.test')).origin];
  lab.plugins.write('backoffice-navigator.json', { enable: [{ origins, preset: 'read-only' }] });
  const trashAt = async (host: string, backofficePolicy?: object) => {
    const page = await context.newPage();
    const backoffice = await Backoffice.attach(page, { backofficePath: lab.url('', host), backofficePolicy });
    return backoffice.runAction(document('about'), TRASH).finally(() => page.close());
  };
  await expect(trashAt('on.test')).rejects.toMatchObject({ code: 'denied' });
  expect(await trashAt('off.test')).toMatchObject({ ran: TRASH });
  await expect(trashAt('on.test', { rules: [{ action: TRASH, effect: 'ask' }] })).rejects.toThrow(
    "a person's approval",
  );
});

test("a test's clicks and calls mix freely, also with the site's own host @newest", async ({ lab, page }) => {
  lab.plugins.copy(path.join(ROOT, 'dist/App_Plugins/BackofficeNavigator'));
  const backoffice = await Backoffice.attach(page, { backofficePath: lab.url() });
  await backoffice.open(document('contact'));
  await (await backoffice.reveal(document('team'))).click();
  await expect(page.getByTestId('input:entity-name').locator('input')).toHaveValue('Team');
  await page.locator('umb-property-editor-ui-text-box input').fill('Typed');
  expect(await backoffice.call('umbraco_set_document_values', { values: { title: 'Set' } })).toMatchObject({
    name: 'Team',
  });
  await page.locator('umb-property-editor-ui-text-box input').fill('Typed again');
  const opening = { documentKey: id('contact'), discardChanges: true };
  expect(await backoffice.call('umbraco_open_document', opening)).toMatchObject({ completed: true });
});

test('it joins a page that a hook has already loaded, and its matcher retries @newest', async ({ lab, page }) => {
  await openBackoffice(page, lab.url());
  const backoffice = await Backoffice.attach(page);
  const restore = 'Umb.EntityAction.Document.RecycleBin.Restore';
  await expect(backoffice).not.toOfferAction(restore, document('landing'));
  setTimeout(() => lab.send('PUT', `document/${id('landing')}/move-to-recycle-bin`), 1500);
  await expect(backoffice).toOfferAction(restore, document('landing'));
});

test('it says that nobody is signed in as soon as the form shows, and waits for one who is signing in', async ({
  backoffice,
  lab,
  page,
}) => {
  lab.signIn.required = true;
  // Signing in needs a secure context.
  await page.goto(lab.url(), { waitUntil: 'commit' });
  await expect(backoffice.call('umbraco_get_location')).rejects.toThrow(
    /No user is signed in: .+\/umbraco\/login shows/,
  );
  await submitLogin(page, 'editor@example.test', 'wrong');
  await expect(backoffice.ready()).rejects.toThrow('No user is signed in');

  await page.reload();
  lab.latency = 300;
  await submitLogin(page, 'editor@example.test');
  const located = backoffice.call('umbraco_get_location');
  await page.waitForURL(/oauth_complete/, { waitUntil: 'commit' });
  lab.latency = 0;
  expect(await located).toMatchObject({ user: { name: 'editor' } });
});
