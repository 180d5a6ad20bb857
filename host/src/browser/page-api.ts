import { failure, type Result } from './calls/result.ts';
import type { CallOptions } from './calls/turns.ts';
import type { Tool } from './generated/engine.ts';

export interface Status {
  enabled: boolean;
  /** Why it is on or off. */
  reason: string;
  /** Whether the tools are registered with the browser. */
  webmcp: boolean;
  surface?: 'stable' | 'dynamic';
  /** Set while the person has paused the agent. */
  paused?: boolean;
  /** Why some tools are not registered or not available, and which packages failed to start. */
  problems: string[];
}

/** Where a tree lists an entity. */
export type TreePath = {
  treeAlias: string;
  /** The href of the tree's section, unless that is open. */
  sectionHref?: string;
  /** From the root down to the entity itself. */
  items: { entityType: string; unique: string | null }[];
};

/** `window.backofficeNavigator`. Each method waits until the host has started. */
export interface PageApi {
  status(): Promise<Status>;
  /** Every tool that is available now. */
  list(): Promise<Tool[]>;
  /** Never rejects: a failure is a result with `isError`. */
  call(name: string, input?: unknown, options?: CallOptions): Promise<Result>;
  /** The live registry, as a registry dump. */
  dump(): Promise<object>;
  /** For the Playwright fixture, and not stable. Gives a `TreePath`, or a failure. */
  findInTree(entity: TreePath['items'][number]): Promise<Result>;
  /** For the Playwright fixture, and not stable. Gives a `call` for one who is the person too. */
  forTest(): Promise<PageApi['call']>;
}

declare global {
  interface Window {
    backofficeNavigator?: PageApi;
  }
}

export function switchedOff(reason: string): PageApi {
  const off = (): Promise<Result> => Promise.resolve(failure('off', `The backoffice navigator is off. ${reason}`));
  return {
    status: () => Promise.resolve({ enabled: false, reason, webmcp: false, problems: [] }),
    list: () => Promise.resolve([]),
    call: off,
    dump: off,
    findInTree: off,
    forTest: () => Promise.resolve(off),
  };
}

/** The page API at once, for a host that is still starting. */
export function onceStarted(host: () => Promise<PageApi>): PageApi {
  return {
    status: async () => (await host()).status(),
    list: async () => (await host()).list(),
    call: async (name, input, options) => (await host()).call(name, input, options),
    dump: async () => (await host()).dump(),
    findInTree: async (entity) => (await host()).findInTree(entity),
    forTest: async () => (await host()).forTest(),
  };
}
