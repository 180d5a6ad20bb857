// Jobs beyond one page's content: types, files, users and settings. `building-clicks.ts` does them by hand.
import type { Page } from '@playwright/test';
import { fieldsOf, type ContentType } from '../lab/api/fields.ts';
import { fileOf } from '../lab/api/uploads.ts';
import { contentType } from '../lab/editorial/types.ts';
import type { Lab } from '../lab/lab.ts';
import { plant } from '../lab/site/content.ts';
import { id } from '../lab/site/ids.ts';
import type { SiteNode } from '../lab/site/site.ts';
import { STOCK_DATA_TYPES, STOCK_FILE_TYPES } from '../lab/site/stock.ts';
import type { CallTool } from './jobs.ts';
import { PIXEL } from './pixel.ts';
import { changesIn, type Holding } from './server.ts';

export interface BuildingJob {
  /** `page` is for what the person does. */
  byTools(call: CallTool, page: Page): Promise<unknown>;
  changes: Record<string, unknown>;
}

/** Adds the stock data types and media types, and a page that has a media picker. */
export function installStock(lab: Lab): void {
  plant(lab.site, 'data-type', STOCK_DATA_TYPES);
  plant(lab.site, 'media-type', STOCK_FILE_TYPES);
  plant(lab.site, 'document-type', [contentType('gallery', {}, [['image', 'Image Media Picker']])]);
  plant(lab.site, 'document', [['party', 'Party', { type: id('gallery'), state: 'Draft' }]]);
}

/** What a job has made, in one line. */
function summary({ site }: Lab, node: SiteNode): string {
  type Settings = { alias: string; value: unknown }[];
  const fields = fieldsOf<ContentType & { editorAlias: string; values: Settings; translations: object[] }>(site, node);
  const listed = (values: Settings): string => values.map(({ alias, value }) => `${alias}=${String(value)}`).join(' ');
  const typeName = site.get(node.type ?? '')?.name;
  switch (node.kind) {
    case 'document-type': {
      const properties = fields.properties.map(({ alias, dataType }) => `${alias}:${site.get(dataType.id)?.name}`);
      return `${fields.alias}${fields.allowedAsRoot ? ' at root' : ''} ${properties.join(' ')}`;
    }
    case 'media':
      return `${typeName} of ${site.mediaFiles.get(fileOf(node) ?? '')?.length} bytes`;
    case 'data-type':
      return `${fields.editorAlias} ${listed(fields.values)}`;
    case 'dictionary':
      return fields.translations.map((each) => Object.values(each).join('=')).join(' ');
    default:
      return `${typeName} ${listed(node.values)}`;
  }
}

/** As `changes` of `server.ts`, with the users' groups. What is new has its kind and name in place of its random key. */
export function buildingChanges(lab: Lab, work: () => Promise<unknown>): Promise<Record<string, unknown>> {
  const { site } = lab;
  const old = new Set(site.nodes.map((node) => node.id));
  const withNames = (name: string, value: unknown): unknown => {
    if (name === 'mediaKey') return site.get(String(value))?.name;
    // A picked item's own key is random, and its other members are as good as empty.
    return Array.isArray(value) && value[0]?.mediaKey ? value.map(({ mediaKey }) => ({ mediaKey })) : value;
  };
  const read = (): Holding[] => [
    ...site.nodes.map((node): Holding =>
      old.has(node.id)
        ? JSON.parse(JSON.stringify(node, withNames))
        : { key: node.kind, id: node.id, [node.name]: summary(lab, node) },
    ),
    ...site.accounts.map(({ id, name, userGroupIds }) => ({
      key: `user ${name}`,
      id,
      groups: userGroupIds.map((group) => site.get(group.id)?.name).join(', '),
    })),
  ];
  return changesIn(read, work);
}

export const BUILDING_JOBS = {
  'build a type and a page': {
    async byTools(call) {
      await call('run_create_option', { entityType: 'document-type-root', action: 'Document Type' });
      const properties = [
        { name: 'Venue', dataType: 'Textstring' },
        { name: 'Programme', dataType: 'Textarea' },
      ];
      await call('edit_content_type', { name: 'Event', allowAtRoot: true, properties, save: true });
      await call('create_document', { documentType: 'Event', name: 'Fair', values: { venue: 'Odense' } });
    },
    changes: {
      'document-type/Event': 'event at root venue:Textstring programme:Textarea',
      'document/Fair': 'Event venue=Odense',
    },
  },
  'upload and pick an image': {
    async byTools(call) {
      await call('open_document', { documentKey: 'Party' });
      await call('upload_property_file', { alias: 'image', fileName: 'Cake.png', base64: PIXEL.toString('base64') });
      await call('save_document');
    },
    changes: { 'media/Cake': `Image of ${PIXEL.length} bytes`, 'party/image/0/mediaKey': 'Cake' },
  },
  'add a user to a group': {
    async byTools(call, page) {
      await call('open_entity', { entityType: 'user', unique: 'writer' });
      const input = { fields: { Groups: { add: ['Editors'] } }, save: true };
      await call('set_form_fields', input);
      await page.locator('backoffice-navigator-approval').getByRole('button', { name: 'Allow' }).click();
      await call('set_form_fields', input);
    },
    changes: { 'user writer/groups': 'Writers, Editors' },
  },
  'add a dictionary item': {
    async byTools(call) {
      await call('run_entity_action', { entityType: 'dictionary-root', action: 'Create' });
      await call('set_form_fields', { fields: { Name: 'Back', 'en-US': 'Go back', 'da-DK': 'Tilbage' }, save: true });
    },
    changes: { 'dictionary/Back': 'en-US=Go back da-DK=Tilbage' },
  },
  'make a data type': {
    async byTools(call) {
      await call('run_create_option', { entityType: 'data-type-root', action: 'Data Type' });
      await call('set_form_fields', { fields: { Name: 'Teaser', 'Property Editor': 'Text Area' } });
      await call('set_form_fields', { fields: { 'Maximum allowed characters': 160 }, save: true });
    },
    changes: { 'data-type/Teaser': 'Umbraco.TextArea rows=10 maxChars=160' },
  },
} satisfies Record<string, BuildingJob>;
