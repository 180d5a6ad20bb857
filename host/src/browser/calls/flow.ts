import type { UmbModalContext } from '@umbraco-cms/backoffice/modal';
import type { Stake } from '../generated/engine.ts';
import type { Workspace } from '../umbraco/workspaces.ts';
import type { Call, Subject } from './call.ts';
import { CONTROL_TOOLS } from './control-tools.ts';
import { messageOf } from './result.ts';

/** An action that has neither ended nor opened a modal by now never will. */
const ABANDONED_MS = 60_000;

/** One action from its start until its last modal closes, which takes several calls. */
export class Flow {
  /** What policy has permitted, which then holds for the buttons of its modals. */
  readonly subject: Subject;
  readonly modals = new Set<UmbModalContext>();
  /** The workspace whose button began it. */
  workspace?: Workspace;
  /** Where it is going, if it is a navigation. */
  href?: string;
  /** Whether policy wants the person asked, once its modal says what exactly will be done. */
  asksLater = false;
  /** What its modal had chosen when it opened. An approval of the action covers that, and no other choice. */
  firstChoice?: string;
  /** The marks of the person's edits that they have agreed to lose by it. */
  readonly agreedLosses: string[];
  isRunning = false;
  /** Set when the action has rejected. Cancelling a modal does that too. */
  error?: string;
  value?: unknown;

  readonly #started = performance.now();
  readonly #release?: () => void;

  /** `release` frees what the action needs, once it is over. */
  constructor(call: Call, subject: Subject, release?: () => void) {
    this.subject = { ...subject, granted: [call.granted, ...(subject.granted ?? [])] };
    this.agreedLosses = call.invocation.approval?.losses ?? [];
    this.#release = release;
    call.backoffice.flows.add(this);
  }

  get hasOpenModal(): boolean {
    return [...this.modals].some((modal) => !modal.isResolved());
  }

  /** A footer button with no manifest counts too. */
  get runsPackageCode(): boolean {
    const { action, tool } = this.subject;
    return action === undefined ? tool === CONTROL_TOOLS.workspaceAction : !action.startsWith('Umb.');
  }

  /** What its requests are held against. Work of unknown origin may be a package's. */
  get stake(): Stake {
    const { action, entityType, items = [], risk } = this.subject;
    const isPackages = action === undefined ? risk !== 'read' : !action.startsWith('Umb.');
    return { isPackages, acts: true, entityType, uniques: items.flatMap(({ unique }) => unique ?? []) };
  }

  /** Starts the action. It may go on long after this call, while its modal is open. */
  run(action: () => unknown): void {
    this.isRunning = true;
    void new Promise((resolve) => resolve(action()))
      .then(
        (value) => (this.value = value),
        (thrown) => (this.error = messageOf(thrown)),
      )
      .finally(() => (this.isRunning = false));
  }

  /** Frees it if it is over, and says whether it was. */
  tryRelease(): boolean {
    if (this.hasOpenModal || (this.isRunning && performance.now() - this.#started < ABANDONED_MS)) return false;
    this.#release?.();
    return true;
  }
}
