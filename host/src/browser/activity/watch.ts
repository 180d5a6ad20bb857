import type { Exchange, Role, Stake, Traffic } from '../generated/engine.ts';
import type { Habits } from './habits.ts';
import type { Sent } from './requests.ts';

/** A request that may be another's, or that an earlier call left, is waited for until it is this old. */
export const STALE_MS = 5000;

export const LOOKING: Stake = { isPackages: false, acts: false, uniques: [] };

/** The requests that one call has seen, and what each is to it. */
export class Watch {
  readonly since = performance.now();
  readonly requests: Sent[];
  /** What the call is doing at the moment. */
  stake = LOOKING;

  readonly #habits: Habits;
  readonly #judge: (traffic: Traffic) => Role[];

  constructor(pending: Sent[], habits: Habits, judge: (traffic: Traffic) => Role[]) {
    this.requests = pending;
    this.#habits = habits;
    this.#judge = judge;
  }

  /** The requests since a moment, as the engine takes them. */
  trafficSince(since: number, stake = this.stake): Traffic {
    const requests = this.requests.filter(({ startedAt }) => startedAt >= since);
    return { stake, exchanges: requests.map((request) => this.#describe(request)) };
  }

  /** Those of them that are the work's own. */
  ownSince(since: number, stake = this.stake): (Sent & Role)[] {
    const roles = this.#judge(this.trafficSince(since, stake));
    const requests = this.requests.filter(({ startedAt }) => startedAt >= since);
    return requests.map((request, index) => ({ ...request, ...roles[index] })).filter(({ isOwn }) => isOwn);
  }

  claims(request: Sent): boolean {
    return (
      request.startedAt >= this.since &&
      this.#judge({ stake: this.stake, exchanges: [this.#describe(request)] })[0].isOwn
    );
  }

  /** Whether a request that is worth waiting for has been under way after `moment`. The wait began at `since`. */
  isBusyAfter(moment: number, since: number): boolean {
    const recent = this.requests.filter(({ endedAt = Infinity }) => endedAt > moment);
    if (recent.length === 0) return false;
    const repeatsOf = ({ method, path, query, startedAt }: Sent): number =>
      this.requests.filter(
        (other) =>
          other.startedAt > since &&
          (other.endedAt ?? Infinity) <= startedAt &&
          other.method === method &&
          other.path === path &&
          other.query === query,
      ).length;
    const roles = this.#judge({
      stake: this.stake,
      exchanges: recent.map((each) => this.#describe(each, repeatsOf(each))),
    });
    return recent.some(({ startedAt }, index) => {
      const { wait } = roles[index];
      return wait === 'fully' && startedAt >= this.since ? true : wait !== 'not' && moment - startedAt < STALE_MS;
    });
  }

  #describe(request: Sent, repeats = 0): Exchange {
    const { method, path, status, problem, isOverheard } = request;
    return { method, path, status, problem, isOverheard, repeats, ...this.#habits.of(request, this.since) };
  }
}
