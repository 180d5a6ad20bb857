import { installNews } from '../lab/test.ts';
import { Person } from '../sharing/page.ts';
import { changes, doc, expect, id, test } from './editor.ts';
import { PIXEL } from './pixel.ts';

// Two dashboards and a view of a package, with the same buttons. Only Counter states its risk.
const PACKAGE = `
  import { UmbElementMixin } from '@umbraco-cms/backoffice/element-api';
  import { html } from '@umbraco-cms/backoffice/external/lit';
  import { umbConfirmModal } from '@umbraco-cms/backoffice/modal';
  class Tally extends UmbElementMixin(HTMLElement) {
    connectedCallback() {
      super.connectedCallback();
      if (this.shadowRoot) return;
      const root = this.attachShadow({ mode: 'open' });
      root.innerHTML = \`<p>0</p><uui-button label="Count"></uui-button><uui-button label="Idle"></uui-button>
        <uui-button label="Locked" disabled></uui-button><uui-button label="Trash"></uui-button>
        <uui-button label="Users" href="section/user-management"></uui-button>
        <div data-webmcp-ignore><button>Private</button></div>\`;
      root.querySelector('uui-button').onclick = () => (root.querySelector('p').textContent = window.count = (window.count ?? 0) + 1);
      const content = html\`<uui-button label="Idle"></uui-button>\`;
      root.querySelector('[label=Trash]').onclick = () => umbConfirmModal(this, { headline: 'Sure?', content }).catch(() => {});
    }
  }
  customElements.define('test-tally', Tally);
  const named = (type, label, meta) => ({
    type, alias: 'Test.' + label, name: label, element: Tally, weight: -1, meta: { label, pathname: label.toLowerCase(), ...meta },
  });
  export const manifests = [
    named('dashboard', 'Tally'),
    named('dashboard', 'Counter', { risk: 'read' }),
    named('dashboard', 'Barred'),
    { ...named('workspaceView', 'View'), conditions: [{ alias: 'Umb.Condition.WorkspaceAlias', match: 'Umb.Workspace.Document' }] },
  ];`;

const press = (attempt, button, more) => attempt('click_page_button', { button, ...more });

