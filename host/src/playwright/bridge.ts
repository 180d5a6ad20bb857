// What the fixture and its script in the page know of each other.
import type { Policy } from '../browser/generated/engine.ts';
import type { PageApi, TreePath } from '../browser/page-api.ts';

/** An entity. A root has no unique. */
export interface Entity {
  entityType: string;
  unique?: string | null;
}

/** What a selector of the `backoffice` engine asks for. */
export type Query = { alias: string } | { tree: string; entity: Entity; part: 'row' | 'menu' };

export interface Bridge {
  /** Set once the host has started, or failed to. */
  host?: PageApi;
  /** The host's, for a caller who is the person too. */
  call?: PageApi['call'];
  find?: (query: Query) => Element[];
  /** Takes one step in expanding a tree, and says whether the item shows. */
  expand?: (path: TreePath) => boolean;
}

export interface Injection {
  policy?: Policy;
}

declare global {
  interface Window {
    __backofficeFixture?: Bridge;
  }
}
