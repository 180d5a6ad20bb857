// Creating, saving and validating documents, blueprints, elements, media and members. The last write wins.
import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { Reference } from '../../site/ids.ts';
import type { PropertyValue, SiteNode } from '../../site/site.ts';
import { hasLanguage, permitted, type Asker } from '../access.ts';
import { assignFields, contentTypeOf, propertiesOf, typeIdIn } from '../fields.ts';
import { refuse } from '../refusals.ts';
import { created, DONE, ID, route, write, type ApiRequest, type Route, type ServerState } from '../route.ts';
import { describeFile } from '../uploads.ts';
import { rulesOf } from './editors.ts';
import { nameUniquely, requirePlace } from './placing.ts';
import { touch, type Culture } from './states.ts';
import { validate } from './validation.ts';
import { storeValues } from './values.ts';

const CONTENT = '(?<kind>document|document-blueprint|element|media|member)';

export interface ContentBody {
  id?: string | null;
  parent?: Reference | null;
  documentType?: Reference;
  variants: { culture?: Culture; name: string }[];
  values: PropertyValue[];
  cultures?: string[] | null;
}

const culturesIn = ({ variants }: ContentBody): Culture[] => [
  ...new Set(variants.map(({ culture }) => culture ?? null)),
];

/** The variants and values must fit the type, even in a draft. */
function requireFit({ site, settings }: ServerState, typeId: string | undefined, body: ContentBody): void {
  const type = contentTypeOf(site, typeId) ?? refuse('ContentTypeNotFound');
  const cultures = culturesIn(body);
  if (cultures.length === 0 || cultures.some((culture) => Boolean(culture) !== type.variesByCulture)) {
    refuse('ContentTypeCultureVarianceMismatch');
  }
  const properties = propertiesOf(site, typeId);
  for (const { alias, culture, segment } of body.values) {
    const property = properties.find((each) => each.alias === alias) ?? refuse('PropertyTypeNotFound');
    if (Boolean(culture) !== property.variesByCulture) refuse('PropertyTypeCultureVarianceMismatch');
    if (segment && !property.variesBySegment) refuse('PropertyTypeSegmentVarianceMismatch');
  }
  if ([...body.variants, ...body.values].some(({ culture }) => culture && !settings.languages.includes(culture))) {
    refuse('InvalidCulture');
  }
  if (body.variants.some(({ name }) => name.length > 255)) refuse('InvalidName');
}

function requireValid(server: ServerState, typeId: string | undefined, body: ContentBody): void {
  const invalid = validate(server, typeId, body.values, body.cultures?.length ? body.cultures : culturesIn(body));
  if (invalid.length === 0) return;
  refuse('PropertyValidationError', {
    errors: Object.fromEntries(invalid.map(({ path, message }) => [path, [message]])),
  });
}

/** Media and members have no drafts, so they must be valid to be saved. */
function requireSavable(server: ServerState, { kind, type }: Pick<SiteNode, 'kind' | 'type'>, body: ContentBody): void {
  requireFit(server, type, body);
  if (kind === 'media' || kind === 'member') requireValid(server, type, body);
}

/**
 * A property that the request leaves out altogether is emptied; a culture that it leaves out is kept. What the user may
 * not write is kept too, in silence: a read-only property, another language, and with it the invariant values.
 */
function mergeValues({ server, user }: Asker, node: SiteNode, sent: PropertyValue[]): PropertyValue[] {
  const readOnly = propertiesOf(server.site, node.type).filter((property) => rulesOf(property).isReadOnly);
  const ownsInvariant = !node.variants || server.configuration.allowEditInvariantFromNonDefault;
  const mayWrite = ({ alias, culture }: PropertyValue): boolean =>
    !readOnly.some((property) => property.alias === alias) &&
    ((!culture && ownsInvariant) || hasLanguage(user, culture ?? server.settings.languages[0]));
  const isReplaced = (old: PropertyValue): boolean => {
    const same = sent.filter(({ alias }) => alias === old.alias);
    return (
      same.length === 0 ||
      same.some(({ culture = null, segment = null }) => culture === old.culture && segment === old.segment)
    );
  };
  const kept = node.values.filter((old) => !mayWrite(old) || !isReplaced(old));
  return [...kept, ...storeValues(server, node.type, sent.filter(mayWrite))];
}

function rename({ settings }: ServerState, node: SiteNode, body: ContentBody): void {
  for (const { culture, name } of body.variants) {
    const variant = node.variants?.find((each) => each.culture === culture);
    if (!culture) node.name = name;
    else if (variant) variant.name = name;
    else (node.variants ??= []).push({ culture, segment: null, name, state: 'Draft' });
  }
  const rank = (culture: Culture): number => settings.languages.indexOf(culture ?? '');
  node.variants?.sort((a, b) => rank(a.culture) - rank(b.culture));
}

/** Every culture that is sent gets a new date. Content that does not vary gets one only if it changed. */
function save(asker: Asker, node: SiteNode, body: ContentBody): void {
  const { server } = asker;
  const before = structuredClone([node.name, node.values, node.fields]);
  rename(server, node, body);
  if (node.kind !== 'member') nameUniquely(server.site, node);
  node.values = mergeValues(asker, node, body.values);
  if (node.kind === 'media') describeFile(server.site, node);
  assignFields(server.site, node, body);
  if (node.variants || !isDeepStrictEqual(before, [node.name, node.values, node.fields])) touch(node, culturesIn(body));
}

function requireCreatable(request: ApiRequest<ContentBody>): Pick<SiteNode, 'kind' | 'type' | 'parent'> {
  const item = { kind: request.params.kind, type: typeIdIn(request.body) };
  requireSavable(request.server, item, request.body);
  return { ...item, parent: requirePlace(request, item, request.body.parent?.id)?.id ?? null };
}

export function createContent(request: ApiRequest<ContentBody>): SiteNode {
  const { site } = request.server;
  const place = requireCreatable(request);
  const id = request.body.id ?? randomUUID();
  if (site.nodes.some((node) => node.id === id)) refuse('Unknown');
  const node = site.add({ ...place, id, key: id, name: '', state: 'Draft' });
  save(request, node, request.body);
  return node;
}

export function updateContent(request: ApiRequest<ContentBody>): SiteNode {
  const node = permitted(request, 'Update');
  requireSavable(request.server, node, request.body);
  save(request, node, request.body);
  return node;
}

export const editingRoutes: Route[] = [
  route<ContentBody>('POST', CONTENT, (request) => created(request.params.kind, createContent(request).id)),
  write<ContentBody>('PUT', `${CONTENT}/${ID}`, updateContent),
  write<ContentBody>('POST', `${CONTENT}/validate`, (request) =>
    requireValid(request.server, requireCreatable(request).type, request.body),
  ),
  route<ContentBody>('PUT', `${CONTENT}/${ID}/validate`, (request) => {
    if (request.params.kind === 'document' && request.apiVersion !== '1.1') return { status: 400 };
    const { type } = permitted(request, 'Update');
    requireFit(request.server, type, request.body);
    requireValid(request.server, type, request.body);
    return DONE;
  }),
];
