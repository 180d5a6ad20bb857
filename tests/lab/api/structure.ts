// Moving, copying and sorting.
import { randomUUID } from 'node:crypto';
import type { Reference } from '../site/ids.ts';
import type { Site, SiteNode } from '../site/site.ts';
import { permitted, requireVerb, type Asker } from './access.ts';
import { ORDERS } from './collections.ts';
import { nameUniquely, requirePlace } from './content/placing.ts';
import { touch, unpublish } from './content/states.ts';
import { isContent } from './fields.ts';
import { refuse } from './refusals.ts';
import { created, ID, KIND, NODE, route, write, type Route } from './route.ts';

export interface Destination {
  target?: Reference | null;
}

/** What comes out of the recycle bin is a draft, though its descendants are as they were. */
export function moveNode(asker: Asker, node: SiteNode, { target }: Destination): void {
  const { site } = asker.server;
  const parent = requirePlace(asker, node, target?.id);
  if (site.pathOf(parent).includes(node)) refuse('ParentInvalid');
  if (!node.isTrashed && node.parent === (parent?.id ?? null)) return;
  if (node.isTrashed && node.kind !== 'media') unpublish(node);
  site.move(node, parent?.id ?? null);
  touch(node);
}

function copy(site: Site, { history: _, ...original }: SiteNode, parent: string | null, deep: boolean): SiteNode {
  const children = deep ? site.nodes.filter((each) => each.parent === original.id) : [];
  const id = randomUUID();
  const variants = original.variants?.map((variant) => ({ ...variant, state: 'Draft' as const }));
  const node = site.add({ ...structuredClone(original), id, key: id, parent, state: 'Draft', variants });
  if (isContent(node.kind)) nameUniquely(site, node);
  else node.name += ' (copy)';
  for (const child of children) copy(site, child, id, deep);
  return node;
}

function childrenToSort(asker: Asker, kind: string, parentId: string | undefined): SiteNode[] {
  const parent = parentId ? (asker.server.site.find(kind, parentId) ?? refuse('NotFound:content')) : undefined;
  requireVerb(asker, 'Sort', kind, parent);
  return asker.server.site.siblingsOf({ kind, parent: parent?.id ?? null, isTrashed: false });
}

interface Sorting {
  parent?: Reference | null;
  sorting: { id: string; sortOrder: number }[];
}

export const structureRoutes: Route[] = [
  write<Destination>('PUT', `${NODE}/move`, (request) => moveNode(request, permitted(request, 'Move'), request.body)),
  route<Destination & { includeDescendants?: boolean }>('POST', `${NODE}/copy`, (request) => {
    const node = permitted(request, 'Duplicate');
    const parent = requirePlace(request, node, request.body.target?.id);
    return created(
      node.kind,
      copy(request.server.site, node, parent?.id ?? null, request.body.includeDescendants ?? false).id,
    );
  }),
  write<Sorting>('PUT', `${KIND}/sort`, (request) => {
    const { parent, sorting } = request.body;
    const children = childrenToSort(request, request.params.kind, parent?.id);
    const ordered = children.filter((node) => !sorting.some(({ id }) => id === node.id));
    for (const { id, sortOrder } of sorting.toSorted((a, b) => a.sortOrder - b.sortOrder)) {
      const child = children.find((node) => node.id === id);
      if (!child || sortOrder < 0 || sortOrder >= children.length) refuse('SortingInvalid');
      ordered.splice(sortOrder, 0, child);
    }
    request.server.site.arrange(ordered);
  }),
  write<{ field: string; direction: string }>('PUT', `${KIND}/(root|${ID})/sort-children`, (request) => {
    const { server, params, body } = request;
    const ordered = childrenToSort(request, params.kind, params.id).sort(ORDERS[body.field.toLowerCase()]);
    server.site.arrange(body.direction === 'Descending' ? ordered.reverse() : ordered);
  }),
];
