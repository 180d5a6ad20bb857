import type { Backoffice } from '../backoffice.ts';
import type { Attempt, Effect, Exchange, Questions } from '../generated/engine.ts';
import { learnTreeRoots } from '../umbraco/trees.ts';
import { abortable } from './abortable.ts';
import { EarlyResult, nextCall, refusal, type Result } from './result.ts';

/** What policy judges. The tool is the running one unless it is named. */
export type Subject = Partial<Attempt>;

/** What the caller is shown before confirming, and the person before approving. */
export type Preview = () => Result | Promise<Result>;

export interface Invocation {
  tool: string;
  input: Record<string, unknown>;
  /** Whether the caller passed `confirm: true`. */
  confirmed: boolean;
}

/** One running call of a tool. Everything that waits rejects once the call is cancelled or out of time. */
export class Call {
  /** The requests that have ended since the call began. */
  readonly exchanges: Exchange[] = [];
  readonly backoffice: Backoffice;
  readonly invocation: Invocation;
  /** Aborted when the call ends, for whatever reason. */
  readonly signal: AbortSignal;
  /** `confirm` if the caller has confirmed, `ask` if the person has approved. */
  readonly granted: Effect;

  constructor(backoffice: Backoffice, invocation: Invocation, signal: AbortSignal) {
    this.backoffice = backoffice;
    this.invocation = invocation;
    this.signal = signal;
    backoffice.activity.follow(signal, (exchange) => this.exchanges.push(exchange));
    this.granted = backoffice.approvals.covers(invocation) ? 'ask' : invocation.confirmed ? 'confirm' : 'allow';
  }

  /** Asks the engine. Its refusals end the call. */
  ask<Name extends keyof Questions>(name: Name, question: Questions[Name]['question']): Questions[Name]['answer'] {
    return this.backoffice.engine.ask(name, question);
  }

  wait<T>(work: T | PromiseLike<T>): Promise<T> {
    return abortable(work, this.signal);
  }

  /** Waits until the page has nothing left to do. Timers up to `patience` milliseconds are waited for. */
  settle(patience?: number): Promise<void> {
    return this.backoffice.activity.settle(this.signal, patience);
  }

  /** Checks after each frame until `test` gives something, for `limit` milliseconds at most. */
  async until<T>(test: () => T, limit = Infinity): Promise<T> {
    const end = performance.now() + limit;
    let found = test();
    while (!found && performance.now() < end) {
      await this.backoffice.activity.nextFrame(this.signal);
      found = test();
    }
    return found;
  }

  /** Cleans up when the call ends. */
  defer(cleanUp: () => void): void {
    if (this.signal.aborted) cleanUp();
    else this.signal.addEventListener('abort', cleanUp);
  }

  /** What policy wants for this subject. Lists leave out what is denied. */
  effectOf(subject: Subject): Effect {
    return this.ask('judge', { tool: this.invocation.tool, ...subject }).effect;
  }

  /** Returns only if policy lets the call go on. Call it before each thing that the tool is about to do. */
  async permit(subject: Subject, preview: Preview = () => ({})): Promise<void> {
    // A rule for a section holds for the entity types that live there.
    if (subject.entityType) await learnTreeRoots(this, subject.entityType);
    this.signal.throwIfAborted();
    const { tool, input } = this.invocation;
    const granted = [this.granted, ...(subject.granted ?? [])];
    const { effect, risk, reason } = this.ask('judge', { tool, ...subject, granted });
    if (effect === 'allow') return;
    if (effect === 'deny') throw refusal('denied', reason);

    const details = { risk, ...(await this.wait(preview())) };
    if (effect === 'ask') throw new EarlyResult(this.backoffice.approvals.request(this.invocation, details));
    const next = nextCall(tool, { ...input, confirm: true });
    throw new EarlyResult({ completed: false, needsConfirmation: true, reason, preview: details, next });
  }

  /** Ends the call if the server failed one of its requests, which would otherwise pass for an empty answer. */
  checkServer(): void {
    this.ask('checkServer', this.exchanges);
  }
}
