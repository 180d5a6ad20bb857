// Whole editing jobs: how the tools do each, and all that it changes on the server. `clicks.ts` does them by hand.
import { id } from '../lab/site/ids.ts';

interface Outcome {
  modals: { key: string }[];
}

/** Calls a tool by its name without `umbraco_`, and fails on an error. */
export type CallTool = (name: string, input?: object) => Promise<Outcome>;

export interface Job {
  byTools(call: CallTool): Promise<unknown>;
  changes: Record<string, unknown>;
}

const page = (key: string): object => ({ entityType: 'document', unique: id(key) });
const form = (key: string): object => ({ entityType: 'acme-form', unique: id(key) });
const under = (node: string, values: object): Record<string, unknown> =>
  Object.fromEntries(Object.entries(values).map(([path, value]) => [`${node}/${path}`, value]));
const created = (values: object): Record<string, unknown> =>
  under('new', { isFolder: false, isTrashed: false, ...values });

async function move(call: CallTool, entity: object, target: string): Promise<void> {
  const [{ key }] = (await call('run_entity_action', { ...entity, action: 'Move to' })).modals;
  await call('select_picker_item', { key, unique: id(target) });
  await call('submit_modal', { key });
}

async function confirm(call: CallTool, input: object): Promise<void> {
  const [{ key }] = (await call('run_entity_action', input)).modals;
  await call('click_modal_button', { key, id: 'confirm' });
}

const DEEP = `ourStory/sections/contentData/${id('outer')}/items/contentData/${id('inner')}/items/contentData/${id('deep')}`;

export const JOBS = {
  'create a page': {
    byTools: (call) =>
      call('create_document', {
        documentType: 'Page',
        parentDocumentKey: id('about'),
        name: 'Careers',
        values: { title: 'Join us' },
      }),
    changes: created({
      kind: 'document',
      name: 'Careers',
      parent: id('about'),
      type: id('pageType'),
      state: 'Draft',
      title: 'Join us',
    }),
  },
  'publish a page': {
    async byTools(call) {
      await call('open_document', { documentKey: id('contact') });
      await call('save_and_publish_document');
    },
    changes: { 'contact/state': 'Published' },
  },
  'rename a page': {
    async byTools(call) {
      await call('open_document', { documentKey: id('team') });
      await call('set_document_name', { name: 'People' });
      await call('save_document');
    },
    changes: { 'team/name': 'People' },
  },
  'trash a page': {
    byTools: (call) => confirm(call, { ...page('history'), action: 'Trash' }),
    changes: under('history', { parent: null, isTrashed: true, originalParent: id('about') }),
  },
  'move a page': {
    byTools: (call) => move(call, page('widget'), 'about'),
    changes: { 'widget/parent': id('about') },
  },
  'edit a nested block': {
    async byTools(call) {
      await call('open_document', { documentKey: id('ourStory') });
      await call('set_block_values', { alias: 'sections', key: id('deep'), values: { text: 'New words' } });
      await call('save_document');
    },
    changes: { [`${DEEP}/text`]: 'New words' },
  },
  'create a form': {
    async byTools(call) {
      await call('run_create_option', {
        entityType: 'acme-form-folder',
        unique: id('marketing'),
        action: 'Blank form',
      });
      await call('set_document_name', { name: 'Survey' });
      await call('run_workspace_action', { action: 'Save' });
    },
    changes: created({
      kind: 'acme-form',
      name: 'Survey',
      parent: id('marketing'),
      state: 'Published',
      'fields/entryCount': 0,
    }),
  },
  'move a form': {
    byTools: (call) => move(call, form('feedback'), 'events'),
    changes: { 'feedback/parent': id('events') },
  },
  'delete a form': {
    byTools: (call) => confirm(call, { ...form('newsletter'), action: 'Delete', confirm: true }),
    changes: Object.fromEntries(
      'kind name parent isFolder isTrashed state fields/entryCount fields/fields/0/label fields/fields/0/required'
        .split(' ')
        .map((path) => [`newsletter/${path}`, null]),
    ),
  },
} satisfies Record<string, Job>;
