import { createExtensionApiByAlias } from '@umbraco-cms/backoffice/extension-registry';
import { UmbNotificationContext } from '@umbraco-cms/backoffice/notification';
import type { UmbTreeItemModel, UmbTreeRepository, UmbTreeRootModel } from '@umbraco-cms/backoffice/tree';
import type { Backoffice } from '../backoffice.ts';
import type { Call } from '../calls/call.ts';
import { messageOf, refusal } from '../calls/result.ts';
import type { TreeEntry } from '../generated/engine.ts';
import { contextAt } from './dom.ts';
import { isInRecycleBin } from './server.ts';
import { Stage } from './stage.ts';
import { current, type Entity, type Subscribable } from './types.ts';

export type Row = (UmbTreeItemModel | UmbTreeRootModel) & {
  noAccess?: boolean;
  isTrashed?: boolean;
  variants?: { culture: string | null; name: string }[];
};

export interface Page {
  total: number;
  items: Row[];
}

export interface Listed extends Page {
  /** The `skip` of the rows after these. */
  next?: number;
}

const PAGE_SIZE = 100;
/** How many parents a search opens. */
export const MOST_PARENTS_SEARCHED = 50;

const GUID = /^[0-9a-f-]{36}$/i;
const isSameUnique = (a: string | null, b: string): boolean =>
  a === b || (GUID.test(b) && a?.toLowerCase() === b.toLowerCase());

/** Whether some items have permissions of their own for this user, which may keep them out of a tree. */
function hasItemPermissions({ element }: Backoffice): boolean {
  type Context = { currentUser: Subscribable<{ permissions?: unknown[] } | undefined> };
  return Boolean(current(contextAt<Context>(element, 'UmbCurrentUserContext')?.currentUser)?.permissions?.length);
}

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

  /** Takes any `skip` and `take`, though the server does not. */
  children(parent: Entity | undefined, skip: number, take: number): Promise<Listed> {
    return this.#page(parent, skip, take, !this.entry.isRecycleBin && hasItemPermissions(this.#call.backoffice));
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
    const path = await this.#path({ entityType, unique }).catch(() => undefined);
    if (!path) {
      this.#call.checkServer();
      if (this.entry.isCore) return undefined;
      for await (const row of this.#everyRow()) if (isWanted(row)) return row;
      return undefined;
    }
    const own = path.find(isWanted);
    const { binOf, isRecycleBin, isCore } = this.entry;
    // A tree and its recycle bin give the same ancestors, and core's bins cannot page straight to an item.
    if (binOf) return own && (await this.#call.wait(isInRecycleBin(binOf, unique))) ? own : undefined;
    if (own?.isTrashed && !isRecycleBin) return undefined;

    // Of a package's two, the item is in the one that lists the topmost.
    const ancestors = path.filter((row) => !isWanted(row));
    const top = isCore ? undefined : ancestors.at(0);
    const [isOwner, row] = await Promise.all([
      !top || this.#findChild(undefined, top, (row) => row.unique === top.unique),
      this.#findChild(ancestors.at(-1), { entityType, unique }, isWanted),
    ]);
    return isOwner ? row : undefined;
  }

  /** From the top down, without the root and the item itself. */
  async ancestors({ entityType, unique }: Entity): Promise<Row[]> {
    if (unique === null) return [];
    return (await this.#path({ entityType, unique })).filter((row) => !isSameUnique(row.unique, unique));
  }

  /** Level by level, within a limit. */
  async *#everyRow(): AsyncGenerator<Row> {
    const parents: (Row | undefined)[] = [undefined];
    for (let index = 0; index < Math.min(parents.length, MOST_PARENTS_SEARCHED); index++) {
      for await (const row of this.rows(parents[index])) {
        yield row;
        if (row.hasChildren) parents.push(row);
      }
    }
  }

  /** Without the root. Core's trees end it with the item itself. */
  async #path(treeItem: Entity & { unique: string }): Promise<Row[]> {
    const path: Row[] = await this.#request((repository) => repository.requestTreeItemAncestors({ treeItem }));
    return path.filter((row) => row.unique !== null);
  }

  /** Most trees can page straight to an item. File trees and many packages' trees give their first page instead. */
  async #findChild(parent: Entity | undefined, target: Entity, test: (row: Row) => boolean): Promise<Row | undefined> {
    const paging = { target: { entityType: target.entityType, unique: target.unique }, takeBefore: 0, takeAfter: 0 };
    const near = await this.#list(parent, { paging }).catch((error: Error) =>
      // That is how core says that the item is outside the tree, or outside the user's start nodes.
      this.entry.isCore && (error.cause as { status?: number } | undefined)?.status === 404
        ? { total: 0, items: [] }
        : undefined,
    );
    const found = near?.items.find(test);
    // An item that the user may not read is dropped from its own page.
    const isFinal = near && (near.items.length >= near.total || (this.entry.isCore && near.items.length === 0));
    if (found || isFinal) return found;
    for await (const row of this.rows(parent)) if (test(row)) return row;
    return undefined;
  }

  /** Every child. */
  async *rows(parent: Entity | undefined): AsyncGenerator<Row> {
    for (let skip: number | undefined = 0; skip !== undefined;) {
      const page: Listed = await this.#page(parent, skip, PAGE_SIZE, false);
      yield* page.items;
      skip = page.next;
    }
  }

  async #page(parent: Entity | undefined, skip: number, take: number, mayDropRows: boolean): Promise<Listed> {
    const read: Page[] = [];
    for (;;) {
      const pages = read.map(({ items, total }) => ({
        count: items.length,
        total: Math.max(total ?? 0, items.length),
      }));
      const plan = this.#call.ask('page', { skip, take, mayDropRows, pages });
      if (plan.step === 'done') {
        return {
          items: read.flatMap(({ items }) => items).slice(plan.from, plan.to),
          total: plan.total,
          next: plan.next ?? undefined,
        };
      }
      const paging = { skip: plan.skip, take: plan.take };
      // Trees written for 17 may read `skip` and `take` beside `paging`.
      read.push(await this.#list(parent, { paging, ...paging }));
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
    const failure = refusal('failed', `The tree \`${this.entry.alias}\` gave no answer. ${messageOf(error)}`.trim());
    throw Object.assign(failure, { cause: error });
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
