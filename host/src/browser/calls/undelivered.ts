import type { Backoffice } from '../backoffice.ts';
import type { NextCall, Recalled, Undelivered as Entry } from '../generated/engine.ts';
import { abortable } from './abortable.ts';
import { GIVING_WAY_MS, type Call } from './call.ts';
import { failure, nextCall, refusal, unlessEmpty, type Result } from './result.ts';
import type { Departure } from './turns.ts';

/** A step that outlives its caller is followed for this long. */
export const FOLLOWING_MS = 300_000;
/** Umbraco waits five seconds between its questions about a long publish. */
const LULL_MS = 6000;

/** How the engine knows a call again. */
export function entryOf({ invocation: { tool, input }, target, items }: Call): Entry {
  if (tool === 'umbraco_create_document') return { tool, input };
  const about = (items.length === 1 && items[0].unique) || undefined;
  // Its input names its item, whatever is open.
  if (tool === 'umbraco_update_document') return { tool, input, about };
  return { tool, input, target: target?.unique ?? undefined, about };
}

/** The call that is known as a repeat of this one, whatever has been opened meanwhile. */
export function repeatOf(call: Call): NextCall {
  const { tool, input, target } = entryOf(call);
  return nextCall(tool, {
    ...input,
    ...(call.invocation.confirmed && { confirm: true }),
    ...(target && { unique: input.unique ?? target }),
  });
}

/** Whether its step has requests under way, or may be about to send one. */
function isAtWork(call: Call): boolean {
  const { step } = call;
  // A package's code may hang for ever, so it holds others up only once it has written.
  const requests = call.ownRequests.filter(({ isWrite }) => isWrite || !step?.stake.isPackages);
  if (!step || (step.stake.isPackages && requests.length === 0)) return false;
  return performance.now() - Math.max(step.since, ...requests.map(({ endedAt = Infinity }) => endedAt)) < LULL_MS;
}

/** The calls that go on after their callers have left, and what became of them. */
export class Undelivered {
  readonly #backoffice: Backoffice;
  readonly #running = new Map<number, { ended: Promise<unknown>; call?: Call }>();

  constructor(backoffice: Backoffice) {
    this.#backoffice = backoffice;
  }

  recall(tool: string, input: string): Recalled {
    return this.#backoffice.engine.ask('recall', { tool, input });
  }

  /** With no outcome, a repeat starts afresh. */
  resolve(id: number, outcome: Result | undefined): void {
    this.#backoffice.engine.ask('resolve', {
      id,
      outcome: outcome && (JSON.parse(JSON.stringify(outcome)) as Result),
    });
  }

  /** Keeps a call's outcome for its repeat. */
  follow(id: number, outcome: Promise<Result | undefined>, call?: Call): void {
    const ended: Promise<void> = outcome.then((result) => {
      // An approved call that outlasts its turn is followed anew, under the same entry.
      if (this.#running.get(id)?.ended !== ended) return;
      this.#running.delete(id);
      this.resolve(id, result);
    });
    this.#running.set(id, { ended, call });
  }

  /** Lets a call's step go on without its caller, and gives what the caller is told. */
  leave(call: Call, outcome: Promise<Result>, departure: Departure): Result {
    const hasActed = ({ code }: Result): boolean =>
      code !== 'session-expired' &&
      (Boolean(call.step?.stake.isPackages) || call.ownRequests.some(({ isWrite }) => isWrite));
    this.#backoffice.activity.setAside(call.watch);
    const id = call.invocation.approval?.id ?? call.ask('remember', entryOf(call));
    this.follow(
      id,
      outcome.then((result) => (hasActed(result) ? result : undefined)),
      call,
    );
    const unknown = refusal('uncertain', 'Its work never ended, so it may or may not have been done.');
    AbortSignal.timeout(FOLLOWING_MS).addEventListener('abort', () => call.end(unknown), { signal: call.signal });
    return stillGoing(departure, call);
  }

  /** Gives nothing once it has ended, and otherwise what the caller who repeated it is told. */
  async await(id: number, caller: AbortSignal): Promise<Result | undefined> {
    const { ended } = this.#running.get(id) ?? {};
    return abortable(ended, caller).then(
      () => undefined,
      (departure: Departure) => stillGoing(departure, this.#running.get(id)?.call),
    );
  }

  /** A call that would collide with such work. */
  get blocker(): Call | undefined {
    return [...this.#running.values()].map(({ call }) => call).find((call) => call && isAtWork(call));
  }

  /** Returns once nothing is in the way of a call that acts. */
  async giveWay(call: Call): Promise<void> {
    await call.until(() => !this.blocker, GIVING_WAY_MS);
    const busy = this.busy();
    if (busy) throw busy;
    // What the page sends from now on is this call's, and must not be taken for theirs.
    for (const { call: earlier } of this.#running.values())
      if (earlier) call.backoffice.activity.unwatch(earlier.watch);
  }

  busy(): Error | undefined {
    const { blocker } = this;
    const error = `An earlier call's work${forItems(blocker)} is still unanswered, so this one has not started.`;
    return blocker && refusal('busy', error, repeatOf(blocker));
  }
}

function forItems(call: Call | undefined): string {
  const uniques = (call?.items ?? []).flatMap(({ unique }) => (unique ? `\`${unique}\`` : []));
  return uniques.length > 0 ? ` for ${uniques.join(', ')}` : '';
}

function stillGoing({ code, message }: Departure, call: Call | undefined): Result {
  const sent = (call?.ownRequests ?? [])
    .filter(({ isWrite }) => isWrite)
    .map(({ method, path }) => `${method} ${path}`);
  const state = sent.length > 0 ? `It has sent ${sent.join(', ')}` : 'It has begun its work';
  const error = `${message} ${state}${forItems(call)}, which goes on. Repeat the call to learn the outcome: it does not act twice.`;
  return { ...failure(code, error, call && repeatOf(call)), ...unlessEmpty('sent', sent) };
}
