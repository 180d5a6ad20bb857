// The trees in the sidebar, as they are drawn.
import type { TreePath } from '../../browser/page-api.ts';
import { descendants, queryAll } from '../../browser/umbraco/dom.ts';
import { current, type Subscribable } from '../../browser/umbraco/types.ts';
import type { Entity, Query } from '../bridge.ts';
import { nativeControl } from './controls.ts';

interface Row extends Element {
  api?: { getTreeItem?(): Entity | undefined; showChildren(): void; isOpen: Subscribable<boolean> };
}

const isItem = (element: Element): boolean => element.localName === 'umb-tree-item';

function treeIn(root: Element, alias: string): Element | undefined {
  const sidebars = queryAll(root, 'umb-section-sidebar');
  const trees = sidebars.flatMap((sidebar) => queryAll<Element & { alias?: string }>(sidebar, 'umb-tree'));
  return trees.find((tree) => tree.alias === alias);
}

function rowIn(tree: Element | undefined, { entityType, unique = null }: Entity): Row | undefined {
  return (tree ? descendants(tree) : []).find((element: Row) => {
    const item = element.api?.getTreeItem?.();
    return item?.entityType === entityType && item.unique === unique;
  });
}

export function findInTree(root: Element, { tree, entity, part }: Exclude<Query, { alias: string }>): Element[] {
  const row = rowIn(treeIn(root, tree), entity);
  const own = row ? descendants(row, isItem) : [];
  const holder = own.find((each) => each.matches(part === 'row' ? 'uui-menu-item' : 'umb-entity-actions-dropdown'));
  const control = holder && nativeControl(holder);
  return control ? [control] : [];
}

export function expand(root: Element, { treeAlias, items }: TreePath): boolean {
  const tree = treeIn(root, treeAlias);
  const rows = items.map((item) => rowIn(tree, item));
  // A closed row keeps the children that it has loaded.
  const closed = rows.slice(0, -1).filter((row) => row?.api && !current(row.api.isOpen));
  for (const row of closed) row?.api?.showChildren();
  if (rows.at(-1)) return closed.length === 0;

  // A tree may hide its root.
  const parent = rows.findLast(Boolean) ?? tree;
  const pagers = (parent ? descendants(parent, isItem) : []).filter((element) =>
    element.matches('umb-tree-load-more-button, umb-tree-load-prev-button'),
  ) as (Element & { loading?: boolean })[];
  if (pagers[0] && !pagers.some(({ loading }) => loading)) (nativeControl(pagers[0]) as HTMLElement)?.click();
  return false;
}
