import type { Backoffice } from '../backoffice.ts';
import type { Tool } from '../generated/engine.ts';
import { STABLE_EFFECTS } from '../tools/index.ts';
import { runToolsetTool } from '../toolsets/run.ts';
import { Toolsets } from '../toolsets/toolsets.ts';
import { SIGN_IN } from '../umbraco/modals.ts';
import { Call, type Invocation } from './call.ts';
import { EarlyResult, failure, messageOf, refusal, sessionExpired, unlessEmpty, type Result } from './result.ts';
import { Turns, type CallOptions } from './turns.ts';

const CALL_TOOL = 'umbraco_call_tool';

/** The one way into every tool. Nothing here throws. */
export class Dispatcher {
  readonly toolsets: Toolsets;
  readonly turns: Turns;
  /** Told when the toolset tools may have changed. */
  onChange?: () => void;

  readonly #backoffice: Backoffice;
  #announced = new Set<string>();

  constructor(backoffice: Backoffice) {
    this.#backoffice = backoffice;
    this.turns = new Turns(backoffice.activity);
    this.toolsets = new Toolsets(backoffice, () => this.onChange?.());
    backoffice.approvals.run = (invocation) => this.#inTurn({}, (signal) => this.#run(invocation, signal));
  }

  get stableTools(): Tool[] {
    return this.#backoffice.engine.ask('stableTools', null);
  }

  async list(): Promise<Tool[]> {
    await this.#inTurn({}, () => ({}));
    return [...this.stableTools, ...this.toolsets.tools.map(({ tool }) => tool)];
  }

  /** Runs a look-up that is no tool of its own, under the policy of the tool that shows the same. */
  inspect(tool: string, work: (call: Call) => Promise<Result>): Promise<Result> {
    return this.#inTurn({}, (signal) =>
      work(new Call(this.#backoffice, { tool, input: {}, confirmed: false }, signal)),
    );
  }

  async call(name: string, input: unknown, options: CallOptions = {}): Promise<Result> {
    const { approvals, longResult } = this.#backoffice;
    let tool: string | undefined;
    const result = await this.#inTurn(options, (signal) => {
      const { invocation, isReadOnly, isWrapped } = this.#admit(name, input);
      tool = invocation.tool;
      return approvals.takeOutcome(invocation, isReadOnly) ?? this.#run(invocation, signal, isWrapped);
    });
    const fitted = longResult.fit(result, { isPage: tool === 'umbraco_get_result_page' });
    // An agent that has lost track asks where it is.
    if (tool === 'umbraco_get_location') this.#announced.clear();
    return { ...fitted, ...this.#announce() };
  }

  #admit(name: string, given: unknown): { invocation: Invocation; isReadOnly: boolean; isWrapped: boolean } {
    let json: string | undefined;
    try {
      json = JSON.stringify(given ?? {});
    } catch (error) {
      throw refusal('invalid-input', `The input is not JSON: ${messageOf(error)}`);
    }
    const { input, confirmed, isReadOnly } = this.#backoffice.engine.ask('admit', {
      name: String(name),
      input: json ?? 'null',
    });
    if (name !== CALL_TOOL) return { invocation: { tool: name, input, confirmed }, isReadOnly, isWrapped: false };
    const inner = this.#admit(input.name as string, input.input);
    inner.invocation.confirmed ||= confirmed;
    return { ...inner, isWrapped: true };
  }

  async #run(invocation: Invocation, signal: AbortSignal, isWrapped = false): Promise<Result> {
    if (this.#backoffice.modals.open.some(({ alias }) => alias === SIGN_IN)) throw sessionExpired();
    const call = new Call(this.#backoffice, invocation, signal);
    if (isWrapped) await call.permit({ tool: CALL_TOOL });
    const tool = this.toolsets.tools.find(({ tool }) => tool.name === invocation.tool);
    if (tool) return runToolsetTool(call, tool);
    const effect = STABLE_EFFECTS[invocation.tool as keyof typeof STABLE_EFFECTS] as
      ((input: unknown, call: Call) => Promise<Result>) | undefined;
    if (!effect) throw refusal('unknown-tool', `\`${invocation.tool}\` is no longer available.`);
    return effect(invocation.input, call);
  }

  async #inTurn(options: CallOptions, work: (signal: AbortSignal) => Result | Promise<Result>): Promise<Result> {
    const { flows } = this.#backoffice;
    try {
      return await this.turns.take(options, (signal) => {
        signal.addEventListener('abort', () => flows.forEach((flow) => flow.tryRelease() && flows.delete(flow)));
        this.toolsets.refresh();
        return work(signal);
      });
    } catch (thrown) {
      return thrown instanceof EarlyResult ? thrown.result : failure('failed', `The call failed: ${messageOf(thrown)}`);
    } finally {
      this.onChange?.();
    }
  }

  /** The toolset tools that have become available since the last result. */
  #announce(): Result {
    this.toolsets.refresh();
    const known = this.#announced;
    this.#announced = new Set(this.toolsets.tools.map(({ announcement }) => announcement));
    return unlessEmpty(
      'newTools',
      [...this.#announced].filter((announcement) => !known.has(announcement)),
    );
  }
}
