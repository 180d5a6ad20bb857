import type { UmbDefaultTreeContext, UmbTreePickerModalData } from '@umbraco-cms/backoffice/tree';
import type { Call } from '../calls/call.ts';
import { nextCall, refusal } from '../calls/result.ts';
import { contextAt, queryAll } from './dom.ts';
import type { Modal } from './modals.ts';
import { pickerItems } from './picker-items.ts';
import { nameOf, Tree, type Row } from './trees.ts';

type Wanted = { unique: string | null } | { name: string };

export interface Picking {
  item: { unique?: string | null; name: string };
  /** Does what a click on the item does. */
  toggle(this: void): void;
  isSelected(this: void): boolean;
}

/** Finds an item in a picker. One in a tree need not be on screen. */
export async function pickItem(
  call: Call,
  modal: Modal & { element: Element },
  wanted: Wanted,
  deselect: boolean,
): Promise<Picking> {
  const shown = pickerItems(call.backoffice, modal.element);
  const [treeElement] = queryAll<Element & { alias?: string }>(modal.element, 'umb-tree');
  const isMeant = (item: Picking['item']): boolean =>
    'name' in wanted ? item.name.toLowerCase() === wanted.name.trim().toLowerCase() : item.unique === wanted.unique;
  if (treeElement?.alias && !shown.some(isMeant))
    return pickInTree(call, modal, treeElement, treeElement.alias, wanted, deselect);

  const choices = shown.map(({ unique, name }, index) => ({
    id: unique === undefined ? `item ${index + 1}` : String(unique),
    label: name,
  }));
  const { set, unique, name } =
    shown[
      call.ask('choose', { what: 'item', wanted: 'name' in wanted ? wanted.name : String(wanted.unique), choices })
    ];
  return {
    item: { unique, name },
    toggle: () => set(!deselect),
    isSelected: () =>
      pickerItems(call.backoffice, modal.element).some(
        (each) => each.selected && each.name === name && each.unique === unique,
      ),
  };
}

async function pickInTree(
  call: Call,
  modal: Modal,
  element: Element,
  alias: string,
  wanted: Wanted,
  deselect: boolean,
): Promise<Picking> {
  const { backoffice } = call;
  const data = (modal.context.data ?? {}) as UmbTreePickerModalData<never> &
    Record<'filter' | 'pickableFilter', ((row: Row) => boolean) | undefined>;
  const tree = new Tree(call, call.ask('tree', { alias }));
  const isNamed = (row: Row): boolean =>
    'name' in wanted && nameOf(backoffice, row).toLowerCase() === wanted.name.trim().toLowerCase();
  const rows =
    'name' in wanted
      ? await tree.searchAll(isNamed)
      : [await tree.findByUnique(wanted.unique)].filter((row) => row !== undefined);
  if (rows.length === 0) {
    call.checkServer();
    throw refusal(
      'not-found',
      `The picker has no item \`${'name' in wanted ? wanted.name : wanted.unique}\`.`,
      nextCall('umbraco_get_tree_items', { treeAlias: alias }),
    );
  }
  const choices = rows.map((row) => ({ id: String(row.unique), label: nameOf(backoffice, row) }));
  const row = rows[call.ask('choose', { what: 'item', wanted: choices[0].label, choices })];
  const item = { unique: row.unique, name: nameOf(backoffice, row) };

  const start = data.startNode?.unique;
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
