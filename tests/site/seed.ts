// Fills an empty site with the content that the recordings were made on: the lab's documents under the lab's ids, and a
// user for each kind of group.
import { DOCUMENTS } from '../lab/editorial/documents.ts';
import { NEWS_EDITORS, NEWS_TYPE, POSTS } from '../lab/editorial/news.ts';
import { CONTENT_TYPES, contentType, DATA_TYPES, dataType } from '../lab/editorial/types.ts';
import { createSite, plant, type Branch } from '../lab/site/content.ts';
import { id, reference, type Reference } from '../lab/site/ids.ts';
import type { SiteNode } from '../lab/site/site.ts';
import { STOCK_IDS } from '../lab/site/stock.ts';
import { PASSWORD } from '../lab/site/users.ts';
import { userNameOf, type Client } from './client.ts';

function documents(): SiteNode[] {
  const site = createSite();
  plant(site, 'document', DOCUMENTS, id('home'));
  plant(site, 'document', POSTS, id('blog'));
  return site.ofKind('document');
}

export const SEED_DOCUMENTS = documents();

const titled = (key: string, name: string, fields: object = {}): Branch => [
  key,
  name,
  contentType(key, fields, [['title', 'textstring']])[2],
];

const TYPES: Branch[] = [
  ...CONTENT_TYPES,
  titled('pageType', 'Page'),
  titled('listType', 'List page', { collection: { id: STOCK_IDS.contentListView } }),
  titled('blockType', 'Block', { isElement: true, allowedInLibrary: true }),
  NEWS_TYPE,
];

/** Of all the content and document types that the seed makes. */
export const SEED_IDS = new Set(
  [...SEED_DOCUMENTS.map(({ key }) => key), ...TYPES.map(([key]) => key), 'photos', 'beach', 'footer', 'member'].map(
    id,
  ),
);

async function idsBy(client: Client, path: string, field: string): Promise<Record<string, Reference>> {
  const { items } = await client.ask<{ items: Record<string, string>[] }>('GET', `${path}?take=100`);
  return Object.fromEntries(items.map((item) => [item[field], { id: item.id }]));
}

async function seedTypes(client: Client): Promise<void> {
  const stock = await idsBy(client, 'filter/data-type', 'name');
  for (const [key, name, extra] of [dataType('textstring', 'TextBox', 'TextBox'), ...DATA_TYPES]) {
    await client.ask('POST', 'data-type', { ...reference(key), name: `Lab ${name}`, ...extra?.fields });
  }
  const withStock = (property: { dataType: Reference }): object => {
    const name = Object.values(NEWS_EDITORS).find((each) => id(each) === property.dataType.id);
    return name ? { ...property, dataType: stock[name] } : property;
  };
  const types = TYPES.map(([key, name, { fields = {} } = {}]) => ({
    ...reference(key),
    alias: key,
    name,
    icon: 'icon-document',
    allowedAsRoot: !fields.isElement,
    variesByCulture: false,
    variesBySegment: false,
    isElement: false,
    allowedInLibrary: false,
    compositions: [],
    allowedTemplates: [],
    allowedDocumentTypes: [],
    cleanup: { preventCleanup: false },
    containers: [{ ...reference(`${key}:group`), name: 'Content', type: 'Group', sortOrder: 0 }],
    ...fields,
    properties: (fields.properties as { dataType: Reference }[]).map(withStock),
  }));
  for (const type of types) await client.ask('POST', 'document-type', type);
  const pages = types.filter(({ isElement }) => !isElement);
  const allowedDocumentTypes = pages.map(({ id }, sortOrder) => ({ documentType: { id }, sortOrder }));
  for (const type of pages) await client.ask('PUT', `document-type/${type.id}`, { ...type, allowedDocumentTypes });
}

export async function seedDocuments(client: Client): Promise<void> {
  for (const { id, parent, type, name, values, variants, state } of SEED_DOCUMENTS) {
    await client.ask('POST', 'document', {
      id,
      parent: parent && { id: parent },
      documentType: { id: type },
      template: null,
      values,
      variants: variants ?? [{ culture: null, name }],
    });
    if (!variants && state === 'Published')
      await client.ask('PUT', `document/${id}/publish`, { publishSchedules: [{ culture: null }] });
  }
  await client.ask('PUT', `document/${id('oldCampaign')}/move-to-recycle-bin`);
}

