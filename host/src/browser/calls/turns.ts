import { abortable } from './abortable.ts';

/** Playwright MCP gives up on a call after 30 seconds. */
export const DEADLINE_MS = 25_000;

export interface CallOptions {
  signal?: AbortSignal;
  /** In milliseconds: 25,000 by default, and at most. */
  timeout?: number;
}

/** Why a caller has stopped waiting. */
export class Departure extends Error {
  readonly code: 'timeout' | 'aborted' | 'session-expired';

  constructor(code: Departure['code'], message: string) {
    super(message);
    this.code = code;
  }
}

/** Is aborted with a `Departure` when the caller stops waiting. Abort it once the caller has its answer. */
export function callerOf({ signal: given, timeout = DEADLINE_MS }: CallOptions): AbortController {
  const caller = new AbortController();
  const { signal } = caller;
  const limit = Math.ceil(Math.max(Math.min(timeout, DEADLINE_MS), 0)) || 0;
  const runOut = (): void =>
    caller.abort(new Departure('timeout', `The call did not end within ${limit / 1000} seconds.`));
  const cancel = (): void => caller.abort(new Departure('aborted', 'The call was cancelled.'));
  AbortSignal.timeout(limit).addEventListener('abort', runOut, { signal });
  given?.addEventListener('abort', cancel, { signal });
  if (given?.aborted) cancel();
  return caller;
}

/** Lets calls run one at a time, as one person's clicks do. */
export class Turns {
  #last: Promise<unknown> = Promise.resolve();
  #count = 0;

  get areOver(): boolean {
    return this.#count === 0;
  }

  /** Runs `work` once the calls before it have answered, unless the caller has left by then. */
  async take<T>(caller: AbortSignal, work: () => Promise<T>): Promise<T> {
    const previous = this.#last;
    let pass: (after: Promise<unknown>) => void = () => undefined;
    this.#last = new Promise((resolve) => (pass = resolve));
    this.#count++;
    try {
      await abortable(previous, caller);
      return await work();
    } finally {
      this.#count--;
      pass(previous);
    }
  }
}
