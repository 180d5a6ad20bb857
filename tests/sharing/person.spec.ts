// The person has the right of way, and can stop the agent.
import { doc, expect, hrefOf, id, named, open, problem, sharedPage, stored, trash } from './page.ts';

const PENDING = { completed: false, pending: true };
const test = sharedPage();

test('while they type, a call that would disturb them waits or is busy', async ({ agent, lab, person }) => {
  await open(agent, 'contact');
  await person.type('A ');
  const typing = person.page.keyboard.type('whole sentence', { delay: 150 });
  expect(await agent.within(600, 'umbraco_navigate', { path: 'section/media' })).toMatchObject({ code: 'busy' });
  expect(await agent.call('get_location')).toMatchObject({ unique: id('contact') });
  expect(await agent.call('save_document')).toMatchObject({ completed: true, withPersonsEdits: [{ alias: 'title' }] });
  await typing;
  expect(stored(lab, 'contact')).toMatch(/A whole sentence$/);
});

test('what they type during a save is kept', async ({ agent, lab, person }) => {
  const held = lab.hold('PUT', 'document/[^/]+', 'answer');
  const saving = agent.call('save_document');
  await held.reached;
  await person.page.keyboard.type(', and');
  held.release();
  await person.page.keyboard.type(' more', { delay: 100 });
  expect(await saving).toMatchObject({ completed: true, hasUnsavedChanges: true });
  await expect(person.field()).toHaveValue(/A whole sentence, and more$/);
});

test("their keys press no button of an agent's dialog, and reach their field", async ({ agent, lab, page, person }) => {
  const asked = await trash(agent, 'team');
  await page.keyboard.type(' words');
  await page.keyboard.press('Tab');
  await page.keyboard.type(' too');
  expect(await agent.click(asked, 'Cancel')).toMatchObject({ cancelled: true });

  expect(await agent.call('set_document_values', { values: { title: 'Mine' } })).toMatchObject(PENDING);
  await page.keyboard.press('Tab');
  await page.keyboard.press('Space');
  await expect(person.field()).toHaveValue(/and more words too $/);
  expect(await agent.call('set_document_values', { values: { title: 'Mine' } })).toMatchObject({ lapsed: true });
  expect(lab.site.get('team').isTrashed).toBe(false);
});

test('their unsaved text is lost only with their approval', async ({ agent, lab, person }) => {
  const declined = async (tool, input, headline) => {
    expect(await agent.call(tool, input), tool).toMatchObject({ ...PENDING, asked: headline });
    await expect(person.approval.getByText('You lose your unsaved changes to Title.')).toBeVisible();
    await person.answer('Decline');
    expect(await agent.call(tool, input), tool).toMatchObject({ cancelled: true });
  };
  const leaving = { documentKey: id('team'), discardChanges: true };
  await declined('open_document', leaving, 'Discard the changes in "Contact"');
  await declined('set_document_property_value', { alias: 'title', value: 'x' }, 'Change "Contact"');
  await declined('set_form_field', { field: 'Title', value: 'x' }, 'Change "Contact"');
  await declined('run_entity_action', { ...doc(id('contact')), action: 'Trash' }, 'Trash "Contact"');
  await declined('run_entity_action', { ...doc(id('home')), action: 'Trash' }, 'Trash "Home"');
  const [{ key }] = (await agent.call('navigate', { path: 'section/media' })).modals;
  await declined('click_modal_button', { key, id: 'confirm' }, 'Discard the changes in "Contact"');
  await agent.call('close_modal', { key });
  await expect(person.field()).toHaveValue(/words too $/);

  expect(await agent.call('set_document_name', { name: 'Another field' })).toMatchObject({ completed: true });
  expect(await agent.call('open_document', leaving)).toMatchObject(PENDING);
  await person.answer('Allow');
  expect(await agent.call('open_document', leaving)).toMatchObject({ completed: true, unique: id('team') });

  await agent.call('set_document_values', { values: { title: "The agent's own" } });
  expect(await open(agent, 'ourStory')).toMatchObject({ completed: true });
  expect(lab.site.get('contact').isTrashed).toBe(false);
});

test('a block edit in rich text keeps what they typed there', async ({ agent, lab, page }) => {
  const { properties } = await agent.call('get_document_state');
  const { alias } = properties.find(({ editor }) => editor === 'Umbraco.RichText');
  const editor = page.locator(`umb-property[data-mark="property:${alias}"] .tiptap`);
  await editor.locator('p').first().click();
  await page.keyboard.press('Home');
  const typing = page.keyboard.type('Typed here ', { delay: 100 });
  expect(await agent.call('add_block', { alias, blockType: 'Quote', values: { text: 'New' } })).toMatchObject({
    completed: true,
  });
  await typing;
  await agent.call('save_document');
  expect(stored(lab, 'ourStory', alias).markup).toContain('Typed here');
});

