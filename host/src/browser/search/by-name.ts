// What a name or a path stands for. This gathers the candidates, and the engine says which one is meant.
import { createExtensionApiByAlias } from '@umbraco-cms/backoffice/extension-registry';
import type { UmbApi } from '@umbraco-cms/backoffice/extension-api';
import { UmbNotificationContext } from '@umbraco-cms/backoffice/notification';
import type { Call } from '../calls/call.ts';
import type { Fit, Sources } from '../generated/engine.ts';
import { Stage } from '../umbraco/stage.ts';
import { learnTreeRoots, Tree, type Page, type Row } from '../umbraco/trees.ts';
import { isKey } from '../umbraco/workspaces.ts';
import { recentRows } from './catch-up.ts';
import { BIN, candidateOf, endOf, pathTo, walk, type Found, type Path } from './paths.ts';

export interface Reach {
  /** Whether an item in the recycle bin may be meant, if no other fits. */
  withTrashed?: boolean;
  /** The unique of a picker's start node. Only what is below it counts. */
  under?: string | null;
}

export const ANYWHERE: Reach = { withTrashed: true };

interface Lister extends UmbApi {
  search(request: object): Promise<{ data?: Page }>;
  requestCollection(request: object): Promise<{ data?: Page }>;
}

const MOST_LISTED = 500;
/** These trees are too large to read whole, and their searches find every row. */
const LARGE: Record<string, string | undefined> = { 'Umb.Tree.Document': 'document', 'Umb.Tree.Media': 'media' };

/**
 * The unique of the item that `wanted` stands for: a unique, an exact name in any culture, or a path such as
 * `Home/About/Team`. It refuses with `not-found` or `ambiguous`. A unique is given back unchecked.
 */
export async function uniqueByName(call: Call, entityType: string, wanted: string, reach: Reach = {}): Promise<string> {
  if (isKey(wanted)) return wanted;
  const meanings = (call.invocation.meanings ??= new Map<string, string>());
  const key = JSON.stringify([entityType, wanted, reach]);
  const known = meanings.get(key);
  if (known !== undefined) return known;

  await learnTreeRoots(call, entityType);
  const sources = call.ask('sources', { entityType, wanted });
  if (sources.isUnique) return wanted;
  const search = { tool: 'umbraco_search_entities', entityType };
  // A refusal names items, so a look-up is a search. What may be no name at all is for the tool to judge.
  if (!sources.isKeyed && call.effectOf(search) === 'deny') return wanted;
  await call.permit({ ...search, granted: ['ask'] });
  const unique = (await new LookUp(call, wanted, sources, reach, entityType).choose())?.unique ?? wanted;
  meanings.set(key, unique);
  return unique;
}

/** The same for any row of a picker's tree, or its root. Nothing, if `wanted` is best taken for a unique. */
export async function rowByName(call: Call, tree: Tree, wanted: string, reach: Reach): Promise<Row | undefined> {
  const entityType = LARGE[tree.entry.alias];
  const searches = entityType ? call.ask('sources', { entityType, wanted }).searches : [];
  const sources = { trees: [tree.entry], searches, isKeyed: Boolean(entityType), isUnique: false };
  return new LookUp(call, wanted, sources, reach, entityType).choose([[await tree.root()]]);
}

class LookUp {
  readonly #call: Call;
  readonly #wanted: string;
  readonly #sources: Sources;
  readonly #reach: Reach;
  readonly #entityType?: string;
  readonly #trees: Tree[];

  constructor(call: Call, wanted: string, sources: Sources, reach: Reach, entityType?: string) {
    this.#call = call;
    this.#wanted = wanted;
    this.#sources = sources;
    this.#reach = reach;
    this.#entityType = entityType;
    this.#trees = sources.trees
      .filter(({ isRecycleBin }) => reach.withTrashed || !isRecycleBin)
      .map((entry) => new Tree(call, entry));
  }

