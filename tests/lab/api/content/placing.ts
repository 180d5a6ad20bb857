// Where an item may go, and what it is called there.
import type { Site, SiteNode } from '../../site/site.ts';
import { requireVerb, type Asker } from '../access.ts';
import { contentTypeOf, typeIdIn } from '../fields.ts';
import { uniqueName } from '../names.ts';
import { refuse } from '../refusals.ts';

type Placed = Pick<SiteNode, 'kind' | 'type'>;

/** The ids of the types that a type allows below it, in its order. */
export function allowedBelow(site: Site, typeId: string | undefined): string[] {
  const { allowedDocumentTypes = [], allowedMediaTypes = [] } = contentTypeOf(site, typeId) ?? {};
  return [...allowedDocumentTypes, ...allowedMediaTypes].flatMap((each) => typeIdIn(each) ?? []);
}

function isAllowed(site: Site, { kind, type }: Placed, parent: SiteNode | undefined): boolean {
  if (kind !== 'document' && kind !== 'media') return true;
  return parent
    ? allowedBelow(site, parent.type).includes(type ?? '')
    : Boolean(contentTypeOf(site, type)?.allowedAsRoot);
}

/** The parent, or `undefined` for the root, if the user may put such an item there. */
export function requirePlace(asker: Asker, item: Placed, parentId: string | undefined): SiteNode | undefined {
  const { site } = asker.server;
  const parent = parentId ? (site.find(item.kind, parentId) ?? refuse('ParentNotFound')) : undefined;
  requireVerb(asker, 'Create', item.kind, parent);
  if (parent?.isTrashed) refuse('InTrash');
  if (!isAllowed(site, item, parent)) refuse('NotAllowed');
  return parent;
}

/** A name that a sibling has, in the same culture, gets a number. */
export function nameUniquely(site: Site, node: SiteNode): void {
  const others = site.siblingsOf(node).filter((each) => each !== node);
  for (const variant of node.variants ?? []) {
    const rivals = others.flatMap(({ variants = [] }) => variants.filter(({ culture }) => culture === variant.culture));
    variant.name = uniqueName(
      variant.name,
      rivals.map(({ name }) => name),
    );
  }
  node.name =
    node.variants?.[0].name ??
    uniqueName(
      node.name,
      others.map(({ name }) => name),
    );
}
