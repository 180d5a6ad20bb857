import { askPerson } from './approval-dialog.ts';
import type { Invocation } from './call.ts';
import { failure, nextCall, type Result } from './result.ts';

const keyOf = ({ tool, input }: Invocation): string => JSON.stringify([tool, Object.entries(input).sort()]);

/** The `ask` effect. An approved call runs at once, and repeating it gives its result. */
export class Approvals {
  /** Runs an approved call. */
  run?: (invocation: Invocation) => Promise<Result>;

  #waiting?: Invocation;
  #decided?: { key: string; result: Promise<Result> };
  /** The address at which each approval was asked for. Elsewhere, the same call would act on something else. */
  readonly #approved = new WeakMap<Invocation, string>();

  request(invocation: Invocation, details: Result): Result {
    if (this.#waiting && keyOf(this.#waiting) !== keyOf(invocation)) {
      return failure(
        'busy',
        'The person has yet to decide on another call.',
        nextCall(this.#waiting.tool, this.#waiting.input),
      );
    }
    if (!this.#waiting) void this.#decide(invocation, details);
    return {
      completed: false,
      pending: true,
      reason: 'The signed-in person is being asked. It runs when they allow it; repeat this call to learn the outcome.',
      next: nextCall(invocation.tool, invocation.input),
    };
  }

  covers(invocation: Invocation): boolean {
    return this.#approved.get(invocation) === location.href;
  }

  /** The outcome of this call if the person has decided on it. It is given once, and only until another call acts. */
  takeOutcome(invocation: Invocation, isReadOnly: boolean): Promise<Result> | undefined {
    const decided = this.#decided;
    const isRepeat = decided?.key === keyOf(invocation);
    if (isRepeat || !isReadOnly) this.#decided = undefined;
    return isRepeat ? decided.result : undefined;
  }

  async #decide(invocation: Invocation, details: Result): Promise<void> {
    const { href } = location;
    this.#waiting = invocation;
    const isAllowed = await askPerson({ tool: invocation.tool, ...details, input: invocation.input });
    this.#waiting = undefined;
    if (isAllowed) this.#approved.set(invocation, href);
    const result = isAllowed ? this.run?.(invocation) : undefined;
    const declined = { completed: false, cancelled: true, reason: 'The signed-in person declined.' };
    this.#decided = { key: keyOf(invocation), result: result ?? Promise.resolve(declined) };
  }
}
