// The state and dates of each variant of an item.
import { isDeepStrictEqual } from 'node:util';
import { now, versionOf, type Content } from '../../site/history.ts';
import type { SiteNode, Variant } from '../../site/site.ts';
import type { ServerState } from '../route.ts';

/** `null` stands for content that does not vary. */
export type Culture = string | null;

const NO_ID = '00000000-0000-0000-0000-000000000000';

export const variantsOf = ({ variants, name, state }: SiteNode): Variant[] =>
  variants ?? [{ culture: null, segment: null, name, state }];

export const culturesOf = (node: SiteNode): Culture[] => variantsOf(node).map(({ culture }) => culture);

export const liveCultures = (node: SiteNode): Culture[] =>
  node.isTrashed ? [] : variantsOf(node).flatMap(({ culture, state }) => (state === 'Published' ? [culture] : []));

export const updateDateOf = ({ history }: SiteNode): string =>
  Object.values(history.updated).sort().at(-1) ?? history.created;

export function touch(node: SiteNode, cultures = culturesOf(node), date = now()): void {
  for (const culture of cultures) node.history.updated[culture ?? ''] = date;
}

function setState(node: SiteNode, cultures: Culture[], state: Variant['state']): void {
  if (!node.variants) node.state = state;
  for (const variant of node.variants ?? []) if (cultures.includes(variant.culture)) variant.state = state;
}

export function publish(node: SiteNode, cultures: Culture[]): void {
  const version = versionOf(node, now());
  node.history.versions.push(version);
  for (const culture of cultures) node.history.published[culture ?? ''] = version;
  setState(node, cultures, 'Published');
  touch(node, cultures, version.date);
}

export function unpublish(node: SiteNode, cultures = culturesOf(node)): void {
  for (const culture of cultures) delete node.history.published[culture ?? ''];
  setState(node, cultures, 'Draft');
  touch(node, cultures);
}

/** What belongs to a culture. Invariant values belong to the default language. */
export function partOf(server: ServerState, content: Content, culture: Culture): Pick<Content, 'name' | 'values'> {
  return {
    name: content.variants?.find((variant) => variant.culture === culture)?.name ?? content.name,
    values: content.values.filter((value) => !culture || (value.culture ?? server.settings.languages[0]) === culture),
  };
}

function stateOf(server: ServerState, node: SiteNode, { culture, state }: Variant): string {
  if (node.isTrashed) return 'Trashed';
  const live = state === 'Published' && node.history.published[culture ?? ''];
  const comparable = (content: Content): unknown => {
    const { name, values } = partOf(server, content, culture);
    return [
      name,
      new Map(values.map(({ alias, culture, segment, value }) => [`${alias}:${culture}:${segment}`, value])),
    ];
  };
  return live && !isDeepStrictEqual(comparable(live), comparable(node)) ? 'PublishedPendingChanges' : state;
}

/** Details and collection rows have dates, and a variant for each segment that has a value. Trees and items have flags. */
export function presentVariants(server: ServerState, node: SiteNode, { withDates = false } = {}): object[] {
  const { created, updated, published, schedules } = node.history;
  const isPublishable = node.kind !== 'media' && node.kind !== 'member';
  return variantsOf(node).flatMap((variant): object[] => {
    const { culture, name } = variant;
    const state = stateOf(server, node, variant);
    const schedule = schedules[culture ?? ''];
    if (!withDates) {
      const flags = [
        ...(state === 'PublishedPendingChanges' ? [{ alias: 'Umb.PendingChanges' }] : []),
        ...(schedule?.publishTime ? [{ alias: 'Umb.ScheduledForPublish' }] : []),
      ];
      return [{ name, culture, ...(isPublishable && { id: NO_ID, flags, state }) }];
    }
    const segments = new Set([
      null,
      ...node.values.filter((each) => each.culture === culture).map((each) => each.segment),
    ]);
    return [...segments].map((segment) => ({
      name,
      culture,
      segment,
      createDate: created,
      updateDate: updated[culture ?? ''] ?? created,
      ...(isPublishable && {
        id: NO_ID,
        flags: [],
        state,
        publishDate: published[culture ?? '']?.date ?? null,
        scheduledPublishDate: schedule?.publishTime ?? null,
        scheduledUnpublishDate: schedule?.unpublishTime ?? null,
      }),
    }));
  });
}