test("any of a page's buttons is pressed, at the risk of where it is", async ({ lab, page, edit }) => {
  test.slow();
  installNews(lab);
  lab.plugins.addBundle('Tally', PACKAGE);
  const { agent, tool, attempt } = await edit({ href: 'section/content/dashboard/tally' });
  const close = ({ modals }) => tool('close_modal', { key: modals.at(-1).key });

  expect((await tool('list_page_buttons')).buttons).toEqual([
    { id: 'count', label: 'Count', policy: 'confirm' },
    { id: 'idle', label: 'Idle', policy: 'confirm' },
    { id: 'locked', label: 'Locked', disabled: true, policy: 'confirm' },
    { id: 'trash', label: 'Trash', policy: 'confirm' },
    { id: 'users', label: 'Users' },
  ]);
  expect(await press(attempt, 'Count')).toMatchObject({ needsConfirmation: true, preview: { risk: 'unknown' } });
  expect(await press(attempt, 'Count', { confirm: true })).toMatchObject({ completed: true, clicked: 'Count' });
  expect(await page.evaluate(() => window.count)).toBe(1);
  for (const [button, code] of Object.entries({
    Idle: 'uncertain',
    Locked: 'disabled',
    Private: 'not-found',
    Pause: 'not-found',
  }))
    expect((await press(attempt, button, { confirm: true })).code, button).toBe(code);
  const asking = await press(attempt, 'Trash', { confirm: true });
  const ignored = await agent.click(asking, 'Idle');
  expect([ignored.code, ignored.completed, ignored.clicked]).toEqual(['uncertain', false, undefined]);
  expect(await press(attempt, 'Cancel')).toMatchObject({ cancelled: true });
  await agent.call('navigate', { path: 'section/content/dashboard/counter' });
  expect((await press(attempt, 'Count')).completed).toBe(true);

  await tool('open_document', { documentKey: id('post3') });
  expect((await press(attempt, 'Choose')).code).toBe('ambiguous');
  const { modals } = await press(attempt, 'Choose', { within: 'Related' });
  await agent.call('select_picker_item', { key: modals[0].key, unique: id('landing') });
  await tool('submit_modal', { key: modals[0].key });
  expect(await changes(lab, () => press(attempt, 'Save'))).toMatchObject({ 'post3/related': id('landing') });

  await agent.call('open_entity', { entityType: 'document-type', unique: id('pageType') });
  const adding = await press(attempt, 'Add property', { within: 'Content' });
  expect(
    await tool('fill_modal_fields', { key: adding.modals[0].key, fields: { Name: 'Subtitle' } }),
  ).not.toHaveProperty('isError');
  await expect(
    page.locator('umb-backoffice-modal-container umb-input-with-alias').locator('input').first(),
  ).toHaveValue('Subtitle');
  await close(adding);

  const creating = await agent.call('run_entity_action', { entityType: 'media-root', action: 'Create' });
  expect(await agent.click(creating, 'File')).toMatchObject({ completed: true, location: { entityType: 'media' } });
  await expect(page).toHaveURL(/workspace\/media\/create\//);

  await agent.call('open_entity', { entityType: 'user', unique: id('user:writer') });
  const input = { within: 'Groups' };
  expect(await press(attempt, 'Choose', input)).toMatchObject({
    pending: true,
    asked: 'Press "Choose" at "Groups" in "writer"',
  });
  expect((await press(attempt, 'Allow')).code).toBe('not-found');
  await new Person(page).answer('Allow');
  expect((await press(attempt, 'Choose', input)).modals).toMatchObject([{ alias: 'Umb.Modal.UserGroupPicker' }]);
});

test('no button, field, upload or type edit gets round a rule @newest', async ({ lab, page, edit }) => {
  test.slow();
  installNews(lab);
  lab.plugins.addBundle('Tally', PACKAGE);
  lab.plugins.write('Files/a.xml', 'a');
  const rules = [
    { action: 'Test.Barred' },
    { section: 'user-management' },
    { action: '*.SaveAndPublish' },
    { action: 'Umb.EntityAction.Document.RecycleBin.Trash' },
    { action: 'Umb.EntityAction.Document.Create' },
    { action: 'Umb.EntityAction.Media.Create' },
    { action: 'Umb.WorkspaceAction.DocumentType.Save' },
    { tool: 'umbraco_set_document_values' },
    { tool: 'umbraco_edit_content_type', entityType: 'media-type' },
    { tool: 'umbraco_set_form_field', entityType: 'dictionary' },
    { entityType: 'member-type' },
  ].map((rule) => ({ ...rule, effect: 'deny' }));
  const { agent, tool, attempt } = await edit({
    config: { rules },
    href: `section/settings/workspace/member-type/edit/${id('memberType')}`,
  });
  const expectDenied = async (...calls) => {
    for (const [name, input] of calls)
      expect((await attempt(name, { ...input, confirm: true })).code, JSON.stringify([name, input])).toBe('denied');
  };
  const pressing = (button, within) => ['click_page_button', { button, within }];
  const labels = async () => (await tool('list_page_buttons')).buttons.map(({ label }) => label);
  const file = { fileName: 'a.txt', url: '/App_Plugins/Files/a.xml' };

  const changed = await changes(lab, async () => {
    await expectDenied(['get_content_type'], ['list_page_buttons'], pressing('Nothing'), [
      'edit_content_type',
      { name: 'x' },
    ]);
    await agent.call('navigate', { path: 'section/content/dashboard/barred' });
    expect(await labels()).toEqual([]);
    await expectDenied(pressing('Count'), ['upload_media', file]);
    await agent.call('navigate', { path: 'section/content/dashboard/tally' });
    await expectDenied(pressing('Users'));

    await tool('open_document', { documentKey: id('post3') });
    expect(await labels()).toContain('Save');
    expect(await labels()).not.toContain('Save and publish');
    await expectDenied(
      pressing('Save and publish'),
      pressing('Choose', 'Related'),
      ['set_form_fields', { fields: { Related: 'Team' } }],
      ['upload_property_file', { alias: 'file', ...file }],
    );
    await agent.call('navigate', {
      path: `section/content/workspace/document/edit/${id('post3')}/invariant/view/view`,
    });
    await expectDenied(pressing('Trash'));
    await agent.call('open_entity', doc(id('blog')));
    await expectDenied(pressing('Create'));

    await agent.call('open_entity', { entityType: 'document-type', unique: id('pageType') });
    await expectDenied(
      ['edit_content_type', { name: 'x', save: true }],
      ['set_form_fields', { fields: { Name: 'x' }, save: true }],
    );
    expect(await tool('get_content_type')).toMatchObject({ name: 'Page', hasUnsavedChanges: false });
    await agent.call('open_entity', { entityType: 'media-type', unique: id('imageType') });
    await expectDenied(
      ['edit_content_type', { name: 'x' }],
      ['set_form_fields', { fields: { Name: 'x' } }],
      pressing('Add group'),
    );
    await agent.call('open_entity', { entityType: 'dictionary', unique: id('readMore') });
    await expectDenied(['set_form_fields', { fields: { Name: 'x' } }]);
  });
  expect(changed).toEqual({});
  expect(lab.requests.filter(({ path }) => path.endsWith('a.xml'))).toEqual([]);
  expect(await page.evaluate(() => window.count)).toBeUndefined();
});

test('the read-only preset presses only what reads, and sets and uploads nothing @newest', async ({ lab, edit }) => {
  installNews(lab);
  lab.plugins.addBundle('Tally', PACKAGE);
  const { agent, tool, attempt } = await edit({
    config: { preset: 'read-only' },
    href: 'section/content/dashboard/counter',
  });
  const codes = (calls) =>
    Promise.all(calls.map(async ([name, input]) => (await attempt(name, { ...input, confirm: true })).code));
  const file = { fileName: 'a.png', base64: PIXEL.toString('base64') };
  expect((await press(attempt, 'Count')).completed).toBe(true);
  await agent.call('navigate', { path: 'section/content/dashboard/tally' });
  expect((await tool('list_page_buttons')).buttons).toEqual([{ id: 'users', label: 'Users' }]);
  expect((await press(attempt, 'Count', { confirm: true })).code).toBe('denied');

  await tool('open_document', { documentKey: id('post3') });
  const calls = [
    ['click_page_button', { button: 'Save' }],
    ['click_page_button', { button: 'Choose', within: 'Related' }],
    ['set_form_fields', { fields: { Name: 'x' } }],
    ['upload_media', file],
    ['upload_property_file', { alias: 'file', ...file }],
  ];
  expect(await codes(calls)).toEqual(calls.map(() => 'denied'));
  await agent.call('open_entity', { entityType: 'document-type', unique: id('pageType') });
  expect((await tool('get_content_type')).name).toBe('Page');
  expect(await codes([['edit_content_type', { name: 'x' }]])).toEqual(['denied']);
});
