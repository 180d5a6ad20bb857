// Ways in which a call could return too early, or say something that is not so.
import { installEditorial } from '../lab/test.ts';
import { doc, expect, id, problem, sharing } from './agent.ts';

const test = sharing({
  packages: ['oddities'],
  latency: 100,
  prepare(lab) {
    installEditorial(lab);
    lab.route('POST', '/odd/(?<name>.+)', ({ params }) => (params.name === 'broken' ? problem(500, 'Broken') : {}));
  },
});

const runOdd = (agent, name) =>
  agent.try('run_entity_action', { entityType: 'media', unique: id('logo'), action: `Odd.${name}` });
const oddWork = (lab) => lab.requests.filter(({ path }) => path.startsWith('/odd/')).map(({ path }) => path);

test('a failure that Umbraco or the action swallows is a failure', async ({ agent, lab }) => {
  expect(await runOdd(agent, 'Throws')).toMatchObject({
    code: 'failed',
    completed: false,
    error: expect.stringContaining('on fire'),
  });
  expect(await runOdd(agent, 'Swallows')).toMatchObject({ code: 'server-error', completed: false });

  await agent.call('open_entity', doc(id('about')));
  const mend = lab.route('PUT', 'document/[^/]+', () => problem(500, 'Disk full'));
  expect(await agent.try('run_workspace_action', { action: 'Save' })).toMatchObject({
    code: 'server-error',
    completed: false,
  });
  mend();
  expect(await agent.call('run_workspace_action', { action: 'Save' })).toMatchObject({ completed: true });
});

test('an action that does not await its modal is not done until its work is', async ({ agent, lab }) => {
  const opened = await runOdd(agent, 'Forgets');
  expect(opened).toMatchObject({ completed: false, modals: [{ headline: 'Sure?' }] });
  expect(await agent.try('run_workspace_action', { action: 'Save' })).toMatchObject({
    code: expect.stringMatching(/modal-open|not-found/),
  });
  expect(await agent.click(opened, 'Go')).toMatchObject({ completed: true });
  expect(oddWork(lab)).toContain('/odd/forgets');
});

test("an action's href is followed, to a workspace that is an element alone", async ({ agent, lab }) => {
  expect(await runOdd(agent, 'Links')).toMatchObject({
    completed: true,
    location: { entityType: 'odd-report', unique: '7' },
    workspace: { actions: [{ label: 'Rebuild' }] },
  });
  expect(await agent.call('run_workspace_action', { action: 'Rebuild' })).toMatchObject({ completed: true });
  expect(oddWork(lab)).toContain('/odd/rebuild');
  expect(oddWork(lab)).not.toContain('/odd/links');
});

test('unsaved changes stop a navigation at the dialog, and the location comes from the router', async ({
  agent,
  page,
}) => {
  await agent.call('open_entity', doc(id('contact')));
  await page.locator('umb-property-editor-ui-text-box input').fill('Unsaved');
  const here = { section: 'Umb.Section.Content', unique: id('contact') };
  const { href } = await agent.call('get_location');
  expect(await agent.call('navigate', { path: href.replace(/invariant.*/, 'invariant/view/info') })).toMatchObject({
    completed: true,
  });

  await page.getByTestId('section-link:Umb.Section.Media').click();
  expect(await agent.click(await agent.call('list_modals'), 'cancel')).toMatchObject({
    cancelled: true,
    location: here,
  });
  expect(await agent.call('get_location')).toMatchObject(here);

  const stopped = await agent.call('navigate', { path: 'section/media' });
  expect(stopped).toMatchObject({ completed: false, location: here, modals: [{ alias: 'Umb.Modal.DiscardChanges' }] });
  expect(await agent.click(stopped, 'confirm')).toMatchObject({ pending: true });
  await page.locator('backoffice-navigator-approval').getByRole('button', { name: 'Allow' }).click();
  expect(await agent.click(stopped, 'confirm')).toMatchObject({
    completed: true,
    location: { section: 'Umb.Section.Media' },
  });
});

test('a route or entity that does not exist is an error, and the page stays where it was', async ({ agent, page }) => {
  await agent.call('navigate', { path: 'section/content' });
  const before = page.url();
  const view = `section/content/workspace/document/edit/${id('about')}/invariant/view/nothing`;
  const paths = ['section/contnet', 'section/settings/dashboard/nothing', 'section/content/workspace/nothing', view];
  for (const path of paths) expect(await agent.try('navigate', { path }), path).toMatchObject({ code: 'not-found' });
  for (const entity of [doc(id('nothing')), doc(null), { entityType: 'acme-form', unique: id('nothing') }])
    expect(await agent.try('open_entity', entity), JSON.stringify(entity)).toMatchObject({ code: 'not-found' });
  expect(await agent.try('navigate', { path: 'section/content/dashboard/broken' })).toMatchObject({ code: 'failed' });
  expect(page.url()).toBe(before);
});

test('a failed publish gives the messages of a culture that is not on screen', async ({ agent, lab }) => {
  const errors = { "$.values[?(@.alias == 'title' && @.culture == 'da-DK' && @.segment == null)].value": ['Mangler'] };
  const mend = lab.route('PUT', 'document/[^/]+/validate', () => problem(400, 'Invalid', { errors }));
  await agent.call('open_entity', doc(id('launch')));
  const languages = await agent.call('run_workspace_action', { action: 'Save and publish' });
  await agent.call('select_picker_item', { key: languages.modals[0].key, name: 'da-DK' });
  expect(await agent.click(languages, languages.modals[0].buttons.at(-1).label)).toMatchObject({
    code: 'validation-failed',
    validation: expect.arrayContaining([{ path: expect.stringContaining('da-DK'), message: 'Mangler' }]),
  });
  mend();
});
