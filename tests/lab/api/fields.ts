// The fields that each kind of node has, with what a planted node leaves unsaid.
import { isDeepStrictEqual } from 'node:util';
import { reference, type Reference } from '../site/ids.ts';
import { isFileKind, type Site, type SiteNode } from '../site/site.ts';

export const isContent = (kind: string): boolean =>
  ['document', 'document-blueprint', 'element', 'media', 'member'].includes(kind);

const TYPE_ICONS: Record<string, string> = {
  'document-type': 'icon-document',
  'media-type': 'icon-picture',
  'member-type': 'icon-user',
};

/** A planted type has one property, `title`, and allows every type below it. */
function ofContentType(site: Site, { kind, key, fields }: SiteNode): object {
  const children = site.ofKind(kind).filter((each) => !each.isFolder && !each.fields.isElement && !fields.isElement);
  const allowed = (name: string): object[] => children.map(({ id }, sortOrder) => ({ [name]: { id }, sortOrder }));
  return {
    icon: TYPE_ICONS[kind],
    description: null,
    allowedAsRoot: !fields.isElement,
    variesByCulture: false,
    variesBySegment: false,
    isElement: false,
    allowedInLibrary: false,
    collection: null,
    compositions: [],
    allowedTemplates: [],
    defaultTemplate: null,
    allowedDocumentTypes: kind === 'document-type' ? allowed('documentType') : [],
    allowedMediaTypes: kind === 'media-type' ? allowed('mediaType') : [],
    cleanup: { preventCleanup: false, keepAllVersionsNewerThanDays: null, keepLatestVersionPerDayForDays: null },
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
}

function defaults(site: Site, node: SiteNode): object {
  if (node.isFolder) return { icon: 'icon-folder', isDeletable: true };
  if (node.kind in TYPE_ICONS) return ofContentType(site, node);
  if (isFileKind(node.kind)) return { content: '' };
  switch (node.kind) {
    case 'document':
      return { template: null };
    case 'data-type':
      return { isDeletable: true, canIgnoreStartNodes: true, editorAlias: '', editorUiAlias: '', values: node.values };
    case 'template':
      return { content: '' };
    case 'dictionary':
      return { translations: [] };
    case 'member':
      return { email: 'member@example.test', username: 'member', kind: 'Default', groups: [], isApproved: true };
    case 'user-group':
      return {
        isDeletable: true,
        aliasCanBeChanged: true,
        sections: [],
        languages: [],
        hasAccessToAllLanguages: false,
        ...Object.fromEntries(
          ['document', 'media', 'element'].flatMap((tree) => [
            [`${tree}StartNode`, null],
            [`${tree}RootAccess`, false],
          ]),
        ),
        fallbackPermissions: [],
        permissions: [],
      };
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

export const fieldsOf = <Fields = Record<string, unknown>>(site: Site, node: SiteNode): Fields =>
  ({ alias: node.key, ...defaults(site, node), ...node.fields }) as Fields;

/** Stores those of a request's fields that the kind has, and that differ. */
export function assignFields(site: Site, node: SiteNode, body: object): void {
  const stored = fieldsOf(site, node);
  for (const [name, value] of Object.entries(body)) {
    if (name in stored && !isDeepStrictEqual(stored[name], value)) node.fields[name] = value;
  }
}

export interface PropertyType {
  id: string;
  alias: string;
  container?: Reference | null;
  dataType: Reference;
  variesByCulture: boolean;
  variesBySegment: boolean;
  validation: {
    mandatory: boolean;
    mandatoryMessage?: string | null;
    regEx?: string | null;
    regExMessage?: string | null;
  };
}

type TypeReference = Partial<Record<'documentType' | 'mediaType' | 'memberType', Reference>>;

export interface ContentType {
  alias: string;
  icon: string;
  description: string | null;
  allowedAsRoot: boolean;
  allowedInLibrary: boolean;
  isElement: boolean;
  variesByCulture: boolean;
  variesBySegment: boolean;
  collection: Reference | null;
  cleanup?: object;
  compositions: TypeReference[];
  allowedDocumentTypes: TypeReference[];
  allowedMediaTypes: TypeReference[];
  containers: (Reference & { parent?: Reference | null })[];
  properties: PropertyType[];
}

export const typeIdIn = ({ documentType, mediaType, memberType }: TypeReference): string | undefined =>
  (documentType ?? mediaType ?? memberType)?.id;

export function contentTypeOf(site: Site, typeId: string | undefined): ContentType | undefined {
  const type = site.get(typeId ?? '');
  return type && type.kind in TYPE_ICONS && !type.isFolder ? fieldsOf<ContentType>(site, type) : undefined;
}

export interface Editor {
  editorAlias: string;
  config: Record<string, unknown>;
}

export function editorOf(site: Site, dataTypeId: string | undefined): Editor {
  const dataType = site.find('data-type', dataTypeId);
  if (!dataType) return { editorAlias: '', config: {} };
  const { editorAlias, values } = fieldsOf<Pick<SiteNode, 'values'> & Editor>(site, dataType);
  return { editorAlias, config: Object.fromEntries(values.map(({ alias, value }) => [alias, value])) };
}

export type Property = PropertyType & Editor;

/** Those of its compositions come first. A property varies only as far as the type does. */
export function propertiesOf(site: Site, typeId: string | undefined): Property[] {
  const type = contentTypeOf(site, typeId);
  if (!type) return [];
  return [...type.compositions.map((each) => contentTypeOf(site, typeIdIn(each))), type]
    .flatMap((each) => each?.properties ?? [])
    .map((property) => ({
      ...property,
      ...editorOf(site, property.dataType.id),
      variesByCulture: type.variesByCulture && property.variesByCulture,
      variesBySegment: type.variesBySegment && property.variesBySegment,
    }));
}
