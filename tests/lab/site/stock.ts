// What Umbraco installs by itself, as far as the tests use it.
import fs from 'node:fs';
import { contentType, dataType } from '../editorial/types.ts';
import { plant, type Branch } from './content.ts';
import { id } from './ids.ts';
import { Site } from './site.ts';
import { PASSWORD } from './users.ts';

export const STOCK_IDS = {
  contentListView: 'c0808dd3-8133-4e4b-8ce8-e2bea84a96a4',
  mediaListView: '3a0156c4-3b8c-4803-bdc1-6871faa83fff',
  folder: 'f38bd2d7-65d0-48e6-95dc-87ce06ec2d3d',
  file: '4c52d8ab-54e6-40cd-999c-7a5f24903e4d',
  image: 'cc07b313-0843-4aa8-bbda-871c8da728c8',
  member: 'd59be02f-1df9-4228-aa1e-01917d806cda',
};

const fixed = (id: string, [key, name, extra]: Branch): Branch => [key, name, { ...extra, id }];

/** Each has the id `id(name)`, which differs from a real site's. */
export const STOCK_DATA_TYPES: Branch[] = [
  dataType('Textarea', 'TextArea', 'TextArea'),
  dataType('Richtext editor', 'RichText', 'Tiptap', { extensions: ['Umb.Tiptap.RichTextEssentials'], toolbar: [[[]]] }),
  dataType('Date Picker with time', 'DateTime', 'DatePicker', { format: 'YYYY-MM-DD HH:mm:ss' }),
  dataType('Tags', 'Tags', 'Tags', { group: 'default', storageType: 'Json' }),
  dataType('Content Picker', 'ContentPicker', 'DocumentPicker'),
  dataType('Image Media Picker', 'MediaPicker3', 'MediaPicker', { multiple: false, validationLimit: { max: 1 } }),
  dataType('Multi URL Picker', 'MultiUrlPicker', 'MultiUrlPicker'),
  dataType('True/false', 'TrueFalse', 'Toggle'),
  dataType('Numeric', 'Integer', 'Integer'),
  dataType('Upload File', 'UploadField', 'UploadField'),
  dataType('Member Picker', 'MemberPicker', 'MemberPicker'),
  dataType('Image Cropper', 'ImageCropper', 'ImageCropper'),
  dataType('Label (string)', 'Label', 'Label'),
];

const mandatory = { validation: { mandatory: true } };
const label = 'Label (string)';

// prettier-ignore
export const STOCK_FILE_TYPES: Branch[] = [
  fixed(STOCK_IDS.file, contentType('File', { icon: 'icon-document' }, [
    ['umbracoFile', 'Upload File', mandatory], ['umbracoExtension', label], ['umbracoBytes', label],
  ])),
  fixed(STOCK_IDS.image, contentType('Image', { icon: 'icon-picture' }, [
    ['umbracoFile', 'Image Cropper', mandatory], ['umbracoBytes', label], ['umbracoExtension', label],
  ])),
];

const listView = (name: string): Branch =>
  dataType(name, 'ListView', 'Collection', {
    pageSize: 100,
    orderBy: 'updateDate',
    orderDirection: 'desc',
    includeProperties: ['updateDate', 'creator'].map((alias) => ({ alias, header: alias, isSystem: 1 })),
  });

type Group = { id: string; alias: string; name: string };

/** Umbraco's five groups are those that the recording describes. The seed made the others. */
function stockGroups(): Group[] {
  const recorded = fs.readFileSync(new URL('../../recordings/server/user-groups.json', import.meta.url), 'utf8');
  return (JSON.parse(recorded).items as Group[]).filter((group) => group.id !== id(group.alias));
}

/** A site just after its unattended installation, for `tests/site/seed.ts` to fill. */
export function createEmptySite(): Site {
  const site = new Site();
  plant(site, 'data-type', [
    ...STOCK_DATA_TYPES,
    fixed(STOCK_IDS.contentListView, listView('List View - Content')),
    fixed(STOCK_IDS.mediaListView, listView('List View - Media')),
  ]);
  const folder = contentType('Folder', { icon: 'icon-folder', collection: { id: STOCK_IDS.mediaListView } }, []);
  plant(site, 'media-type', [fixed(STOCK_IDS.folder, folder), ...STOCK_FILE_TYPES]);
  plant(site, 'member-type', [fixed(STOCK_IDS.member, contentType('Member', {}, []))]);
  for (const { id, alias, name, ...fields } of stockGroups())
    site.add({ kind: 'user-group', id, key: alias, name, fields });
  site.accounts.push({
    id: '1e70f841-c261-413b-abb2-2d68cdb96094',
    name: 'Admin',
    userName: 'admin@example.com',
    email: 'admin@example.com',
    userGroupIds: ['admin', 'sensitiveData'].flatMap((key) => site.get(key) ?? []).map(({ id }) => ({ id })),
    state: 'Active',
    kind: 'Default',
    password: PASSWORD,
  });
  return site;
}
