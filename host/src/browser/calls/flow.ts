import type { UmbModalContext } from '@umbraco-cms/backoffice/modal';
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
  isRunning = false;
  /** Set when the action has rejected. Cancelling a modal does that too. */
  error?: string;
  value?: unknown;

  readonly #started = performance.now();
  readonly #release?: () => void;

  /** `release` frees what the action needs, once it is over. */
  constructor(call: Call, subject: Subject, release?: () => void) {
    this.subject = { ...subject, granted: [call.granted, ...(subject.granted ?? [])] };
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
