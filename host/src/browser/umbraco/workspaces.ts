import { UmbControllerBase } from '@umbraco-cms/backoffice/class-api';
import type { UmbControllerHost } from '@umbraco-cms/backoffice/controller-api';
import type { Backoffice } from '../backoffice.ts';
import type { Item, ValidationMessage } from '../generated/engine.ts';
import { nextCall, refusal } from '../calls/result.ts';
import { lineage } from './dom.ts';
import { modalInTheWay } from './modals.ts';
import type { Subscribable } from './types.ts';

/** A workspace context. Those of the `default` kind have only an identity. */
export interface Workspace extends UmbControllerHost {
  workspaceAlias: string;
  data?: Subscribable<unknown>;
  validationContext?: Validation;
  /** A block is validated in two parts. */
  content?: { validation?: Validation };
  settings?: { validation?: Validation };
  splitView?: { getActiveVariants(): { culture: string | null }[] };
  getEntityType(): string;
  getUnique?(): string | null | undefined;
  getIsNew?(): boolean | undefined;
  getData?():
    | {
        unique?: string;
        name?: string;
        variants?: { name: string; culture?: string | null; segment?: string | null }[];
      }
    | undefined;
  getHasUnpersistedChanges?(): boolean;
  load?(unique: string | null): Promise<unknown>;
}

interface Validation {
  /** Gone once the context is destroyed. */
  messages?: { getNotFilteredMessages?(): Message[]; getMessages(): Message[] };
}

interface Message {
  path: string;
  body: string;
}

/** The workspaces on screen: one in the section at most, and any number in modals. */
export class Workspaces {
  /** Told when a workspace opens, closes or gets its data. */
  onChange?: () => void;

  /** Each with a host that lives as long as it does. */
  readonly #open = new Map<Workspace, UmbControllerHost>();

  constructor(backoffice: Backoffice) {
    const note = (workspace: Workspace, host?: UmbControllerHost): void => {
      if (host) this.#open.set(workspace, host);
      else this.#open.delete(workspace);
      this.onChange?.();
    };

    // Umbraco constructs every workspace context inside every workspace.
    class Tracker extends UmbControllerBase {
      readonly #workspace: Workspace;

      constructor(host: UmbControllerHost, workspace: Workspace) {
        super(host);
        this.#workspace = workspace;
      }

      override hostConnected(): void {
        super.hostConnected();
        note(this.#workspace, this);
        this.observe(this.#workspace.data as never, () => note(this.#workspace, this), 'data');
      }

      override hostDisconnected(): void {
        super.hostDisconnected();
        note(this.#workspace);
      }

      override destroy(): void {
        super.destroy();
        note(this.#workspace);
      }
    }
    backoffice.register('workspaceContext', 'Workspace', { api: Tracker });
  }

  /** A host for whatever should live as long as an open workspace does. */
  hostIn(workspace: Workspace): UmbControllerHost | undefined {
    return this.#open.get(workspace);
  }

  /** Oldest first. */
  get all(): Workspace[] {
    return [...this.#open.keys()].filter((workspace) => frameOf(workspace)?.isConnected && !isFading(workspace));
  }

  /** The one that the person would be working in. */
  get top(): Workspace | undefined {
    return this.all.at(-1);
  }
}

/** The `<umb-workspace>` that draws it. A block that is edited inline has a workspace context, but none of these. */
function frameOf(workspace: Workspace): (Element & { entityType?: string }) | undefined {
  const parent = lineage(workspace.getHostElement()).at(1);
  return parent?.localName === 'umb-workspace' ? parent : undefined;
}

/** A modal that has closed keeps its workspace until it has slid off the screen. */
const isFading = (workspace: Workspace): boolean =>
  lineage(workspace.getHostElement()).some((above: Element & { modalContext?: { isResolved?(): boolean } }) =>
    above.modalContext?.isResolved?.(),
  );

/** A package's context need not say, or may say something else than the address does. */
export const entityTypeOf = (workspace: Workspace | undefined): string | undefined =>
  workspace && frameOf(workspace)?.entityType;

/** False while an entity is being fetched or scaffolded, and when that has failed. */
export const isLoaded = (workspace: Workspace): boolean => !workspace.getData || workspace.getData() !== undefined;

export function nameInWorkspace(workspace: Workspace): string | undefined {
  const data = workspace.getData?.();
  const open = workspace.splitView?.getActiveVariants().at(0);
  return (
    data?.name ??
    data?.variants?.find(({ culture = null, segment }) => !segment && (!open || culture === open.culture))?.name
  );
}

export const isKey = (unique: unknown): unique is string =>
  typeof unique === 'string' && /^[0-9a-f-]{36}$/i.test(unique);

/** What a workspace holds. One that is loading has no unique yet. */
export function itemIn(workspace: Workspace | undefined): Item | undefined {
  const entityType = entityTypeOf(workspace);
  if (!workspace || entityType === undefined) return undefined;
  const culture = workspace.splitView?.getActiveVariants().at(0)?.culture ?? undefined;
  // A block's workspace throws if it is asked too early.
  const said = isLoaded(workspace) ? workspace.getUnique?.() : undefined;
  // When two loads cross, a workspace can say one item and hold another. A save writes the one that it holds.
  const held = workspace.getData?.()?.unique;
  const unique = isKey(said) && isKey(held) ? held : said;
  const name: unknown = nameInWorkspace(workspace);
  return {
    entityType,
    unique: typeof unique === 'string' ? unique : null,
    name: typeof name === 'string' ? name : undefined,
    culture,
  };
}

/** The messages of every variant, not only of the one on screen. */
export function validationOf(backoffice: Backoffice, workspace: Workspace | undefined): ValidationMessage[] {
  const parts = [workspace?.validationContext, workspace?.content?.validation, workspace?.settings?.validation];
  const all = parts.flatMap(
    (part) => part?.messages?.getNotFilteredMessages?.() ?? part?.messages?.getMessages() ?? [],
  );
  return all.map(({ path, body }) => ({ path, message: backoffice.localize(body) }));
}

/** The workspace on top. It is refused if there is none, or if a modal lies over it. */
export function openWorkspace({ workspaces, modals }: Backoffice): Workspace {
  const { top } = workspaces;
  if (!top)
    throw refusal(
      'not-found',
      'No workspace is open.',
      nextCall('umbraco_open_entity', { entityType: '…', unique: '…' }),
    );
  const modal = modals.top;
  if (modal && !lineage(top.getHostElement()).includes(modal.element as Element)) throw modalInTheWay(modal);
  return top;
}
