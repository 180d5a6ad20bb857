import type { UmbDefaultTreeContext, UmbTreePickerModalData } from '@umbraco-cms/backoffice/tree';
import type { Call } from '../calls/call.ts';
import { asResult, nextCall, refusal } from '../calls/result.ts';
import { rowByName } from '../search/by-name.ts';
import { contextAt, queryAll } from './dom.ts';
import type { Modal } from './modals.ts';
import { pickerItems } from './picker-items.ts';
import { nameOf, Tree, type Row } from './trees.ts';
import { isKey } from './workspaces.ts';

export interface Picking {
  item: { unique?: string | null; name: string };
  /** Does what a click on the item does. */
  toggle(this: void): void;
  isSelected(this: void): boolean;
}

/** Finds an item in a picker, by unique, name or path. Null is the root. One in a tree need not be on screen. */
export async function pickItem(
  call: Call,
  modal: Modal & { element: Element },
  wanted: string | null,
  deselect: boolean,
): Promise<Picking> {
  const shown = pickerItems(call.backoffice, modal.element);
  const [treeElement] = queryAll<Element & { alias?: string }>(modal.element, 'umb-tree');
  // A name on screen may have a twin that is not. Some trees, though, give rows to their own picker alone.
  if (treeElement?.alias && !shown.some(({ unique }) => unique === wanted)) {
    try {
      return await pickInTree(call, modal, treeElement, treeElement.alias, wanted, deselect);
    } catch (error) {
      const isShown = shown.some(({ name }) => name.toLowerCase() === wanted?.trim().toLowerCase());
      if (!isShown || !['not-found', 'failed'].includes(String(asResult(error).code))) throw error;
    }
  }

  const choices = shown.map(({ unique, name }, index) => ({
    id: unique === undefined ? `item ${index + 1}` : String(unique),
    label: name,
  }));
  const { set, unique, name } = shown[call.ask('choose', { what: 'item', wanted: String(wanted), choices })];
  return {
    item: { unique, name },
    toggle: () => set(!deselect),
    isSelected: () =>
      pickerItems(call.backoffice, modal.element).some(
        (each) => each.selected && each.name === name && each.unique === unique,
      ),
  };
}

/** The row of a picker's tree that a unique, a name or a path stands for. */
export async function rowToPick(call: Call, tree: Tree, wanted: string | null, under?: string | null): Promise<Row> {
  const named = wanted === null || isKey(wanted) ? undefined : await rowByName(call, tree, wanted, { under });
  // A picker's filters read more of a row than a search gives.
  const row = await tree.findByUnique(named ? named.unique : wanted, named?.entityType);
  if (row) return row;
  call.checkServer();
  const next = nextCall('umbraco_get_tree_items', { treeAlias: tree.entry.alias });
  throw refusal('not-found', `The picker has no item \`${wanted}\`.`, next);
}

async function pickInTree(
  call: Call,
  modal: Modal,
  element: Element,
  alias: string,
  wanted: string | null,
  deselect: boolean,
): Promise<Picking> {
  const { backoffice } = call;
  const data = (modal.context.data ?? {}) as UmbTreePickerModalData<never> &
    Record<'filter' | 'pickableFilter', ((row: Row) => boolean) | undefined>;
  const tree = new Tree(call, call.ask('tree', { alias }));
  const start = data.startNode?.unique;
  const row = await rowToPick(call, tree, wanted, start);
  const item = { unique: row.unique, name: nameOf(backoffice, row) };

  const isListed =
    row.unique === null
      ? !data.hideTreeRoot && !start
      : (data.filter?.(row) ?? true) && (row.isFolder || !data.foldersOnly);
  const isInReach = !start || (await tree.ancestors(row)).some(({ unique }) => unique === start);
  if (!deselect && (!isListed || !isInReach || row.noAccess || data.pickableFilter?.(row) === false)) {
    throw refusal('disabled', `This picker does not let \`${item.name}\` be picked.`, nextCall('umbraco_list_modals'));
  }
  // Asked for any higher up, the context would be that of the tree which the action was run in.
  const drawn = element.firstElementChild;
  const context = drawn && contextAt<UmbDefaultTreeContext<never, never>>(drawn, 'UmbTreeContext');
  if (!context) throw refusal('failed', 'The picker has not drawn its tree.');
  return {
    item,
    toggle: () => context.selection[deselect ? 'deselect' : 'select'](row.unique),
    isSelected: () => context.selection.isSelected(row.unique),
  };
}
