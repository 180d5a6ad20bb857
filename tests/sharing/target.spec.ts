// A call has a target, and a retry is safe.
import { doc, expect, id, named, open, sharedPage, stored, trash } from './page.ts';

const test = sharedPage();

test('a call is refused once the person has opened another page', async ({ agent, lab, person }) => {
  await open(agent, 'contact');
  await person.open('team');
  for (const [tool, input] of [
    ['set_document_values', { values: { title: 'Meant for Contact' } }],
    ['set_document_name', { name: 'Meant for Contact' }],
    ['set_form_field', { field: 'Title', value: 'Meant for Contact' }],
    ['save_and_publish_document', {}],
    ['run_workspace_action', { action: 'Save' }],
    ['save_document', { unique: id('contact') }],
  ]) {
    expect(await agent.try(tool, input), tool).toMatchObject({
      code: 'moved',
      error: expect.stringMatching(/"Contact".*"Team"/),
      next: { tool: `umbraco_${tool}`, input: { ...input, unique: id('team') } },
    });
  }
  expect(lab.requests.filter(({ method }) => method === 'PUT')).toEqual([]);

  const { next } = await agent.try('set_document_values', { values: { title: 'For Team' } });
  expect(await agent.call(next.tool, next.input)).toMatchObject({ completed: true, unique: id('team'), name: 'Team' });
  expect(await agent.call('save_document')).toMatchObject({ completed: true, unique: id('team') });
  expect(stored(lab, 'team')).toBe('For Team');
});

test('the parent that Umbraco shows after a Trash is not the target, until the agent is told', async ({ agent }) => {
  await open(agent, 'history');
  expect(await agent.click(await trash(agent, 'history'), 'Trash')).toMatchObject({
    unique: id('history'),
    name: 'History',
  });
  await agent.call('navigate', { path: 'section/content' });
  await agent.page.evaluate(
    (href) => history.pushState(null, '', href),
    `section/content/workspace/document/edit/${id('about')}`,
  );
  expect(await agent.try('set_document_name', { name: 'x' })).toMatchObject({ code: 'moved' });
  await agent.call('get_location');
  expect(await agent.call('set_document_name', { name: 'About' })).toMatchObject({ unique: id('about') });
});

test('a bulk action does not take the rows that the person has selected since', async ({ agent, lab, page }) => {
  await open(agent, 'blog');
  await agent.call('select_collection_items', { items: ['First post'] });
  await page.locator('uui-table-row', { hasText: 'Second post' }).locator('uui-table-cell').first().click();
  expect(await agent.try('run_bulk_action', { action: 'Trash' })).toMatchObject({ code: 'moved' });
  const { items } = await agent.click(
    await agent.call('run_bulk_action', { action: 'Trash', items: ['First post', 'Second post'] }),
    'Cancel',
  );
  expect([items.map(({ name }) => name), lab.site.get('post2').isTrashed]).toEqual([
    ['First post', 'Second post'],
    false,
  ]);
});

test("a new page's late answer does not take another page's workspace", async ({ agent, lab }) => {
  await agent.call('open_new_document', { documentTypeKey: 'Page', parentDocumentKey: id('about') });
  const { unique } = await agent.call('set_document_name', { name: 'Late' });
  const held = lab.hold('POST', 'document', 'request');
  const cancelled = await agent.leaving(held, 'save_document');
  expect(cancelled).toMatchObject({ code: 'aborted', unique, sent: [expect.stringMatching(/^POST .*document$/)] });

  const opening = { documentKey: id('contact'), discardChanges: true };
  expect(await agent.within(1000, 'umbraco_open_document', opening)).toMatchObject({
    code: 'busy',
    next: cancelled.next,
  });
  expect(await agent.call('list_sections')).toHaveProperty('sections');
  const opened = agent.call('open_document', opening);
  held.release();
  expect(await opened).toMatchObject({ completed: true, unique: id('contact') });
  await agent.call('set_document_values', { values: { title: 'Meant for Contact' } });
  expect(await agent.call('save_document')).toMatchObject({ completed: true, unique: id('contact') });
  expect([stored(lab, 'contact'), stored(lab, unique)]).toEqual(['Meant for Contact', undefined]);
  expect(await agent.call(cancelled.next.tool, cancelled.next.input)).toMatchObject({
    completed: true,
    repeated: true,
    unique,
  });
});

test('nor does it take the page that the person has opened meanwhile', async ({ agent, lab, page, person }) => {
  await open(agent, 'contact');
  await agent.call('set_document_values', { values: { title: 'Slow' } });
  const held = lab.hold('PUT', 'document/[^/]+', 'answer');
  const saving = agent.try('save_document');
  await held.reached;
  const opening = person.open('widget');
  await page.locator('umb-discard-changes-modal #confirm').click();
  await opening;
  await person.type('Typed');
  held.release();
  expect(await saving).toMatchObject({ completed: true, unique: id('contact') });
  await person.shows('widget');
  await expect(person.field()).toHaveValue(/Typed$/);
  await page.getByTestId('workspace-action:Umb.WorkspaceAction.Document.Save').click();
  await expect.poll(() => stored(lab, 'widget')).toMatch(/Typed$/);
  expect(stored(lab, 'contact')).toBe('Slow');
});

test('a repeat after a timeout gives the first outcome, even after other calls, and only once', async ({
  agent,
  lab,
}) => {
  const input = { documentType: 'Page', parentDocumentKey: id('about'), name: 'Twice' };
  const held = lab.hold('POST', 'document', 'request');
  const { unique } = await agent.leaving(held, 'create_document', input);
  expect(await agent.within(500, 'umbraco_create_document', input)).toMatchObject({
    code: 'timeout',
    error: expect.stringMatching(new RegExp(`POST .*document for \`${unique}\``)),
  });
  held.release();
  await open(agent, 'team');
  expect(await agent.call('create_document', input)).toMatchObject({ completed: true, repeated: true, unique });
  expect(named(lab, 'Twice')).toHaveLength(1);
  expect(await agent.call('create_document', input)).toMatchObject({ altered: [{ stored: 'Twice (1)' }] });
});

test("a modal's button is not pressed twice, though the modal and its tools have gone", async ({ agent, lab }) => {
  const [{ key }] = (await agent.call('run_entity_action', { ...doc(id('manual')), action: 'Trash' })).modals;
  const held = lab.hold('PUT', '.+/move-to-recycle-bin', 'answer');
  expect(await agent.leaving(held, 'submit_modal', { key })).toMatchObject({ code: 'aborted', unique: id('manual') });
  held.release();
  expect(await agent.call('submit_modal', { key })).toMatchObject({ completed: true, repeated: true });
});
