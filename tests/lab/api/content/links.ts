// The links of a Multi URL Picker. A link's `type` decides which of `url` and `unique` is kept; with none, neither is.
import { contentTypeOf } from '../fields.ts';
import type { ServerState } from '../route.ts';
import { liveCultures } from './states.ts';
import { pathOfPage } from './urls.ts';

type Link = Partial<Record<'name' | 'target' | 'queryString' | 'culture' | 'type' | 'unique' | 'url', string | null>>;

export const storeLinks = (links: unknown[]): Link[] =>
  (links as Link[]).map(({ name = null, target = null, queryString = null, culture = null, type, unique, url }) => ({
    name,
    target,
    queryString,
    culture,
    ...(type === 'external' && { url }),
    ...((type === 'document' || type === 'media') && { type, unique }),
  }));

/** A link to an item that is gone is left out. */
export const presentLinks = (links: unknown, { site }: ServerState): object[] =>
  (links as Link[]).flatMap((link): object[] => {
    if (!link.type) {
      return [
        {
          ...link,
          icon: 'icon-link',
          published: null,
          trashed: null,
          type: 'external',
          unique: null,
          url: link.url ?? '',
        },
      ];
    }
    const node = site.find(link.type, link.unique);
    if (!node) return [];
    const published = link.type === 'media' || liveCultures(node).length > 0;
    const icon = contentTypeOf(site, node.type)?.icon;
    return [{ ...link, icon, published, trashed: node.isTrashed, url: pathOfPage(site, node) }];
  });