test('keys are guarded when they begin to type after the call has started', async ({ agent, lab, page, person }) => {
  await open(agent, 'alice');
  const held = lab.hold('GET', 'item/document', 'request');
  const asking = trash(agent, 'manual');
  await held.reached;
  await person.type('Before');
  held.release();
  const asked = await asking;
  await page.keyboard.type(' and after');
  expect(await agent.click(asked, 'Cancel')).toMatchObject({ cancelled: true });
  await expect(person.field()).toHaveValue('Before and after');
  await agent.call('save_document');
});

test('after a call, their typing follows the focus to another field', async ({ agent, page, person }) => {
  await open(agent, 'team');
  const name = page.getByTestId('input:entity-name').locator('input');
  await name.click();
  await agent.call('save_document');
  await person.field().focus();
  await page.keyboard.type('Title');
  await expect(person.field()).toHaveValue('Title');
  await expect(name).toHaveValue('Team');
  await agent.call('save_document');
});

test('during a call, the name field takes their keys only if they turn to it', async ({ agent, lab, page, person }) => {
  await open(agent, 'history');
  const name = page.getByTestId('input:entity-name').locator('input');
  const held = lab.hold('PUT', 'document/[^/]+', 'answer');
  const saving = agent.call('save_document');
  await held.reached;
  await person.field().click();
  await page.keyboard.type('Meant');
  // As Umbraco does just after it has drawn a page, in too short a time for a test to click in.
  await name.focus();
  await page.keyboard.type(' for the title');
  await expect(person.field()).toHaveValue('Meant for the title');
  await expect(person.field()).toBeFocused();
  await name.click();
  await page.keyboard.press('End');
  await page.keyboard.type('!');
  await expect(name).toHaveValue('History!');
  held.release();
  await saving;
  await agent.call('save_document');
});

test("nor does it take them on an agent's page that comes after the call, but only while that is new", async ({
  agent,
  lab,
  page,
  person,
}) => {
  // The page's clock is set by hand, so that the machine's speed decides nothing.
  const stopClock = (later) =>
    page.evaluate((later) => {
      const now = performance.now() + later;
      performance.now = () => now;
    }, later);
  await open(agent, 'contact');
  const name = page.getByTestId('input:entity-name').locator('input');
  const held = lab.hold('GET', `document/${id('alice')}`, 'answer');
  expect(await agent.leaving(held, 'navigate', { path: hrefOf('alice') })).toMatchObject({ code: 'aborted' });
  await stopClock(0);
  held.release();
  await person.shows('alice');
  await person.field().click();
  await name.focus();
  await page.keyboard.type('For the title');
  await expect(person.field()).toHaveValue(/For the title$/);
  await expect(name).toHaveValue('Alice');

  // A screen reader moves the focus with no click or key that the page hears.
  await stopClock(5000);
  await name.focus();
  await page.keyboard.type('!');
  await expect(name).toHaveValue(/!/);
  await page.evaluate(() => delete performance.now);
  await agent.call('save_document', { unique: id('alice') });
});

for (const [answer, replacement] of [
  ['comes', undefined],
  ['is lost', problem(504, 'Gateway timeout')],
] as const) {
  test(`a new page is not redrawn while they type, when the answer to its first save ${answer}`, async ({
    agent,
    lab,
    page,
    person,
  }) => {
    const held = lab.hold('POST', 'document', 'answer');
    const creating = agent.call('create_document', { documentType: 'Page', name: `The answer ${answer}` });
    await held.reached;
    await person.type('Typed');
    held.release(replacement);
    await page.keyboard.type(' all through the redirect', { delay: 100 });
    await creating;
    await expect(page).toHaveURL(/\/edit\//);
    await expect(person.field()).toHaveValue('Typed all through the redirect');
    await agent.call('save_document');
    expect(JSON.stringify(named(lab, `The answer ${answer}`)[0].values)).toContain('Typed all through the redirect');
  });
}

test('the header lists the calls, and only the person can pause and resume', async ({ agent, page }) => {
  await open(agent, 'ourStory');
  const app = page.locator('backoffice-navigator-agent');
  await app.getByRole('button', { name: 'Agent' }).click();
  await expect(app.getByRole('listitem').first()).toHaveText(/Open document\s+Our story\s*done/);
  await expect(app.getByRole('link').first()).toHaveAttribute(
    'href',
    `section/content/workspace/document/edit/${id('ourStory')}`,
  );
  await page.keyboard.press('Escape');

  await app.getByRole('button', { name: 'Pause' }).click();
  await app.getByRole('button', { name: 'Resume' }).evaluate((button) => button.click());
  for (const tool of ['get_location', 'save_document']) expect(await agent.try(tool)).toMatchObject({ code: 'paused' });
  expect(await agent.status()).toMatchObject({ paused: true });
  await app.getByRole('button', { name: 'Resume' }).click();
  await agent.call('get_location');
});
