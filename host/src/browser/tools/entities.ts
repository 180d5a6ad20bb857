import { createExtensionApi, type UmbApi } from '@umbraco-cms/backoffice/extension-api';
import { createExtensionApiByAlias } from '@umbraco-cms/backoffice/extension-registry';
import type { Call } from '../calls/call.ts';
import { nextCall, refusal, type Result } from '../calls/result.ts';
import type { StableInputs } from '../generated/engine.ts';
import { ANYWHERE, uniqueByName } from '../search/by-name.ts';
import { catchUp } from '../search/catch-up.ts';
import { pathsInWords } from '../search/paths.ts';
import { stageEntity } from '../umbraco/entity-stage.ts';
import { watchPermitted } from '../umbraco/extensions.ts';
import { navigate } from '../umbraco/navigation.ts';
import { Stage } from '../umbraco/stage.ts';
import { learnTreeRoots, nameOf, Tree, type Page, type Row } from '../umbraco/trees.ts';
import type { Manifest } from '../umbraco/types.ts';
import { withWorkspace } from './workspace.ts';
import type { Effects } from './effects.ts';
import { sectionCalled } from './landmarks.ts';

const MOST_ITEMS = 100;

function describeRow(call: Call, row: Row): Result {
  const flags = (['hasChildren', 'isFolder', 'isTrashed', 'noAccess'] as const).filter((flag) => row[flag]);
  return {
    entityType: row.entityType,
    unique: row.unique,
    name: nameOf(call.backoffice, row),
    ...Object.fromEntries(flags.map((flag) => [flag, true])),
  };
}

interface Search extends UmbApi {
  search(request: { query: string; paging: object }): Promise<{ data?: Page }>;
}

/** As Umbraco's search dialog does it: through the global search's own api, else its provider. */
async function search(stage: Stage, manifest: Manifest, query: string, take: number): Promise<Page | undefined> {
  const api = await (manifest.api
    ? createExtensionApi<Search>(stage, manifest as never).then((api) => Object.assign(api as Search, { manifest }))
    : createExtensionApiByAlias<Search>(stage, String(manifest.meta?.searchProviderAlias)));
  // The server fails on a `take` of 0.
  return (await api.search({ query, paging: { skip: 0, take: Math.max(take, 1) } })).data;
}

export const entityTools = {
  async umbraco_get_tree_items(input, call) {
    const { treeAlias, skip = 0 } = input;
    const take = Math.min(input.take ?? 50, MOST_ITEMS);
    const tree = new Tree(call, call.ask('tree', { alias: treeAlias, sections: call.backoffice.sectionAliases }));
    const { entityType = '', unique: wanted } = input.parent ?? {};
    const parent = wanted ? { entityType, unique: await uniqueByName(call, entityType, wanted, ANYWHERE) } : undefined;
    const { section } = tree.entry;
    const [root, page] = await Promise.all([tree.root(), tree.children(parent, skip, take)]).catch((error: unknown) => {
      call.checkServer();
      throw error;
    });
    await call.permit({ section, entityType: parent?.entityType ?? page.items.at(0)?.entityType ?? root.entityType });
    if (parent && page.total === 0 && !(await tree.find(parent))) {
      const error = `\`${treeAlias}\` has no \`${parent.entityType}\` with the unique \`${parent.unique}\`.`;
      throw refusal('not-found', error, nextCall('umbraco_get_tree_items', { treeAlias }));
    }

    return {
      root: { entityType: root.entityType, unique: root.unique, name: nameOf(call.backoffice, root) },
      items: page.items
        .filter(({ entityType }) => call.effectOf({ section, entityType }) !== 'deny')
        .map((row) => describeRow(call, row)),
      total: page.total,
      ...(page.next !== undefined && { next: nextCall('umbraco_get_tree_items', { ...input, skip: page.next }) }),
    };
  },

  async umbraco_search_entities({ query, entityType, take = 10 }, call) {
    const { backoffice } = call;
    const scope = { entityType, sections: backoffice.sectionAliases };
    if (entityType) call.ask('home', scope);
    await call.permit({ entityType });
    const aliases = call.ask('searchesFor', scope);
    const stage = Stage.open(backoffice);
    call.defer(() => stage.dismantle());
    const searches = watchPermitted(backoffice, stage, {
      type: 'globalSearch',
      filter: ({ alias }) => aliases.includes(alias),
    });
    await call.settle();

    const limit = Math.min(take, MOST_ITEMS);
    call.concernsPackage = searches().some(({ manifest }) => !manifest.alias.startsWith('Umb.'));
    const pages = await call.wait(Promise.all(searches().map(({ manifest }) => search(stage, manifest, query, limit))));
    call.checkServer();
    if (entityType && pages.length === 0) {
      throw refusal(
        'not-found',
        `This user has no search for \`${entityType}\`.`,
        nextCall('umbraco_find_landmark', { query: entityType }),
      );
    }
    const indexed = pages
      .flatMap((page) => page?.items ?? [])
      .filter((row) => (entityType ?? row.entityType) === row.entityType);
    const found = await catchUp(call, query, indexed, entityType);
    for (const type of new Set(found.map((row) => row.entityType))) await learnTreeRoots(call, type);
    const rows = found.filter((row) => call.effectOf({ entityType: row.entityType }) !== 'deny');
    const unfetched = pages
      .filter((page) => page?.items.some((row) => rows.some(({ unique }) => unique === row.unique)))
      .reduce((sum, page) => sum + (page ? page.total - page.items.length : 0), 0);
    const total = rows.length + unfetched;
    const paths = await pathsInWords(call, rows.slice(0, limit));
    return {
      items: paths.map((path, index) => ({ ...describeRow(call, rows[index]), ...(path && { path }) })),
      total,
      ...(total > limit && { truncated: true }),
    };
  },

  async umbraco_navigate({ path }, call) {
    return withWorkspace(call, await navigate(call, path));
  },

  async umbraco_open_entity({ entityType, unique, section: wanted }, call) {
    return withWorkspace(call, await openEntity(call, entityType, unique ?? null, wanted));
  },
} satisfies Effects<StableInputs>;

/** Opens an entity's workspace: in its home section, unless another is named. */
export async function openEntity(
  call: Call,
  entityType: string,
  named: string | null,
  wanted?: string,
): Promise<Result> {
  const { backoffice } = call;
  await learnTreeRoots(call, entityType);
  const home = call.ask('home', { entityType, sections: backoffice.sectionAliases });
  const unique = named && (await uniqueByName(call, entityType, named, ANYWHERE));
  if (home.mayHaveOwnPath && wanted === undefined) {
    const { inTree } = await stageEntity(call, { entityType, unique });
    if (inTree?.href && inTree.tree.entry.section) return navigate(call, inTree.href);
  }
  // A workspace opens in any section.
  const section =
    wanted === undefined
      ? (home.section ?? backoffice.location.section ?? backoffice.sectionAliases[0])
      : sectionCalled(call, wanted).alias;
  return navigate(call, call.ask('entityHref', { entityType, unique: unique ?? undefined, section }));
}