  async choose(roots: Path[] = []): Promise<Row | undefined> {
    const wanted = this.#wanted;
    const { searches, collection, isKeyed } = this.#sources;
    const isOnlyPath = wanted.trim().startsWith('/') && this.#trees.length > 0;
    const [followed, listed] = await Promise.all([
      wanted.includes('/') ? this.#walkAll((level) => this.#those(level, 'leadsOn')) : undefined,
      isOnlyPath ? undefined : this.#list(),
    ]);
    const paths = [...(followed?.paths ?? []), ...(listed?.paths ?? [])].filter((path) => this.#counts(path));
    const isByPath = this.#those(followed?.paths ?? [], 'isMeant').length > 0;
    const isListed = Boolean(collection ?? searches.length) && listed?.isWhole;
    // An index lags, and no search finds a folder.
    const isSure = isByPath || (isKeyed && this.#those(paths, 'isMeant').some(([top]) => top !== BIN));
    const walked = isSure || this.#trees.length === 0 ? undefined : await this.#walkAll();
    const all = [...roots, ...(walked?.paths ?? []).filter((path) => this.#counts(path)), ...paths];
    this.#call.checkServer();
    const index = this.#call.ask('chooseNamed', {
      what: this.#entityType ?? 'item',
      wanted,
      candidates: all.map((path) => candidateOf(this.#call, path)),
      isWhole: Boolean(isByPath || isOnlyPath || walked?.isWhole || isListed),
      mayBeUnique: !isKeyed,
    });
    return index === null ? undefined : endOf(all[index]);
  }

  #counts(path: Path): boolean {
    const { under, withTrashed } = this.#reach;
    return (
      (this.#entityType ?? endOf(path).entityType) === endOf(path).entityType &&
      (Boolean(withTrashed) || path[0] !== BIN) &&
      (!under || path.slice(0, -1).some(({ unique }) => unique === under.toLowerCase() || unique === under))
    );
  }

  #those(paths: Path[], fit: keyof Fit): Path[] {
    const candidates = paths.map((path) => candidateOf(this.#call, path));
    const fits = this.#call.ask('fitName', { wanted: this.#wanted, candidates });
    return paths.filter((_, index) => fits[index][fit]);
  }

  /** A recycle bin is read only for a path that leads into it. A tree that is closed to the user has no rows. */
  async #walkAll(opens?: (level: Path[]) => Path[]): Promise<Found> {
    const isForBin = opens && opens([[BIN]]).length > 0;
    const walks = this.#trees
      .filter(({ entry }) => isForBin || !entry.isRecycleBin)
      .map((tree) => walk(tree, tree.entry.isRecycleBin ? [BIN] : [], opens).catch(() => undefined));
    const found = await this.#call.wait(Promise.all(walks));
    return { paths: found.flatMap((each) => each?.paths ?? []), isWhole: found.every((each) => each?.isWhole) };
  }

  /** What has the name, by the type's searches or its collection, and among what the agent has just written. */
  async #list(): Promise<Found> {
    const call = this.#call;
    const { searches, collection } = this.#sources;
    const stage = Stage.open(call.backoffice);
    call.defer(() => stage.dismantle());
    new UmbNotificationContext(stage);
    const [query, paging] = [this.#wanted.trim(), { skip: 0, take: MOST_LISTED }];
    // The search dialog's own api would drop the paging, and look in one culture.
    const ask = async (alias: string): Promise<Page | undefined> => {
      const api = await createExtensionApiByAlias<Lister>(stage, alias);
      return (await (collection ? api.requestCollection({ filter: query, ...paging }) : api.search({ query, paging })))
        .data;
    };
    const asked = (collection ? [collection] : searches).map((alias) => ask(alias).catch(() => undefined));
    const [pages, recent] = await call.wait(
      Promise.all([Promise.all(asked), this.#entityType ? recentRows(call, this.#entityType) : []]),
    );
    const rows = [...recent, ...pages.flatMap((page) => page?.items ?? [])].map((row) => [
      { ...row, entityType: row.entityType ?? this.#entityType },
    ]);
    const named = this.#those(rows, 'isMeant').map(([row]) => pathTo(row, this.#trees).catch(() => [row]));
    const [paths, copied] = await Promise.all([Promise.all(named), this.#below(recent)]);
    // What is in no tree needs no path, and may have a name that is near.
    const others = this.#trees.length === 0 ? rows : [];
    const isWhole = pages.every((page) => page && page.items.length >= page.total);
    return { paths: [...paths, ...copied, ...others], isWhole };
  }

  /** A copy brings its descendants, which the index does not know yet either. */
  async #below(recent: Row[]): Promise<Path[]> {
    const tree = this.#trees.find(({ entry }) => !entry.isRecycleBin);
    const made = this.#call.backoffice.recentWrites.all.filter(({ isNew }) => isNew).map(({ unique }) => unique);
    const copies = recent.filter((row) => row.hasChildren && !row.isTrashed && made.includes(row.unique ?? ''));
    const walks = tree ? copies.map(async (row) => (await walk(tree, await pathTo(row, [tree]))).paths) : [];
    return (await Promise.all(walks)).flat();
  }
}
