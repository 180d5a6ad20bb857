import { STALE_MS, type Activity } from '../activity/activity.ts';
import { abortable } from './abortable.ts';
import { nextCall, refusal, sessionExpired } from './result.ts';

/** Playwright MCP gives up on a call after 30 seconds. */
export const DEADLINE_MS = 25_000;

export interface CallOptions {
  signal?: AbortSignal;
  /** In milliseconds: 25,000 by default, and at most. */
  timeout?: number;
}

/** Lets calls run one at a time, as one person's clicks do, each within its deadline. */
export class Turns {
  readonly #activity: Activity;
  #last: Promise<unknown> = Promise.resolve();
  #count = 0;

  constructor(activity: Activity) {
    this.#activity = activity;
  }

  get areOver(): boolean {
    return this.#count === 0;
  }

  /** Runs `work` once the calls before it have ended and the page has settled. Its signal is aborted when it ends. */
  async take<T>(
    { signal: caller, timeout = DEADLINE_MS }: CallOptions,
    work: (signal: AbortSignal) => T | Promise<T>,
  ): Promise<T> {
    const end = new AbortController();
    const { signal } = end;
    const previous = this.#last;
    this.#last = new Promise((resolve) => signal.addEventListener('abort', () => resolve(previous)));
    this.#count++;

    let stage: 'waiting' | 'settling' | 'working' = 'waiting';
    const giveUp = (code: 'timeout' | 'aborted', what: string): void => {
      if (code === 'timeout' && stage !== 'waiting') this.#activity.forgetWork();
      const state = stage === 'working' ? 'What it started may still go on.' : 'It had not started.';
      end.abort(refusal(code, `The call ${what}. ${state}`, nextCall('umbraco_get_location')));
    };
    const limit = Math.ceil(Math.max(Math.min(timeout, DEADLINE_MS), 0)) || 0;
    AbortSignal.timeout(limit).addEventListener(
      'abort',
      () => giveUp('timeout', `did not end within ${limit / 1000} seconds`),
      { signal },
    );
    if (caller?.aborted) giveUp('aborted', 'was cancelled');
    caller?.addEventListener('abort', () => giveUp('aborted', 'was cancelled'), { signal });

    try {
      await abortable(previous, signal);
      stage = 'settling';
      this.#activity.follow(signal, ({ status }) => {
        // Umbraco holds such a request until the person has signed in again.
        if (status === 401) end.abort(sessionExpired());
      });
      if (!this.#activity.isSettled) await this.#activity.settleWithin(signal, STALE_MS);
      stage = 'working';
      return await abortable(work(signal), signal);
    } finally {
      this.#count--;
      end.abort();
    }
  }
}
