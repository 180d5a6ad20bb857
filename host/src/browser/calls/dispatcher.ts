import { STALE_MS } from '../activity/watch.ts';
import type { Backoffice } from '../backoffice.ts';
import type { Tool } from '../generated/engine.ts';
import { Toolsets } from '../toolsets/toolsets.ts';
import { SIGN_IN } from '../umbraco/modals.ts';
import { isArriving } from '../umbraco/navigation.ts';
import { abortable } from './abortable.ts';
import { Call, type Invocation } from './call.ts';
import {
  asResult,
  EarlyResult,
  failure,
  messageOf,
  nextCall,
  paused,
  refusal,
  sessionExpired,
  unlessEmpty,
  type Result,
} from './result.ts';
import { aim, CALL_TOOL, runCall } from './runner.ts';
import { callerOf, Departure, Turns, type CallOptions } from './turns.ts';

/** The one way into every tool. Nothing here throws. */
export class Dispatcher {
  readonly toolsets: Toolsets;
  readonly turns = new Turns();
  /** Told when the available tools may have changed. */
  onChange?: () => void;
  /** Runs before each call, and refuses it if the host is off for whoever is signed in by now. */
  checkUser?: () => Promise<void>;

  readonly #backoffice: Backoffice;
  #announced = new Set<string>();

  constructor(backoffice: Backoffice) {
    this.#backoffice = backoffice;
    this.toolsets = new Toolsets(backoffice, () => this.onChange?.());
    backoffice.approvals.run = (invocation, mayRun) =>
      this.#inTurn(callerOf({}), async (caller) => (mayRun() ? this.#run(invocation, caller) : undefined));
  }

  get stableTools(): Tool[] {
    return this.#backoffice.engine.ask('stableTools', null);
  }

  async list(): Promise<Tool[]> {
    await this.#inTurn(callerOf({}), () => Promise.resolve()).catch(asResult);
    return [...this.stableTools, ...this.toolsets.tools.map(({ tool }) => tool)];
  }

  /** Runs a look-up that is no tool of its own, under the policy of the tool that shows the same. */
  inspect(tool: string, work: (call: Call) => Promise<Result>): Promise<Result> {
    return this.#inTurn(callerOf({}), (caller) => {
      const call = new Call(this.#backoffice, { tool, input: {}, confirmed: false });
      return abortable(work(call), caller).finally(() => call.end());
    }).catch(asResult);
  }

  /** `isPersons` is for a test, whose clicks and calls come from the same hand. */
  async call(name: string, input: unknown, options: CallOptions = {}, isPersons = false): Promise<Result> {
    const { result, tool } = await this.#answer(String(name), input, options, isPersons).catch((thrown: unknown) => ({
      result: asResult(thrown),
      tool: undefined,
    }));
    const fitted = this.#backoffice.longResult.fit(result, { isPage: tool === 'umbraco_get_result_page' });
    // An agent that has lost track asks where it is.
    if (tool === 'umbraco_get_location') this.#announced.clear();
    return { ...fitted, ...this.#announce() };
  }

  async #answer(
    name: string,
    input: unknown,
    options: CallOptions,
    isPersons: boolean,
  ): Promise<{ result: Result; tool?: string }> {
    const { approvals, person, undelivered } = this.#backoffice;
    const json = stringified(input);
    if (person.journal.isPaused) throw paused();
    return this.#inTurn(callerOf(options), async (caller) => {
      if (isPersons) this.#backoffice.tellAgent();
      for (;;) {
        const recalled = undelivered.recall(name, json);
        if (recalled.state === 'asking') return { result: approvals.pending };
        if (recalled.state === 'ended') return { result: { ...recalled.outcome, repeated: true } };
        if (recalled.state === 'new') break;
        const unended = await undelivered.await(recalled.id, caller);
        if (unended) return { result: unended };
      }
      const invocation = { ...this.#admit(name, json), isPersons };
      return { result: await this.#run(invocation, caller), tool: invocation.tool };
    });
  }

  #admit(name: string, json: string): Invocation {
    let admitted;
    try {
      admitted = this.#backoffice.engine.ask('admit', { name, input: json });
    } catch (thrown) {
      // An editing tool goes with its item, so its absence may be the first sign that the person has moved.
      if (thrown instanceof EarlyResult && thrown.result.code === 'unknown-tool')
        aim(this.#backoffice, { tool: name, input: { ...(JSON.parse(json) as object) } });
      throw thrown;
    }
    const { input, confirmed, acts } = admitted;
    if (name !== CALL_TOOL) return { tool: name, input, confirmed, acts };
    const inner = this.#admit(input.name as string, stringified(input.input));
    return { ...inner, confirmed: inner.confirmed || confirmed, isWrapped: true };
  }

  #run(invocation: Invocation, caller: AbortSignal): Promise<Result> {
    if (this.#backoffice.person.journal.isPaused) throw paused();
    const offered = this.toolsets.tools.find(({ tool }) => tool.name === invocation.tool);
    return runCall(this.#backoffice, invocation, caller, offered);
  }

  /** Runs `work` once the calls before it have answered and the page has settled. */
  async #inTurn<T>(caller: AbortController, work: (caller: AbortSignal) => Promise<T>): Promise<T> {
    const { approvals, modals } = this.#backoffice;
    // Umbraco holds a request that got 401 until the person has signed in again.
    const signingIn = modals.manager?.modals.subscribe((open) => {
      if (open.some((modal) => String(modal.alias) === SIGN_IN && !modal.isResolved()))
        caller.abort(new Departure('session-expired', sessionExpired().message));
    });
    const turn = new AbortController();
    try {
      return await this.turns.take(caller.signal, async () => {
        await this.#prepare(caller.signal, turn.signal);
        return work(caller.signal);
      });
    } catch (thrown) {
      if (!(thrown instanceof Departure)) throw thrown;
      const next = thrown.code === 'session-expired' ? undefined : nextCall('umbraco_get_location');
      throw new EarlyResult(failure(thrown.code, `${thrown.message} It had not started.`, next));
    } finally {
      signingIn?.unsubscribe();
      turn.abort();
      caller.abort();
      approvals.review();
      this.onChange?.();
    }
  }

  async #prepare(caller: AbortSignal, turn: AbortSignal): Promise<void> {
    const { activity, person, undelivered } = this.#backoffice;
    const watch = activity.watch(turn);
    await abortable(this.checkUser?.(), caller);
    if (!activity.isSettled && !undelivered.blocker) {
      const limit = performance.now() + STALE_MS;
      // What the person's click set off before now was imported unseen.
      do await activity.settleWithin(watch, caller, STALE_MS);
      while (isArriving(this.#backoffice) && performance.now() < limit);
    }
    person.edits.takeStock();
    this.toolsets.refresh();
  }

  /** The toolset tools that have become available since the last result. */
  #announce(): Result {
    try {
      this.toolsets.refresh();
    } catch {
      // The engine has failed, which the result says.
      return {};
    }
    const known = this.#announced;
    this.#announced = new Set(this.toolsets.tools.map(({ announcement }) => announcement));
    return unlessEmpty(
      'newTools',
      [...this.#announced].filter((announcement) => !known.has(announcement)),
    );
  }
}

function stringified(input: unknown): string {
  try {
    return JSON.stringify(input ?? {}) ?? 'null';
  } catch (error) {
    throw refusal('invalid-input', `The input is not JSON: ${messageOf(error)}`);
  }
}
