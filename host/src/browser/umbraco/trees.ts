import { createExtensionApiByAlias } from '@umbraco-cms/backoffice/extension-registry';
import { UmbNotificationContext } from '@umbraco-cms/backoffice/notification';
import type { UmbTreeItemModel, UmbTreeRepository, UmbTreeRootModel } from '@umbraco-cms/backoffice/tree';
import type { Backoffice } from '../backoffice.ts';
import type { Call } from '../calls/call.ts';
import { messageOf, refusal } from '../calls/result.ts';
import type { TreeEntry } from '../generated/engine.ts';
import { Stage } from './stage.ts';
import type { Entity } from './types.ts';

export type Row = (UmbTreeItemModel | UmbTreeRootModel) & {
  noAccess?: boolean;
  isTrashed?: boolean;
  variants?: { culture: string | null; name: string }[];
};

export interface Page {
  total: number;
  items: Row[];
}

const PAGE_SIZE = 100;
/** How many parents a search opens. */
const MOST_PARENTS_SEARCHED = 50;

const GUID = /^[0-9a-f-]{36}$/i;
const isSameUnique = (a: string | null, b: string): boolean =>
  a === b || (GUID.test(b) && a?.toLowerCase() === b.toLowerCase());

/** One tree, read through its repository during one call. */
export class Tree {
  readonly entry: TreeEntry;
  readonly #call: Call;
  readonly #repository: Promise<UmbTreeRepository>;

  constructor(call: Call, entry: TreeEntry) {
    this.#call = call;
    this.entry = entry;
    call.concernsPackage ||= !entry.alias.startsWith('Umb.');
    const stage = Stage.open(call.backoffice);
    call.defer(() => stage.dismantle());
    // Asking the wrong tree for an item may raise an error toast, which is not for the person to see.
    new UmbNotificationContext(stage);
    this.#repository = createExtensionApiByAlias<UmbTreeRepository>(stage, entry.repository);
  }

  async root(): Promise<Row> {
    const root = await this.#request((repository) => repository.requestTreeRoot());
    this.#call.backoffice.engine.learnTreeRoot(this.entry.repository, root.entityType);
    return root;
  }

  children(parent: Entity | undefined, skip: number, take: number): Promise<Page> {
    // Trees written for 17 may read `skip` and `take` beside `paging`.
    return this.#list(parent, { paging: { skip, take }, skip, take });
  }

  /** The row that this tree shows for an entity, if it shows one. */
  async find({ entityType, unique }: Entity): Promise<Row | undefined> {
    const row = await this.findByUnique(unique, entityType);
    return row?.entityType === entityType ? row : undefined;
  }

  /** Repositories want an entity type beside the unique, though few of them read it. */
  async findByUnique(unique: string | null, entityType = 'unknown'): Promise<Row | undefined> {
    if (unique === null) return this.root();
    const isWanted = (row: Row): boolean => isSameUnique(row.unique, unique);
    const ancestors = await this.ancestors({ entityType, unique }).catch(() => undefined);
    if (!ancestors) {
      this.#call.checkServer();
      for await (const row of this.#everyRow()) if (isWanted(row)) return row;
      return undefined;
    }
    // A tree and its recycle bin give the same ancestors. The item is in the one that lists the topmost.
    const top = ancestors.at(0);
    const [isOwner, row] = await Promise.all([
      !top || this.#findChild(undefined, top, (row) => row.unique === top.unique),
      this.#findChild(ancestors.at(-1), { entityType, unique }, isWanted),
    ]);
    return isOwner ? row : undefined;
  }

  /** From the top down, without the root and the item itself. */
  async ancestors({ entityType, unique }: Entity): Promise<Row[]> {
    if (unique === null) return [];
    const path: Row[] = await this.#request((repository) =>
      repository.requestTreeItemAncestors({ treeItem: { entityType, unique } }),
    );
    return path.filter((row) => row.unique !== null && !isSameUnique(row.unique, unique));
  }

  /** The rows that pass `test`, in as much of the tree as one search opens. */
  async searchAll(test: (row: Row) => boolean): Promise<Row[]> {
    const found = [];
    for await (const row of this.#everyRow()) if (test(row)) found.push(row);
    return found;
  }

  /** Level by level, within a limit. */
  async *#everyRow(): AsyncGenerator<Row> {
    const parents: (Row | undefined)[] = [undefined];
    for (let index = 0; index < Math.min(parents.length, MOST_PARENTS_SEARCHED); index++) {
      for await (const row of this.#rows(parents[index])) {
        yield row;
        if (row.hasChildren) parents.push(row);
      }
    }
  }

  /** Most trees can page straight to an item. Recycle bins, file trees and many packages' trees cannot. */
  async #findChild(parent: Entity | undefined, target: Entity, test: (row: Row) => boolean): Promise<Row | undefined> {
    const paging = { target: { entityType: target.entityType, unique: target.unique }, takeBefore: 0, takeAfter: 0 };
    const near = await this.#list(parent, { paging }).catch(() => undefined);
    const found = near?.items.find(test);
    if (found || (near && near.items.length >= near.total)) return found;
    for await (const row of this.#rows(parent)) if (test(row)) return row;
    return undefined;
  }

  async *#rows(parent: Entity | undefined): AsyncGenerator<Row> {
    for (let skip = 0, total = 1; skip < total;) {
      const page = await this.children(parent, skip, PAGE_SIZE);
      yield* page.items;
      if (page.items.length === 0) return;
      skip += page.items.length;
      total = page.total;
    }
  }

  #list(parent: Entity | undefined, paging: object): Promise<Page> {
    return this.#request((repository) =>
      parent?.unique
        ? repository.requestTreeItemsOf({ parent: { entityType: parent.entityType, unique: parent.unique }, ...paging })
        : repository.requestTreeRootItems(paging),
    );
  }

  async #request<Data>(
    send: (repository: UmbTreeRepository) => Promise<{ data?: Data; error?: unknown }>,
  ): Promise<Data> {
    const { data, error } = await this.#call.wait(this.#repository.then(send));
    if (data) return data;
    throw refusal('failed', `The tree \`${this.entry.alias}\` gave no answer. ${messageOf(error)}`.trim());
  }
}

/** Asks the trees whose root the engine does not know yet. Roots tell which tree and section an entity type is in. */
export async function learnTreeRoots(
  call: Call,
  entityType?: string,
  sections = call.backoffice.sectionAliases,
): Promise<void> {
  const entries = call.ask('treesToProbe', { entityType, sections });
  await call.wait(Promise.allSettled(entries.map((entry) => new Tree(call, entry).root())));
}

/** The name that the tree shows for a row. */
export function nameOf(backoffice: Backoffice, row: Partial<Pick<Row, 'name' | 'variants'>>): string {
  const variant = row.variants?.find(({ culture }) => culture === backoffice.culture);
  return backoffice.localize(variant?.name ?? row.name ?? row.variants?.at(0)?.name ?? '');
}
