// Whole editing jobs: how the tools do each from names alone, and all that it changes on the server. `clicks.ts` does them by hand.
import { id } from '../lab/site/ids.ts';

interface Outcome {
  modals: { key: string }[];
  properties: { alias: string; value: unknown }[];
}

interface Block {
  key: string;
  values: { text?: string; items?: Block[] };
}

/** Calls a tool by its name without `umbraco_`, and fails on an error. */
export type CallTool = (name: string, input?: object) => Promise<Outcome>;

export interface Job {
  /** The most calls that it may take. */
  calls?: number;
  /** The word that its last result has. */
  outcome?: string;
  byTools(call: CallTool): Promise<unknown>;
  changes: Record<string, unknown>;
}

const page = (name: string): object => ({ entityType: 'document', unique: name });
const form = (name: string): object => ({ entityType: 'acme-form', unique: name });
const under = (node: string, values: object): Record<string, unknown> =>
  Object.fromEntries(Object.entries(values).map(([path, value]) => [`${node}/${path}`, value]));
const created = (values: object): Record<string, unknown> =>
  under('new', { isFolder: false, isTrashed: false, ...values });

const everyBlock = (blocks: Block[] = []): Block[] =>
  blocks.flatMap((block) => [block, ...everyBlock(block.values.items)]);

const DEEP = `ourStory/sections/contentData/${id('outer')}/items/contentData/${id('inner')}/items/contentData/${id('deep')}`;

export const JOBS = {
  'create a page': {
    calls: 1,
    outcome: 'saved',
    byTools: (call) =>
      call('create_document', {
        documentType: 'Page',
        parentDocumentKey: 'About',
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
    calls: 1,
    outcome: 'published',
    byTools: (call) => call('update_document', { documentKey: 'Contact', publish: true }),
    changes: { 'contact/state': 'Published' },
  },
  'rename a page': {
    calls: 1,
    outcome: 'saved',
    byTools: (call) => call('update_document', { documentKey: 'Team', name: 'People' }),
    changes: { 'team/name': 'People' },
  },
  'translate a page': {
    calls: 1,
    outcome: 'saved',
    byTools: (call) =>
      call('update_document', { documentKey: 'Sale', names: { 'da-DK': 'Udsalg' }, values: { Title: 'Spar nu' } }),
    changes: under('sale', {
      'variants/da-DK/culture': 'da-DK',
      'variants/da-DK/name': 'Udsalg',
      'variants/da-DK/state': 'Draft',
      'title:da-DK': 'Spar nu',
    }),
  },
  'trash a page': {
    calls: 1,
    outcome: 'trashed',
    byTools: (call) => call('run_entity_action', { ...page('History'), action: 'Trash', submit: true }),
    changes: under('history', { parent: null, isTrashed: true, originalParent: id('about') }),
  },
  'move a page': {
    calls: 1,
    outcome: 'moved',
    byTools: (call) =>
      call('run_entity_action', { ...page('Widget'), action: 'Move to', pick: ['About'], submit: true }),
    changes: { 'widget/parent': id('about') },
  },
  'edit a nested block': {
    calls: 2,
    outcome: 'saved',
    async byTools(call) {
      const { properties } = await call('open_document', { documentKey: 'Our story' });
      const sections = properties.find(({ alias }) => alias === 'sections')?.value as Block[];
      const key = everyBlock(sections).find(({ values }) => values.text === 'Words of deep')?.key;
      const blocks = [{ alias: 'sections', key, values: { text: 'New words' } }];
      await call('update_document', { documentKey: 'Our story', blocks });
    },
    changes: { [`${DEEP}/text`]: 'New words' },
  },
  'create a form': {
    calls: 3,
    outcome: 'saved',
    async byTools(call) {
      await call('run_create_option', { entityType: 'acme-form-folder', unique: 'Marketing', action: 'Blank form' });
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
    calls: 1,
    outcome: 'moved',
    byTools: (call) =>
      call('run_entity_action', { ...form('Feedback'), action: 'Move to', pick: ['Events'], submit: true }),
    changes: { 'feedback/parent': id('events') },
  },
  'delete a form': {
    calls: 1,
    outcome: 'deleted',
    byTools: (call) =>
      call('run_entity_action', { ...form('Newsletter'), action: 'Delete', submit: true, confirm: true }),
    changes: Object.fromEntries(
      'kind name parent isFolder isTrashed state fields/entryCount fields/fields/0/label fields/fields/0/required'
        .split(' ')
        .map((path) => [`newsletter/${path}`, null]),
    ),
  },
} satisfies Record<string, Job>;
