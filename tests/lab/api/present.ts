import { reference } from '../site/ids.ts';
import { isFileKind, type SiteNode } from '../site/site.ts';
import { access } from './access.ts';
import type { ServerState } from './route.ts';

export const DATE = '2026-01-01T12:00:00Z';

const ICONS: Partial<Record<string, string>> = {
  'document-type': 'icon-document',
  'media-type': 'icon-picture',
  'member-type': 'icon-user',
};
const TYPE_FIELDS: Partial<Record<string, string>> = { media: 'mediaType', member: 'memberType' };

/** One shape serves as the tree item, item and detail model of every kind: the client ignores fields it does not know. */
export function present(server: ServerState, node: SiteNode): object {
  const { site } = server;
  const type = node.type && !node.isFolder ? site.get(node.type) : undefined;
  return {
    id: node.id,
    name: node.name,
    alias: node.key,
    parent: node.parent && (isFileKind(node.kind) ? { path: node.parent } : { id: node.parent }),
    ancestors: site
      .pathOf(node)
      .slice(0, -1)
      .map(({ id }) => ({ id })),
    icon: node.isFolder ? 'icon-folder' : ICONS[node.kind],
    flags: [],
    createDate: DATE,
    isFolder: node.isFolder,
    isTrashed: node.isTrashed,
    isProtected: false,
    isDeletable: true,
    aliasCanBeChanged: true,
    hasChildren: site.childrenOf(node).length > 0,
    noAccess: access(server, node) === 'above',
    values: node.values,
    variants: (node.variants ?? [{ name: node.name, culture: null, segment: null, state: node.state }]).map(
      (variant) => ({
        id: node.id,
        ...variant,
        flags: [],
        createDate: DATE,
        updateDate: DATE,
        publishDate: variant.state === 'Published' ? DATE : null,
      }),
    ),
    ...(isFileKind(node.kind) && { path: node.id, content: '' }),
    ...(type && {
      [TYPE_FIELDS[node.kind] ?? 'documentType']: {
        id: type.id,
        alias: type.key,
        icon: ICONS[type.kind],
        collection: type.fields.collection ?? null,
      },
    }),
    ...fieldsOfKind(node),
    ...node.fields,
  };
}

function fieldsOfKind({ kind, key }: SiteNode): object {
  switch (kind) {
    case 'document-type':
    case 'media-type':
    case 'member-type':
      return {
        description: null,
        allowedAsRoot: true,
        variesByCulture: false,
        variesBySegment: false,
        isElement: false,
        allowedInLibrary: false,
        collection: null,
        compositions: [],
        allowedTemplates: [],
        allowedDocumentTypes: [],
        allowedMediaTypes: [],
        cleanup: { preventCleanup: false },
        containers: [{ ...reference(`${key}:group`), parent: null, name: 'Content', type: 'Group', sortOrder: 0 }],
        properties: [
          {
            ...reference(`${key}:title`),
            container: reference(`${key}:group`),
            alias: 'title',
            name: 'Title',
            sortOrder: 0,
            dataType: reference('textstring'),
            variesByCulture: false,
            variesBySegment: false,
            validation: { mandatory: false },
            appearance: { labelOnTop: false },
            visibility: { memberCanView: false, memberCanEdit: false },
          },
        ],
      };
    case 'template':
      return { content: '' };
    case 'dictionary':
      return { translations: [], translatedIsoCodes: [] };
    case 'member':
      return { email: 'member@example.test', username: 'member', kind: 'Default', groups: [], isApproved: true };
    case 'user-group':
      return { sections: [], languages: [], fallbackPermissions: [], permissions: [] };
    case 'webhook':
      return {
        url: 'https://example.test/hook',
        enabled: true,
        headers: {},
        contentTypeKeys: [],
        events: [{ eventName: 'Content Published', eventType: 'Content', alias: 'Umbraco.ContentPublish' }],
      };
    default:
      return {};
  }
}

export const presentAll = (server: ServerState, nodes: SiteNode[]): object[] =>
  nodes.map((node) => present(server, node));
