// How a node looks in each of the API's models.
import { isFileKind, type SiteNode } from '../site/site.ts';
import { access, type Asker } from './access.ts';
import { presentVariants } from './content/states.ts';
import { presentValues } from './content/values.ts';
import { fieldsOf, isContent } from './fields.ts';

export type View = 'tree' | 'bin' | 'item' | 'detail' | 'row';

const TYPE_FIELDS: Partial<Record<string, string>> = { media: 'mediaType', member: 'memberType' };

/** The parent that the server gives to what lies at the top of a recycle bin. */
const BINS: Partial<Record<string, string>> = {
  document: '0f582a79-1e41-4cf0-bfa0-76340651891a',
  media: 'bf7c7cbc-952f-4518-97a2-69e9c7b33842',
};

/** The fields of the models that were recorded, beside `id`. Any other model has all that is known of the node. */
const MODELS: Partial<Record<string, Partial<Record<View, string>>>> = {
  document: {
    tree: 'isProtected ancestors documentType variants noAccess isTrashed createDate parent flags hasChildren',
    bin: 'documentType variants createDate hasChildren parent',
    item: 'isTrashed isProtected parent hasChildren documentType variants flags',
    detail: 'template isTrashed documentType flags values variants',
    row: 'documentType isTrashed isProtected ancestors updater creator sortOrder hasChildren flags values variants',
  },
  media: {
    tree: 'mediaType extension variants noAccess isTrashed createDate parent flags hasChildren',
    bin: 'mediaType variants createDate hasChildren parent',
    item: 'isTrashed parent hasChildren mediaType extension variants flags',
    detail: 'isTrashed mediaType flags values variants',
    row: 'mediaType extension creator sortOrder hasChildren flags values variants',
  },
  'document-type': {
    item: 'isElement allowedInLibrary icon description name flags',
    detail:
      'allowedTemplates defaultTemplate cleanup allowedDocumentTypes compositions alias name description icon ' +
      'allowedAsRoot variesByCulture variesBySegment collection isElement allowedInLibrary properties containers',
  },
  'data-type': {
    item: 'editorUiAlias editorAlias isDeletable name flags',
    detail: 'isDeletable canIgnoreStartNodes name editorAlias editorUiAlias values',
  },
  dictionary: { tree: 'name parent flags hasChildren', detail: 'name translations' },
  template: { tree: 'name parent flags hasChildren' },
};

function ofContent({ server }: Asker, node: SiteNode, view: View): object {
  const type = server.site.get(node.type ?? '');
  if (!type || node.isFolder) return { variants: [] };
  const { alias, icon, collection } = fieldsOf(server.site, type);
  const hasValues = view === 'detail' || view === 'row';
  const author = server.site.accounts[0]?.name;
  return {
    [TYPE_FIELDS[node.kind] ?? 'documentType']: { id: type.id, icon, collection, ...(view === 'row' && { alias }) },
    flags: collection && (view === 'tree' || view === 'row') ? [{ alias: 'Umb.HasCollection' }] : [],
    values: hasValues ? presentValues(server, node.type, node.values) : [],
    variants: presentVariants(server, node, { withDates: hasValues }),
    extension: node.values.find(({ alias }) => alias === 'umbracoExtension')?.value ?? null,
    isProtected: server.site.pathOf(node).some(({ fields }) => fields.publicAccess),
    ...(view === 'row' && { creator: author, updater: author, sortOrder: server.site.siblingsOf(node).indexOf(node) }),
  };
}

export function present(asker: Asker, node: SiteNode, view: View): Record<string, unknown> {
  const { site } = asker.server;
  const bin = node.isTrashed ? BINS[node.kind] : undefined;
  const parent = node.parent ?? (view === 'item' ? bin : undefined);
  const above = site.pathOf(node).slice(0, -1);
  const all: Record<string, unknown> = {
    id: node.id,
    name: node.name,
    parent: parent ? { [isFileKind(node.kind) ? 'path' : 'id']: parent } : null,
    ancestors: [...(bin ? [bin] : []), ...above.map(({ id }) => id)].map((id) => ({ id })),
    flags: [],
    createDate: node.history.created,
    isFolder: node.isFolder,
    isTrashed: node.isTrashed,
    hasChildren: site.nodes.some((each) => each.parent === node.id),
    noAccess: access(asker, node) === 'above',
    ...(isFileKind(node.kind) && { path: node.id }),
    ...(isContent(node.kind) && ofContent(asker, node, view)),
    ...fieldsOf(site, node),
  };
  // 17's model has none, and its client throws on an empty list.
  if (node.kind === 'document-blueprint' && view === 'tree' && asker.server.version.startsWith('17.'))
    delete all.variants;
  const model = node.isFolder ? undefined : MODELS[node.kind]?.[view];
  return model ? Object.fromEntries(`id ${model}`.split(' ').map((name) => [name, all[name]])) : all;
}