async function seedOtherKinds(client: Client): Promise<void> {
  const item = (key: string, name: string): object => ({ ...reference(key), values: [], variants: [{ name }] });
  const mediaType = { id: STOCK_IDS.folder };
  await client.ask('POST', 'media', { ...item('photos', 'Photos'), mediaType });
  await client.ask('POST', 'media', { ...item('beach', 'Beach'), mediaType, parent: reference('photos') });
  await client.ask('POST', 'element', { ...item('footer', 'Footer'), documentType: reference('blockType') });
  const content = '@inherits Umbraco.Cms.Web.Common.Views.UmbracoViewPage';
  await client.ask('POST', 'template', { ...reference('layout'), name: 'Layout', alias: 'layout', content });
  const translations = [{ isoCode: 'en-US', translation: 'Read more' }];
  await client.ask('POST', 'dictionary', { ...reference('readMore'), name: 'Read more', translations });
  await client.ask('POST', 'member', {
    ...item('member', 'Maria Member'),
    memberType: { id: STOCK_IDS.member },
    email: 'maria@example.com',
    username: 'maria',
    password: PASSWORD,
    isApproved: true,
  });
}

const verbs = (...names: string[]): string[] => names.map((name) => `Umb.Document.${name}`);
const on = (key: string, ...names: string[]): object => ({
  $type: 'DocumentPermissionPresentationModel',
  document: reference(key),
  verbs: verbs(...names),
});

const GROUPS = {
  aboutOnly: {
    documentRootAccess: false,
    documentStartNode: reference('about'),
    hasAccessToAllLanguages: false,
    languages: ['da-DK'],
  },
  granular: {
    permissions: [
      on('products', 'Read', 'Update', 'Publish', 'Delete'),
      on('widget', 'Read'),
      on('about'),
      on('post2'),
    ],
  },
};

const USERS = {
  editor: ['editor'],
  writer: ['writer'],
  translator: ['translator'],
  about: ['aboutOnly'],
  granular: ['granular'],
  mixed: ['writer', 'granular'],
  aboutmixed: ['aboutOnly', 'translator'],
};

/** A group loses its start node and its permissions with the documents that they name, so this follows `seedDocuments`. */
export async function seedGroups(client: Client, { exist = false } = {}): Promise<void> {
  for (const [key, fields] of Object.entries(GROUPS)) {
    await client.ask(exist ? 'PUT' : 'POST', exist ? `user-group/${id(key)}` : 'user-group', {
      ...reference(key),
      name: key,
      alias: key,
      sections: ['Umb.Section.Content'],
      languages: [],
      hasAccessToAllLanguages: true,
      documentRootAccess: true,
      mediaRootAccess: false,
      elementRootAccess: false,
      fallbackPermissions: verbs('Read', 'Update', 'PropertyValue.Read', 'PropertyValue.Write'),
      permissions: [],
      ...fields,
    });
  }
}

async function seedUsers(client: Client): Promise<void> {
  const groups = await idsBy(client, 'user-group', 'alias');
  for (const [name, aliases] of Object.entries(USERS)) {
    const [user, email] = [reference(`user:${name}`), userNameOf(name)];
    const userGroupIds = aliases.map((alias) => groups[alias]);
    await client.ask('POST', 'user', { ...user, kind: 'Default', name, email, userName: email, userGroupIds });
    await client.ask('POST', `user/${user.id}/change-password`, { newPassword: PASSWORD });
  }
}

export async function seed(client: Client): Promise<void> {
  await client.ask('POST', 'language', {
    isoCode: 'da-DK',
    name: 'Danish (Denmark)',
    isDefault: false,
    isMandatory: false,
  });
  for (const step of [seedTypes, seedDocuments, seedOtherKinds, seedGroups, seedUsers]) await step(client);
}
