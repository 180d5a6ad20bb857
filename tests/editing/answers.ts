// How the tools answer each modal that one of core's actions opens, and what the server then holds.
import { expect } from '@playwright/test';
import { udt } from '../lab/api/transfer.ts';
import type { Lab } from '../lab/lab.ts';
import { id } from '../lab/site/ids.ts';

/** Each method acts on the modal on top. */
export interface Answering {
  lab: Lab;
  /** The tool's result. */
  call(name: string, input?: object): Promise<Record<string, never>>;
  attempt(name: string, input?: object): Promise<unknown>;
  click(label: string): Promise<unknown>;
  fill(fields: object): Promise<unknown>;
  pick(item: { name: string } | { unique: string | null }): Promise<unknown>;
  submit(): Promise<unknown>;
}

interface Answer {
  /** Without `Umb.EntityAction.`. It stands for the other actions of its kind. */
  action: string;
  /** An entity type, and the key of an item unless it is a root. */
  on: [string, string?];
  answer(modal: Answering): Promise<unknown>;
}

const submitted =
  (check: (lab: Lab) => void, before?: Answer['answer']): Answer['answer'] =>
  async (modal) => {
    await before?.(modal);
    expect(await modal.submit()).toMatchObject({ completed: true });
    check(modal.lab);
  };

const holds = (key: string, fields: Record<string, unknown>) => (lab: Lab) =>
  expect(lab.site.get(key)).toMatchObject(fields);
const lacks = (key: string) => (lab: Lab) => expect(lab.site.get(key)).toBeUndefined();
const made = (fields: Record<string, unknown>) => (lab: Lab) =>
  expect(lab.site.nodes).toContainEqual(expect.objectContaining(fields));
const userIs = (name: string, fields: Record<string, unknown>) => (lab: Lab) =>
  expect(lab.site.accounts.find((each) => each.name === name)).toMatchObject(fields);
const sent = (path: RegExp) => (lab: Lab) =>
  expect(lab.requests.findLast((each) => path.test(each.path))?.status).toBe(200);

const IS_NEW = { location: { href: expect.stringContaining('/create') } };

const opensNew = async ({ click }: Answering, label: string): Promise<void> =>
  expect(await click(label)).toMatchObject(IS_NEW);

const creating = (action: string, on: Answer['on'], label: string): Answer => ({
  action,
  on,
  answer: (modal) => opensNew(modal, label),
});

const importing = (action: string, kind: string): Answer => ({
  action: `${action}.Import`,
  on: [`${kind}-root`],
  answer: submitted(made({ kind, name: 'Imported' }), async ({ attempt, fill }) => {
    const text = udt(kind, id(`imported ${kind}`), 'Imported');
    expect(await attempt('fill_modal_fields', { fields: { file: { name: 'a.txt', text } } })).toMatchObject({
      code: 'invalid-input',
    });
    await fill({ file: { name: 'a.udt', text } });
  }),
});

async function rollBack({ lab, call, attempt, pick }: Answering): Promise<void> {
  const [{ items }] = (await call('list_modals')).modals as { items: { unique: string; name: string }[] }[];
  expect(items).toMatchObject([{ selected: true, name: expect.stringContaining('Current published') }, {}, {}]);
  expect(await attempt('submit_modal')).toMatchObject({ code: 'invalid-input' });
  expect(lab.requests.filter(({ path }) => path.endsWith('/rollback'))).toEqual([]);
  await call('set_modal_value', { value: { selection: [items[2].unique] } });
  await pick({ unique: items[1].unique });
  expect((await call('get_modal_value')).version).toMatchObject({ values: { title: 'one' } });
}

async function protect({ click, fill, pick, submit }: Answering): Promise<void> {
  await fill({ 'Group based protection': true });
  await submit();
  for (const item of [{ unique: id('subscribers') }, { name: 'Contact' }, { name: 'Landing page' }]) {
    // The groups' picker keeps its button, and a page's loses it once it is filled.
    await click('unique' in item ? 'first Choose' : 'second Choose');
    await pick(item);
    await submit();
  }
}

