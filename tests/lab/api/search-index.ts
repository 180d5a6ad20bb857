import type { SiteNode } from '../site/site.ts';

export type Entry = Pick<SiteNode, 'name' | 'variants' | 'isTrashed'>;

/** The server indexes content in the background, so for a while a search sees an item as it was before a write. */
export class SearchIndex {
  /** In milliseconds. A real server took 1 to 3 seconds, and up to 45 just after it had started. */
  lag = 1000;
  readonly #behind = new Map<SiteNode, { entry?: Entry; since: number }>();

  /** `old` is missing for a node that is new. */
  fallBehind(node: SiteNode, old?: Entry): void {
    this.#behind.set(node, { entry: this.#isBehind(node) ? this.entryOf(node) : old, since: Date.now() });
  }

  catchUp(): void {
    this.#behind.clear();
  }

  entryOf(node: SiteNode): Entry | undefined {
    return this.#isBehind(node) ? this.#behind.get(node)?.entry : node;
  }

  #isBehind(node: SiteNode): boolean {
    const behind = this.#behind.get(node);
    return behind !== undefined && Date.now() - behind.since < this.lag;
  }
}
