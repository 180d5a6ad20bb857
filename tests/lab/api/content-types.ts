// Document, media and member types: what they must be to be saved, and what they allow.
import type { Site, SiteNode } from '../site/site.ts';
import { permitted } from './access.ts';
import { allowedBelow } from './content/placing.ts';
import { contentTypeOf, fieldsOf, propertiesOf, typeIdIn, type ContentType } from './fields.ts';
import { byName } from './names.ts';
import { mapPage, page } from './paging.ts';
import { refuse } from './refusals.ts';
import { get, ID, route, write, type ApiRequest, type Route } from './route.ts';
import { createNode, saveNode, type NodeBody } from './writes.ts';

const TYPE = '(?<kind>(?:document|media|member)-type)';

const OF_AN_ELEMENT = ['ContentType', 'Key', 'Properties'];
const OF_CONTENT = 'Id Name SortOrder CreatorId CreateDate WriterId UpdateDate Cultures ItemType'.split(' ');
const OF_A_PAGE = ['UrlSegment', 'TemplateId', 'Level', 'Path'];
const getters = (names: string[]): string[] => names.map((name) => `get_${name}`);

/** The members of a published model, which no property may hide. */
// prettier-ignore
const RESERVED = [
  ...OF_AN_ELEMENT, ...OF_CONTENT, ...OF_A_PAGE,
  ...getters(OF_AN_ELEMENT), 'GetProperty', ...getters(OF_CONTENT), 'IsDraft', 'IsPublished', ...getters(OF_A_PAGE),
];

const isSame = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

type Body = NodeBody & ContentType;

function requireSound(site: Site, kind: string, body: Body, self?: SiteNode): void {
  const others = site.ofKind(kind).filter((node) => node !== self && !node.isFolder);
  if (others.some((node) => isSame(fieldsOf<ContentType>(site, node).alias, body.alias))) refuse('DuplicateAlias');
  const composed = body.compositions.map((each) => contentTypeOf(site, typeIdIn(each)));
  if (composed.some((type) => !type || type.compositions.length > 0)) refuse('InvalidComposition');

  const aliases = [body, ...composed].flatMap((type) => type?.properties ?? []).map(({ alias }) => alias.toLowerCase());
  if (aliases.some((alias) => RESERVED.some((name) => isSame(name, alias)))) refuse('InvalidPropertyTypeAlias');
  if (new Set(aliases).size < aliases.length) refuse('DuplicatePropertyTypeAlias');
  if (body.properties.some(({ dataType }) => !site.find('data-type', dataType.id))) refuse('DataTypeNotFound');
  const parents = [
    ...body.properties.map(({ container }) => container),
    ...body.containers.map(({ parent }) => parent),
  ];
  if (parents.some((parent) => parent && !body.containers.some(({ id }) => id === parent.id)))
    refuse('MissingContainer');
}

/** A tab or group with nothing in it is dropped. */
function asStored(body: Body): Body {
  const isUsed = (id: string): boolean =>
    body.properties.some(({ container }) => container?.id === id) ||
    body.containers.some((inner) => inner.parent?.id === id && isUsed(inner.id));
  return {
    ...body,
    ...(body.cleanup && {
      cleanup: { keepAllVersionsNewerThanDays: null, keepLatestVersionPerDayForDays: null, ...body.cleanup },
    }),
    containers: body.containers.filter(({ id }) => isUsed(id)).map((container) => ({ parent: null, ...container })),
    properties: body.properties.map((property) => ({
      description: null,
      ...property,
      validation: { mandatoryMessage: null, regEx: null, regExMessage: null, ...property.validation },
    })),
  };
}

type Type = ContentType & Pick<SiteNode, 'id' | 'name'>;

const typesOf = ({ server: { site }, params }: ApiRequest<unknown>): Type[] =>
  site
    .ofKind(params.kind)
    .filter((node) => !node.isFolder)
    .map((node) => ({ ...fieldsOf<ContentType>(site, node), id: node.id, name: node.name }));

const choices = (pattern: string, pick: (types: Type[], request: ApiRequest) => Type[]): Route =>
  get(pattern, (request) =>
    mapPage(page(pick(typesOf(request), request), request.query), ({ id, name, description, icon }) => ({
      id,
      name,
      description,
      icon,
    })),
  );

interface Composing {
  id?: string | null;
  isElement?: boolean;
  currentPropertyAliases: string[];
  currentCompositeIds: string[];
}

export const contentTypeRoutes: Route[] = [
  route<Body>('POST', TYPE, ({ server: { site }, params, body }) => {
    requireSound(site, params.kind, body);
    return createNode(site, params.kind, asStored(body));
  }),
  write<Body>('PUT', `${TYPE}/${ID}`, (request) => {
    const node = permitted(request, 'Update');
    requireSound(request.server.site, node.kind, request.body, node);
    saveNode(request.server.site, node, asStored(request.body));
  }),

  choices(`${TYPE}/allowed-at-root`, (types) => types.filter((type) => type.allowedAsRoot).sort(byName)),
  choices(`${TYPE}/allowed-in-library`, (types) => types.filter((type) => type.allowedInLibrary)),
  choices(`${TYPE}/${ID}/allowed-children`, (types, { server, params }) =>
    allowedBelow(server.site, params.id).flatMap((id) => types.filter((type) => type.id === id)),
  ),
  get(`${TYPE}/${ID}/allowed-parents`, (request) => ({
    allowedParentIds: typesOf(request)
      .filter(({ id }) => allowedBelow(request.server.site, id).includes(request.params.id))
      .map(({ id }) => ({ id })),
  })),
  get(`${TYPE}/${ID}/composition-references`, (request) =>
    typesOf(request)
      .filter(({ compositions }) => compositions.some((each) => typeIdIn(each) === request.params.id))
      .map(({ id, name, icon }) => ({ id, name, icon })),
  ),
  route<Composing>('POST', `${TYPE}/available-compositions`, (request) => {
    const { server, body } = request;
    const usable = typesOf(request).filter(
      (type) => type.id !== body.id && type.compositions.length === 0 && (type.isElement || !body.isElement),
    );
    const clashes = (id: string): boolean =>
      !body.currentCompositeIds.includes(id) &&
      propertiesOf(server.site, id).some(({ alias }) => body.currentPropertyAliases.includes(alias));
    return {
      json: usable
        .sort(byName)
        .map(({ id, name, icon }) => ({ id, name, icon, folderPath: [], isCompatible: !clashes(id) })),
    };
  }),
  get(`${TYPE}/configuration`, () => ({
    dataTypesCanBeChanged: 'True',
    disableTemplates: false,
    useSegments: false,
    reservedFieldNames: RESERVED,
  })),
];
