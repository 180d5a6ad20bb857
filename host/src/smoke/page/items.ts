// Trees and menus, which are listed and drawn out of sight.
import type { Call } from '../../browser/calls/call.ts';
import { entityMenu } from '../../browser/umbraco/entity-menu.ts';
import { mountTreeItem, withEntity } from '../../browser/umbraco/entity-stage.ts';
import { manifestOf } from '../../browser/umbraco/extensions.ts';
import { toJson } from '../../browser/umbraco/dump.ts';
import { Stage } from '../../browser/umbraco/stage.ts';
import { Tree, type Row } from '../../browser/umbraco/trees.ts';
import type { SmokeBridge } from '../bridge.ts';
import type { Item, Outcome, Step } from '../generated/types.ts';
import { hrefsOf, rawKeysIn, rawKeysOfLabels } from './look.ts';
import { tellThrown } from './umbraco.ts';

/** Enough to come across a folder and an item. */
const ROWS_LISTED = 20;
/** Each row that is drawn costs time, and no more than this of a type are opened. */
const ROWS_OF_A_TYPE = 2;

/** A row that has no link after this long is none. */
const LINK_MS = 2000;

const treeCalled = (call: Call, alias: string): Tree =>
  new Tree(call, call.ask('tree', { alias, sections: call.backoffice.sectionAliases }));

function stageIn(call: Call, section: string): Stage {
  const stage = Stage.open(call.backoffice, manifestOf(call.backoffice, section));
  call.defer(() => stage.dismantle());
  return stage;
}

function itemOf(row: Row, href?: string): Item {
  return { entityType: row.entityType, unique: row.unique?.toString(), href, row: JSON.parse(toJson(row)) as object };
}

export async function list(
  call: Call,
  { tree: alias, section, parent }: Extract<Step, { step: 'list' }>,
): Promise<Outcome> {
  const tree = treeCalled(call, alias);
  const root = parent ? undefined : await tree.root();
  const { items } = await tree.children(parent?.row as Row | undefined, 0, ROWS_LISTED);
  const isAlike = (a: Row, b: Row): boolean => a.entityType === b.entityType && a.noAccess === b.noAccess;
  const isWorthIt = (row: Row, index: number): boolean => {
    const before = items.slice(0, index).filter((other) => isAlike(row, other));
    return before.length < ROWS_OF_A_TYPE || (row.hasChildren && !before.some(({ hasChildren }) => hasChildren));
  };
  const stage = stageIn(call, section);
  // Only a row's own context knows where it links to.
  const linked = async (row: Row): Promise<Item> => {
    const { api } = await mountTreeItem(call, stage, tree, row);
    await call.until(() => api?.getPath(), LINK_MS);
    return itemOf(row, hrefsOf([api?.getPath()]).at(0));
  };
  const [top, ...rows] = await Promise.all([root && linked(root), ...items.filter(isWorthIt).map(linked)]);
  // A row that is taken down while it is still starting throws.
  await call.settle();
  return { root: top, rows };
}

/** Draws Umbraco's own list of actions, as the "…" button does, and presses none. */
export async function openMenu(
  call: Call,
  { missedKeys }: SmokeBridge,
  { item, tree, section }: Extract<Step, { step: 'menu' }>,
): Promise<Outcome> {
  const entity = { entityType: item.entityType, unique: item.unique ?? null };
  const stage = stageIn(call, section);
  const host = withEntity(
    tree ? await mountTreeItem(call, stage, treeCalled(call, tree), item.row as Row) : stage,
    entity,
  );
  const drawn = host.appendChild(Object.assign(document.createElement('umb-entity-action-list'), entity));
  const menu = await entityMenu(call, { entity, host, keep: () => () => undefined });
  const actions = [...menu.entityAction, ...menu.entityCreateOptionAction];
  const hrefs = actions.map(async ({ manifest, api }) => {
    try {
      return await api?.getHref?.();
    } catch (thrown) {
      tellThrown('uncaught-error', thrown, manifest.alias);
      return undefined;
    }
  });
  const labelled = actions.map(({ manifest }) => ({ alias: manifest.alias, label: call.backoffice.labelOf(manifest) }));
  return {
    actions: actions.map(({ manifest }) => manifest.alias),
    links: hrefsOf(await Promise.all(hrefs)),
    rawKeys: [...rawKeysIn(drawn, missedKeys, () => true), ...rawKeysOfLabels(labelled, missedKeys)],
  };
}
