// An approval is of one effect, and policy means what its author meant.
import { install, openAgent, coldTest } from '../browser/agent.ts';
import { copilotTools } from '../browser/copilot.ts';
import { submitLogin } from '../lab/test.ts';
import { doc, expect, id, open, Person, sharedPage, stored, users } from './page.ts';

const PENDING = { completed: false, pending: true };
const LAPSED = { completed: false, cancelled: true, lapsed: true };

coldTest.describe(() => {
  const rules = [
    { entityType: 'media', effect: 'deny' },
    ...['*Trash', '*SaveAndPublish', '*MoveTo'].map((action) => ({ action, effect: 'ask' })),
  ];
  const test = sharedPage({ config: { rules } });

  test('a rule for media covers its recycle bin', async ({ agent, lab }) => {
    const emptying = { entityType: 'media-recycle-bin-root', action: 'Empty recycle bin', confirm: true };
    expect(await agent.try('run_entity_action', emptying)).toMatchObject({ code: 'denied' });
    expect(lab.site.get('oldLogo')).toBeDefined();
  });

  test('it lapses when another row is selected', async ({ agent, lab, person }) => {
    await open(agent, 'blog');
    await agent.call('select_collection_items', { items: ['First post'] });
    expect(await agent.call('run_bulk_action', { action: 'Trash' })).toMatchObject({
      ...PENDING,
      asked: 'Trash "First post"',
    });
    await agent.call('select_collection_items', { items: ['Second post'] });
    await expect(person.approval).toHaveCount(0);
    expect(await agent.call('run_bulk_action', { action: 'Trash' })).toMatchObject(LAPSED);
    expect([lab.site.get('post1').isTrashed, lab.site.get('post2').isTrashed]).toEqual([false, false]);
  });

  test('it names the item, the language and the changes, and lapses when a value is set', async ({
    agent,
    lab,
    person,
  }) => {
    await open(agent, 'launch');
    await agent.call('set_document_values', { values: { title: 'Seen' } });
    expect(await agent.call('save_and_publish_document')).toMatchObject(PENDING);
    await expect(person.approval.getByRole('heading')).toHaveText(/^\s*Publish "Launch" in English/);
    await expect(person.approval.getByRole('listitem')).toHaveText([/^Title \(English.*: Seen$/]);
    await expect(person.approval.getByText('umbraco_save_and_publish_document')).toBeHidden();
    await agent.call('set_document_values', { values: { title: 'Unseen' } });
    await expect(person.approval).toHaveCount(0);
    expect(await agent.call('save_and_publish_document')).toMatchObject(LAPSED);
    expect(stored(lab, 'launch')).toBe('Launch');

    expect(await agent.call('save_and_publish_document')).toMatchObject(PENDING);
    await person.answer('Allow');
    await agent.call('list_sections');
    expect(await agent.call('save_and_publish_document')).toMatchObject({ completed: true, repeated: true });
    expect(lab.requests.filter(({ path }) => path.endsWith('publish'))).toHaveLength(1);
  });

  test('a move is approved with its destination', async ({ agent, lab, person }) => {
    const [{ key }] = (await agent.call('run_entity_action', { ...doc(id('widget')), action: 'Move to' })).modals;
    await agent.call('select_picker_item', { key, unique: id('team') });
    expect(await agent.call('submit_modal', { key })).toMatchObject({ ...PENDING, asked: 'Move "Widget" to "Team"' });
    await person.answer('Allow');
    expect(await agent.call('submit_modal', { key })).toMatchObject({ completed: true });
    expect(lab.site.get('widget').parent).toBe(id('team'));
  });

  test('a job in one call is asked about once, before it begins, for the items that were named then', async ({
    agent,
    lab,
    person,
  }) => {
    const moving = { ...doc('History'), action: 'Move to', pick: ['Landing page'], submit: true };
    const asked = 'Move "History" to "Landing page"';
    expect(await agent.call('run_entity_action', moving)).toMatchObject({ ...PENDING, asked });
    expect((await agent.call('list_modals')).modals).toEqual([]);
    [lab.site.get('history').name, lab.site.get('manual').name] = ['Past', 'History'];
    [lab.site.get('landing').name, lab.site.get('products').name] = ['Start', 'Landing page'];
    await person.answer('Allow');
    expect(await agent.call('run_entity_action', moving)).toMatchObject({ outcome: 'moved', repeated: true });
    expect(['history', 'manual'].map((key) => lab.site.get(key).parent)).toEqual([id('landing'), id('widget')]);

    const publishing = { documentKey: id('contact'), values: { title: 'Write' }, publish: true };
    expect(await agent.call('update_document', publishing)).toMatchObject({ ...PENDING, asked: 'Publish "Contact"' });
    await expect(person.approval.getByRole('listitem')).toHaveText(['title: Write']);
    await person.answer('Allow');
    expect(await agent.call('update_document', publishing)).toMatchObject({ outcome: 'published', repeated: true });
    expect([lab.site.get('contact').state, stored(lab, 'contact')]).toEqual(['Published', 'Write']);
  });
});

coldTest('a renewal is waited for, and another user gets their own policy', async ({ lab, page }) => {
  lab.signIn.required = true;
  install(lab);
  const enable = [
    { userGroups: [users.admin.userGroupIds[0].id], copilot: true },
    { userGroups: [id('editors')], preset: 'read-only' },
  ];
  lab.plugins.write('backoffice-navigator.json', { enable });
  await page.clock.setSystemTime(Date.now());
  await page.goto(lab.url());
  await submitLogin(page, 'admin@example.test');
  await page.locator('umb-backoffice-header-sections uui-tab').first().waitFor();
  const [agent, person] = [await openAgent(page, lab.url(), { native: false }), new Person(page)];
  const signInAs = async (name) => {
    // While 17 believes that its token is good, its popup does not ask for another.
    lab.signIn.endSessions();
    await page.clock.setSystemTime((await page.evaluate(() => Date.now())) + 400_000);
    expect(await agent.try('list_sections')).toMatchObject({ code: 'session-expired' });
    const button = page.locator('umb-app-auth-modal').getByRole('button').first();
    const [popup] = await Promise.all([page.waitForEvent('popup'), button.click()]);
    await submitLogin(popup, `${name}@example.test`);
    await expect.poll(() => popup.isClosed(), { timeout: 120_000 }).toBe(true);
    await expect(page.locator('umb-app-auth-modal')).toHaveCount(0);
  };

  await open(agent, 'contact');
  await agent.call('set_document_values', { values: { title: 'Renewed' } });
  const renewal = lab.hold('POST', 'security/back-office/token', 'request');
  const validation = lab.hold('PUT', '.+/validate', 'answer');
  const saving = agent.call('save_document');
  await validation.reached;
  lab.signIn.expireTokens();
  await page.clock.setSystemTime(Date.now() + 301_000);
  validation.release();
  await renewal.reached;
  await page.waitForTimeout(1000);
  renewal.release();
  expect([(await saving).completed, stored(lab, 'contact')]).toEqual([true, 'Renewed']);

  expect(await copilotTools(page)).toHaveLength(19);
  await signInAs('editor');
  expect(await agent.try('run_workspace_action', { action: 'Save' })).toMatchObject({ code: 'denied' });
  expect((await agent.status()).reason).toContain('Entry 2');
  expect(await copilotTools(page)).toEqual([]);
  await person.type(' by hand');
  expect(await open(agent, 'team')).toMatchObject(PENDING);
  await person.answer('Decline');

  await signInAs('writer');
  expect(await agent.try('list_sections')).toMatchObject({ code: 'off' });
  await expect.poll(() => agent.registered()).toEqual([]);
});
