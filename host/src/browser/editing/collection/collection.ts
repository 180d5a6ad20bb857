import type { UmbDefaultCollectionContext } from '@umbraco-cms/backoffice/collection';
import type { Backoffice } from '../../backoffice.ts';
import type { Call } from '../../calls/call.ts';
import { nextCall, refusal, type Result } from '../../calls/result.ts';
import { contextAt } from '../../umbraco/dom.ts';
import { nameOf, type Row } from '../../umbraco/trees.ts';
import { current } from '../../umbraco/types.ts';
import { firstShown, pageRoot } from '../page/root.ts';

interface Item {
  unique: string;
  entityType: string;
  state?: string;
  variants?: { culture?: string | null; state?: string }[];
  values?: { alias: string; value: unknown }[];
}

/** The collection that the person is looking at. */
export class Collection {
  readonly element: Element;
  readonly #context: UmbDefaultCollectionContext<Item>;

  private constructor(element: Element, context: UmbDefaultCollectionContext<Item>) {
    this.element = element;
    this.#context = context;
  }

  static onScreen(backoffice: Backoffice): Collection | undefined {
    const element = firstShown(pageRoot(backoffice), 'umb-collection')?.firstElementChild;
    const context = element && contextAt<UmbDefaultCollectionContext<Item>>(element, 'UmbCollectionContext');
    return context ? new Collection(element, context) : undefined;
  }

  get items(): Item[] {
    return current(this.#context.items) ?? [];
  }

  get selection(): string[] {
    return this.#context.selection.getSelection().filter((unique) => unique !== null);
  }

  /** Refuses the call if the person has selected other rows than those that it is for. */
  requireSelection(call: Call, meant: string[]): void {
    const { selection } = this;
    if (meant.toSorted().join() === selection.toSorted().join()) return;
    const names = (uniques: string[]): string =>
      uniques.map((unique) => `"${this.nameOf(call, unique)}"`).join(', ') || 'nothing';
    const { tool, input } = call.invocation;
    const error = `This call is for ${names(meant)}, but the selection is now ${names(selection)}, so nothing was done.`;
    throw refusal('moved', error, nextCall(tool, { ...input, items: selection }));
  }

  nameOf(call: Call, unique: string): string {
    const item = this.items.find((each) => each.unique === unique);
    return (item && nameOf(call.backoffice, item as unknown as Row)) || unique;
  }

  /** Does what the filter field and the pager do. A new filter starts at the first page. */
  async show(call: Call, filter: string | undefined, page: number | undefined): Promise<void> {
    const { pagination } = this.#context;
    const turnTo = async (number: number, more = {}): Promise<void> => {
      pagination.setCurrentPageNumber(number);
      this.#context.setFilter({ ...more, skip: (number - 1) * pagination.getPageSize() });
      await call.settle();
      call.checkServer();
    };
    if (filter !== undefined) await turnTo(1, { filter });
    if (page === undefined) return;
    const pages = Math.max(pagination.getTotalPages(), 1);
    if (page < 1 || page > pages) throw refusal('invalid-input', `The collection has pages 1 to ${pages}.`);
    await turnTo(page);
  }

  /** Replaces the selection. */
  async select(call: Call, wanted: string[]): Promise<void> {
    const { selection } = this.#context;
    const uniques = [...new Set([...this.items.map(({ unique }) => unique), ...this.selection])];
    const choices = uniques.map((id) => ({ id, label: this.nameOf(call, id) }));
    const chosen = new Set(wanted.map((each) => uniques[call.ask('choose', { what: 'item', wanted: each, choices })]));
    const before = this.selection;
    try {
      selection.clearSelection();
      for (const unique of chosen) selection.select(unique);
    } catch {
      // An item that cannot be selected throws, which the count below reports.
    }
    if (this.selection.length !== chosen.size) {
      selection.setSelection(before);
      throw refusal(
        'disabled',
        'This collection does not let these be selected.',
        nextCall('umbraco_list_collection_items'),
      );
    }
    await call.settle();
  }

  describe(call: Call): Result {
    const { pagination, totalItems, filter } = this.#context;
    const describeItem = ({ unique, entityType, state, variants = [], values = [] }: Item): Result => {
      const isShown = ({ culture }: { culture?: string | null }): boolean =>
        !culture || culture === call.backoffice.culture;
      const own = values.filter((each) => isShown(each as never));
      return {
        unique,
        entityType,
        name: this.nameOf(call, unique),
        state: variants.find(isShown)?.state ?? state,
        ...(own.length > 0 && { values: Object.fromEntries(own.map(({ alias, value }) => [alias, value])) }),
      };
    };
    return {
      total: current(totalItems),
      page: pagination.getCurrentPageNumber(),
      pages: Math.max(pagination.getTotalPages(), 1),
      filter: (current(filter) as { filter?: string }).filter || undefined,
      items: this.items.map(describeItem),
    };
  }
}