const TEAM: Answer['on'] = ['document', 'team'];

// prettier-ignore
export const ANSWERS: Answer[] = [
  { action: 'Document.Rollback', on: TEAM, answer: submitted(holds('team', { values: [{ value: 'one' }] }), rollBack) },
  { action: 'Document.CreateBlueprint', on: TEAM, answer: submitted(made({ kind: 'document-blueprint', name: 'Staff' }), ({ fill }) => fill({ Name: 'Staff' })) },
  { action: 'Document.Notifications', on: TEAM, answer: submitted(holds('team', { fields: { subscribedActionIds: ['Umb.Document.Publish'] } }), ({ fill }) => fill({ Publish: true })) },
  {
    action: 'Document.CultureAndHostnames',
    on: TEAM,
    answer: submitted(holds('team', { fields: { domains: { domains: [{ domainName: 'example.dk', isoCode: 'da-DK' }] } } }), async ({ call, click, fill }) => {
      await click('Add new hostname');
      const [, name, language] = (await call('get_modal_value')).fields as { id: string }[];
      await fill({ [name.id]: 'example.dk', [language.id]: 'da-DK' });
    }),
  },
  {
    action: 'Document.PublicAccess',
    on: TEAM,
    answer: submitted(holds('team', { fields: { publicAccess: { memberGroupNames: ['Subscribers'], loginDocument: { id: id('contact') }, errorDocument: { id: id('landing') } } } }), protect),
  },
  {
    action: 'Document.DuplicateTo',
    on: TEAM,
    answer: submitted((lab) => expect(lab.site.branchOf(lab.site.get('landing')!).map(({ name }) => name)).toEqual(['Landing page', 'Team', 'Alice']), async ({ fill, pick }) => {
      await pick({ name: 'Landing page' });
      await fill({ 'Include descendants': true });
    }),
  },
  { action: 'Document.MoveTo', on: ['document', 'manual'], answer: submitted(holds('manual', { parent: null }), ({ pick }) => pick({ unique: null })) },
  {
    action: 'Document.SortChildrenOf',
    on: ['document', 'about'],
    answer: submitted((lab) => expect(lab.site.childrenOf(lab.site.get('about')!)[0].key).toBe('history'), ({ call }) => call('sort_modal_items', { order: ['History'] })),
  },
  {
    action: 'Document.Publish',
    on: ['document', 'launch'],
    answer: submitted(holds('launch', { variants: [{ state: 'Draft' }, { state: 'Published' }] }), ({ call }) => call('set_modal_value', { value: { selection: ['da-DK'] } })),
  },
  { action: 'Document.Unpublish', on: ['document', 'history'], answer: submitted(holds('history', { state: 'Draft' })) },
  { action: 'Document.RecycleBin.Trash', on: ['document', 'history'], answer: submitted(holds('history', { isTrashed: true })) },
  {
    action: 'Document.RecycleBin.Restore',
    on: ['document', 'oldOffer'],
    answer: submitted(holds('oldOffer', { isTrashed: false, parent: id('about') }), async ({ click, pick, submit }) => {
      await click('Select location');
      await pick({ unique: id('about') });
      await submit();
    }),
  },
  { action: 'Document.Delete', on: ['document', 'history'], answer: submitted(lacks('history')) },
  { action: 'Document.RecycleBin.Empty', on: ['document-recycle-bin-root'], answer: submitted(lacks('oldCampaign')) },
  { action: 'ElementFolder.Trash', on: ['element-folder', 'seasonal'], answer: submitted(holds('seasonal', { isTrashed: true })) },
  { action: 'Dictionary.Delete', on: ['dictionary', 'readMore'], answer: submitted(lacks('readMore')) },
  { action: 'Dictionary.Export', on: ['dictionary', 'labels'], answer: submitted(sent(/export$/), ({ fill }) => fill({ 'Include descendants': true })) },
  importing('Dictionary', 'dictionary'),
  importing('DocumentType', 'document-type'),
  importing('MediaType', 'media-type'),
  importing('MemberType', 'member-type'),
  { action: 'DocumentType.DuplicateTo', on: ['document-type', 'listType'], answer: submitted(made({ name: 'List page (copy)', parent: id('typeFolder') }), ({ pick }) => pick({ name: 'Blocks' })) },
  { action: 'DocumentType.Folder.Rename', on: ['document-type-folder', 'typeFolder'], answer: submitted(holds('typeFolder', { name: 'Parts' }), async ({ call, fill }) => fill({ [((await call('get_modal_value')).fields as { id: string }[])[0].id]: 'Parts' })) },
  { action: 'MediaType.Folder.Delete', on: ['media-type-folder', 'mediaTypeFolder'], answer: submitted(lacks('mediaTypeFolder')) },
  { action: 'Script.Rename', on: ['script', '/site.js'], answer: submitted(holds('/site.js', { name: 'app.js' }), ({ fill }) => fill({ name: 'app.js' })) },
  {
    action: 'User.Invite',
    on: ['user-root'],
    answer: submitted(userIs('Ada', { state: 'Invited', userGroupIds: [{ id: id('writers') }] }), async ({ call, click, fill, submit }) => {
      await fill({ name: 'Ada', email: 'ada@example.test', message: 'Welcome' });
      await click('Choose');
      await call('set_modal_value', { value: { selection: [id('writers')] } });
      await submit();
    }),
  },
  { action: 'User.ResendInvite', on: ['user', 'user:Invited'], answer: submitted(sent(/invite\/resend$/), ({ fill }) => fill({ message: 'Again' })) },
  { action: 'User.Disable', on: ['user', 'user:writer'], answer: submitted(userIs('writer', { state: 'Disabled' })) },
  { action: 'User.Enable', on: ['user', 'user:Disabled'], answer: submitted(userIs('Disabled', { state: 'Active' })) },
  { action: 'User.Unlock', on: ['user', 'user:LockedOut'], answer: submitted(userIs('LockedOut', { state: 'Active' })) },
  creating('DataType.Create', ['data-type-root'], 'Data Type'),
  creating('Document.Create', TEAM, 'Page'),
  creating('Media.Create', ['media-root'], 'Folder'),
  creating('Member.Create', ['member-root'], 'Member'),
  creating('Element.Create', ['element-root'], 'Block'),
  creating('Script.CreateOptions', ['script-root'], 'Javascript file'),
  {
    action: 'PartialView.CreateOptions',
    on: ['partial-view-root'],
    answer: async (modal) => (await modal.click('from snippet'), opensNew(modal, 'Breadcrumb')),
  },
  {
    action: 'DocumentBlueprint.Create',
    on: ['document-blueprint-root'],
    async answer({ click, pick, submit }) {
      await click('Document Blueprint for');
      await pick({ name: 'List page' });
      expect(await submit()).toMatchObject(IS_NEW);
    },
  },
];

/** Core's other actions, by kind or by alias, and why no tool answers them. */
export const UNANSWERED = {
  reloadTreeItemChildren: 'It opens no modal',
  'Dictionary.Create': 'It opens no modal',
  'Language.Create': 'It opens no modal',
  'MemberGroup.Create': 'It opens no modal',
  'Template.Create': 'It opens no modal',
  'DocumentType.Export': 'It opens no modal',
  'MediaType.Export': 'It opens no modal',
  'MemberType.Export': 'It opens no modal',
  'Extension.Unregister': "It is a plain confirmation, in a collection of the registry's own",
  'User.ChangePassword': 'Passwords are for the person to enter',
  'User.ConfigureMfa': "It needs a package's provider, and a code from the person's device",
};
