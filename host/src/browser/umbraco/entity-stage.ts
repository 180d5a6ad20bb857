// Puts an entity on a stage with the contexts that its "..." menu would have, whether or not it is on screen.
import { UmbEntityContext } from '@umbraco-cms/backoffice/entity';
import { createExtensionApi, type UmbApi } from '@umbraco-cms/backoffice/extension-api';
import { UmbDefaultTreeContext } from '@umbraco-cms/backoffice/tree';
import type { Call } from '../calls/call.ts';
import { nextCall, refusal } from '../calls/result.ts';
import { ANYWHERE, uniqueByName } from '../search/by-name.ts';
import { descendants } from './dom.ts';
import { OWN_PREFIX } from './dump.ts';
import { manifestOf, registered, watchPermitted } from './extensions.ts';
import { Stage } from './stage.ts';
import { learnTreeRoots, nameOf, Tree, type Row } from './trees.ts';
import type { Entity } from './types.ts';
import { nameInWorkspace, type Workspace } from './workspaces.ts';

export interface StagedEntity {
  entity: Entity;
  name?: string;
  section?: string;
  /** Where its actions are evaluated and run. */
  host: Stage;
  /** Set when it is in a tree. `href` is where its tree item links to. */
  inTree?: { tree: Tree; row: Row; href?: string };
  /** Keeps the stage beyond the end of the call, until the function that this gives is called. */
  keep(): () => void;
}

const TREE_ITEM_MS = 10_000;

interface TreeItemElement extends Element {
  api?: { getTreeItem(): unknown; getPath(): string };
}

/** The entity's `unique` may be a name or a path. */
export async function stageEntity(call: Call, { entityType, unique }: Entity): Promise<StagedEntity> {
  const { backoffice } = call;
  await learnTreeRoots(call, entityType);
  const home = call.ask('home', { entityType, sections: backoffice.sectionAliases });
  const wanted = { entityType, unique: unique && (await uniqueByName(call, entityType, unique, ANYWHERE)) };
  const found = await findInTrees(
    call,
    home.trees.map((entry) => new Tree(call, entry)),
    wanted,
  );
  if (!found && (home.isOnlyInTrees || (wanted.unique === null && !home.hasRootMenu))) throw notFound(call, wanted);

  const section = found?.tree.entry.section ?? home.section;
  const stage = Stage.open(backoffice, section === undefined ? undefined : manifestOf(backoffice, section));
  let isKept = false;
  call.defer(() => isKept || stage.dismantle());
  const keep = (): (() => void) => {
    isKept = true;
    return () => stage.dismantle();
  };

  const entity = { entityType: wanted.entityType, unique: found ? found.row.unique : wanted.unique };
  if (found) {
    const item = await mountTreeItem(call, stage, found.tree, found.row);
    const inTree = { ...found, href: item.api?.getPath() };
    return { entity, name: nameOf(backoffice, found.row), section, host: withEntity(item, entity), inTree, keep };
  }
  const workspace = entity.unique === null ? undefined : await mountWorkspace(call, stage, entity, home.workspace);
  return { entity, name: workspace && nameInWorkspace(workspace), section, host: withEntity(stage, entity), keep };
}

function notFound(call: Call, { entityType, unique }: Entity): Error {
  call.checkServer();
  const error =
    unique === null
      ? `\`${entityType}\` is no root that this user has, so it needs a \`unique\`.`
      : `There is no \`${entityType}\` with the unique \`${unique}\` that this user can see.`;
  return refusal('not-found', error, nextCall('umbraco_search_entities', { query: '…', entityType }));
}

/** Asks all trees at once, and takes the likeliest that has it. A recycle bin is asked only if no tree has. */
async function findInTrees(call: Call, trees: Tree[], entity: Entity): Promise<{ tree: Tree; row: Row } | undefined> {
  const find = (tree: Tree): Promise<Row | undefined> => tree.find(entity).catch(() => undefined);
  const searches = trees.map((tree) => ({ tree, search: tree.entry.isRecycleBin ? undefined : find(tree) }));
  for (const { tree, search } of searches) {
    const row = await call.wait(search ?? find(tree));
    if (row) return { tree, row };
  }
  return undefined;
}

/** In 17.1 the "..." button provides the entity context, not the row. */
export function withEntity(parent: Element, { entityType, unique }: Entity): Stage {
  const host = Stage.under(parent);
  const context = new UmbEntityContext(host);
  context.setEntityType(entityType);
  context.setUnique(unique);
  return host;
}

/** Mounts Umbraco's own tree item, which provides whatever contexts its package gives it. The tree is never loaded. */
export async function mountTreeItem(call: Call, stage: Stage, tree: Tree, row: Row): Promise<TreeItemElement> {
  const manifest = manifestOf(call.backoffice, tree.entry.alias);
  const api = await call.wait(createExtensionApi(stage, manifest as never, [], UmbDefaultTreeContext as never));
  Object.assign(api ?? {}, { manifest });

  // Given an entity type, it finds the alias through a subscription that Umbraco never ends.
  const { alias } = registered(call.backoffice, 'treeItem', row.entityType).at(0) ?? {};
  const slot = Object.assign(document.createElement('umb-tree-item'), {
    ...(alias ? { alias } : { entityType: row.entityType }),
    props: { item: row, hideActions: true },
  });
  stage.append(slot);
  const item = (): TreeItemElement | undefined =>
    descendants(slot, () => true).find((child: TreeItemElement) => child.api?.getTreeItem());
  // A tree item's own conditions may keep it from ever appearing.
  return (await call.until(item, TREE_ITEM_MS)) ?? slot;
}

/** Loads the entity into its workspace's context, without drawing the workspace. */
async function mountWorkspace(
  call: Call,
  stage: Stage,
  entity: Entity,
  alias: string | undefined,
): Promise<Workspace | undefined> {
  const { backoffice } = call;
  const manifest = alias === undefined ? undefined : manifestOf(backoffice, alias);
  if (!manifest?.api) return undefined;

  const { title } = document;
  call.defer(() => (document.title = title));
  const workspace = await call.wait(createExtensionApi<Workspace & UmbApi>(stage, manifest as never, [{ manifest }]));
  if (!workspace?.load || !workspace.getData) return workspace;
  Object.assign(workspace, { manifest });
  await call.wait(workspace.load(entity.unique));
  if (!workspace.getData()) throw notFound(call, entity);

  const filter = ({ alias }: { alias: string }): boolean => !alias.startsWith(OWN_PREFIX);
  watchPermitted(backoffice, workspace, { type: 'workspaceContext', filter, apiArguments: () => [workspace] });
  return workspace;
}
