// The site that every lab starts with. The recordings were made on it, so tests add to it instead of editing it here.
import { id, reference } from './ids.ts';
import { Site, type SiteNode } from './site.ts';
import { accounts } from './users.ts';

export type Branch = [key: string, name: string, extra?: Partial<SiteNode>, children?: Branch[]];

const folder = { isFolder: true };
const trashed = { isTrashed: true };
const listView = {
  fields: { editorAlias: 'Umbraco.ListView', editorUiAlias: 'Umb.PropertyEditorUi.Collection', isDeletable: false },
  values: [
    {
      alias: 'includeProperties',
      culture: null,
      segment: null,
      value: [{ alias: 'updateDate', header: 'Last edited', isSystem: 1 }],
    },
  ],
};

// prettier-ignore
const TREES: Record<string, Branch[]> = {
  document: [
    ['home', 'Home', {}, [
      ['about', 'About', {}, [['team', 'Team', {}, [['alice', 'Alice']]], ['history', 'History']]],
      ['products', 'Products', {}, [['widget', 'Widget', {}, [['manual', 'Manual']]]]],
      ['blog', 'Blog', { type: id('listType') }, [['post1', 'First post'], ['post2', 'Second post']]],
      ['contact', 'Contact', { state: 'Draft' }],
    ]],
    ['landing', 'Landing page'],
    ['oldCampaign', 'Old campaign', trashed, [['oldOffer', 'Old offer', trashed]]],
  ],
  media: [
    ['photos', 'Photos', { type: id('mediaFolderType') }, [['beach', 'Beach']]],
    ['logo', 'Logo'],
    ['oldLogo', 'Old logo', trashed],
  ],
  element: [
    ['banners', 'Banners', folder, [['saleBanner', 'Sale banner'], ['seasonal', 'Seasonal', folder, [['winter', 'Winter']]]]],
    ['footer', 'Footer'],
    ['oldBanner', 'Old banner', trashed],
    ['oldBanners', 'Old banners', { ...folder, ...trashed }],
  ],
  'document-type': [
    ['typeFolder', 'Blocks', folder, [['blockType', 'Block', { fields: { isElement: true, allowedInLibrary: true } }]]],
    ['pageType', 'Page'],
    ['listType', 'List page', { fields: { collection: reference('listView') } }],
  ],
  'media-type': [['mediaTypeFolder', 'Custom', folder], ['mediaFolderType', 'Folder'], ['imageType', 'Image']],
  'member-type': [['memberTypeFolder', 'Custom', folder], ['memberType', 'Member']],
  'data-type': [
    ['dataTypeFolder', 'Lists', folder, [['listView', 'List View', listView]]],
    // The Media dashboard asks for its collection by this fixed id.
    ['mediaListView', 'List View - Media', { ...listView, id: '3a0156c4-3b8c-4803-bdc1-6871faa83fff' }],
    ['textstring', 'Textstring', { fields: { editorAlias: 'Umbraco.TextBox', editorUiAlias: 'Umb.PropertyEditorUi.TextBox' } }],
  ],
  'document-blueprint': [['blueprintFolder', 'Campaigns', folder], ['blueprint', 'Standard page']],
  template: [['layout', 'Layout', {}, [['pageTemplate', 'Page']]]],
  dictionary: [['labels', 'Labels', {}, [['readMore', 'Read more']]]],
  'partial-view': [['/blocks', 'blocks', folder, [['/blocks/hero.cshtml', 'hero.cshtml']]]],
  script: [['/lib', 'lib', folder], ['/site.js', 'site.js']],
  stylesheet: [['/themes', 'themes', folder], ['/site.css', 'site.css']],
  member: [['member', 'Maria Member']],
  'member-group': [['subscribers', 'Subscribers']],
  'user-group': [['admins', 'Administrators'], ['editors', 'Editors'], ['writers', 'Writers']],
  webhook: [['webhook', 'Publish hook']],
};

export function plant(site: Site, kind: string, branches: Branch[], parent: string | null = null): void {
  for (const [key, name, extra, children = []] of branches) {
    plant(site, kind, children, site.add({ kind, key, name, parent, ...structuredClone(extra) }).id);
  }
}

export function createSite(): Site {
  const site = new Site();
  site.accounts = structuredClone(accounts);
  for (const [kind, branches] of Object.entries(TREES)) plant(site, kind, branches);
  return site;
}
