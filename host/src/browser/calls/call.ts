import type { Sent } from '../activity/requests.ts';
import { LOOKING, type Watch } from '../activity/watch.ts';
import type { Backoffice } from '../backoffice.ts';
import type { Attempt, Effect, Item, Questions, Stake } from '../generated/engine.ts';
import type { Loss } from '../person/edits.ts';
import { learnTreeRoots } from '../umbraco/trees.ts';
import { itemIn } from '../umbraco/workspaces.ts';
import { abortable } from './abortable.ts';
import { EarlyResult, nextCall, paused, refusal, unlessEmpty, type Result } from './result.ts';

/** What policy judges. The tool is the running one unless it is named. */
export type Subject = Partial<Attempt> & {
  /** What it is done to. */
  items?: Item[];
};

/**
 * What the caller is shown before confirming, and the person before approving. The dialog reads `action`, `name`,
 * `items`, `cultures`, `picked`, `changes` and `children`.
 */
export type Preview = () => Result | Promise<Result>;

/** What the person has allowed, for one run of a call. */
export interface Approval {
  id: number;
  /** Whether they were asked for policy's sake. */
  isOfPolicy: boolean;
  /** The marks of the losses that they were told of. */
  losses: string[];
}

export interface Invocation {
  tool: string;
  input: Record<string, unknown>;
  /** Whether the caller passed `confirm: true`. */
  confirmed: boolean;
  /** Whether it changes anything, or moves what the person is looking at. */
  acts?: boolean;
  isWrapped?: boolean;
  /** A test is its own person, so there is nobody to give way to. */
  isPersons?: boolean;
  approval?: Approval;
  /** What the names in its input were found to mean. An approved call runs for the items that the person was shown. */
  meanings?: Map<string, string>;
}

/** A call waits this long for the person to pause, or for an earlier write to be answered. */
export const GIVING_WAY_MS = 8000;

/** One running call of a tool. Everything that waits rejects once the call has ended. */
export class Call {
  readonly backoffice: Backoffice;
  readonly invocation: Invocation;
  readonly watch: Watch;
  /** `confirm` if the caller has confirmed, `ask` if the person has approved. */
  readonly granted: Effect;
  /** The open item that it is for. It takes no step once another is open. */
  target?: Item;
  /** What its result names. */
  items: Item[] = [];
  /** What every preview of this call starts from. */
  describe: Preview = () => ({});
  /** The last step that it has set off, which goes on whether or not the caller waits. */
  step?: { since: number; stake: Stake; isOver: boolean };
  /** Whether it reads through a package's code, whose failed requests are then its own. */
  concernsPackage = false;

  readonly #life = new AbortController();
  readonly #interest = new AbortController();

  constructor(backoffice: Backoffice, invocation: Invocation) {
    this.backoffice = backoffice;
    this.invocation = invocation;
    this.watch = backoffice.activity.watch(this.signal);
    this.granted = invocation.approval?.isOfPolicy ? 'ask' : invocation.confirmed ? 'confirm' : 'allow';
  }

  /** Aborted when the call ends, for whatever reason. */
  get signal(): AbortSignal {
    return this.#life.signal;
  }

  /** Aborted when the caller has left. The call then begins nothing new. */
  get givenUp(): AbortSignal {
    return this.#interest.signal;
  }

  giveUp(reason: unknown): void {
    this.#interest.abort(reason);
  }

  end(reason?: unknown): void {
    this.#life.abort(reason);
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
    return this.backoffice.activity.settle(this.watch, this.signal, patience);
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

  /** Whether it is held up by the person's typing. */
  get isGivingWay(): boolean {
    return (
      Boolean(this.invocation.acts) && !this.invocation.isPersons && this.backoffice.person.presence.untilPause > 0
    );
  }

  /** Returns when the page may be changed. Make the change at once, before anything else is waited for. */
  async proceed(): Promise<void> {
    if (!(await this.until(() => !this.isGivingWay, GIVING_WAY_MS))) throw this.typing();
    for (const signal of [this.signal, this.givenUp]) signal.throwIfAborted();
    if (this.backoffice.person.journal.isPaused) throw paused();
    this.requireTarget();
  }

  typing(): Error {
    const { tool, input } = this.invocation;
    return refusal('busy', 'The person is typing. Try again when they have paused.', nextCall(tool, input));
  }

  requireTarget(): void {
    const { target } = this;
    const { workspaces } = this.backoffice;
    if (!target || workspaces.all.some((each) => itemIn(each)?.unique === target.unique)) return;
    const open = itemIn(workspaces.top);
    const now = open ? `"${open.name ?? ''}" (\`${open.unique}\`)` : 'another page';
    const error = `The person has left "${target.name ?? ''}" (\`${target.unique}\`) for ${now}, so the call stopped.`;
    throw refusal('moved', error, nextCall('umbraco_get_location'));
  }

  /** What policy wants for this subject. Lists leave out what is denied. */
  effectOf(subject: Subject): Effect {
    return this.ask('judge', { tool: this.invocation.tool, ...subject }).effect;
  }

  /**
   * Returns only if policy lets the call go on. Call it before each thing that the tool is about to do. If the person
   * must be asked, they are told of `losses` in the same dialog.
   */
  async permit(subject: Subject, preview: Preview = () => ({}), losses: Loss[] = []): Promise<void> {
    // A rule for a section holds for the entity types that live there.
    if (subject.entityType) await learnTreeRoots(this, subject.entityType);
    this.signal.throwIfAborted();
    const { tool, input } = this.invocation;
    const granted = [this.granted, ...(subject.granted ?? [])];
    const { effect, risk, reason } = this.ask('judge', { tool, ...subject, granted });
    if (effect === 'allow') return;
    if (effect === 'deny') throw refusal('denied', reason);

    const details = { risk, ...(await this.#preview(preview, losses)) };
    if (effect === 'ask') throw await this.#askPerson(subject, details, losses, true);
    const next = nextCall(tool, { ...input, confirm: true });
    throw new EarlyResult({ completed: false, needsConfirmation: true, reason, preview: details, next });
  }

  /** Returns only if the person has nothing to lose, or has agreed to lose it. */
  async spare(losses: Loss[], preview: Preview, subject: Subject = {}, agreed: string[] = []): Promise<void> {
    const marks = [...agreed, ...(this.invocation.approval?.losses ?? [])];
    if (this.invocation.isPersons || losses.every(({ mark }) => marks.includes(mark))) return;
    throw await this.#askPerson(subject, await this.#preview(preview, losses), losses, false);
  }

  async #preview(preview: Preview, losses: Loss[]): Promise<Result> {
    const labels = this.invocation.isPersons ? [] : losses.map(({ label }) => this.backoffice.localize(label));
    return { ...(await this.describe()), ...(await this.wait(preview())), ...unlessEmpty('loses', labels) };
  }

  async #askPerson(subject: Subject, details: Result, losses: Loss[], isOfPolicy: boolean): Promise<Error> {
    await this.proceed();
    const before = this.invocation.approval;
    return new EarlyResult(
      this.backoffice.approvals.request(this, subject, details, {
        isOfPolicy: isOfPolicy || Boolean(before?.isOfPolicy),
        losses: [...(before?.losses ?? []), ...losses.map(({ mark }) => mark)],
      }),
    );
  }

  /** The requests of its last step that are that step's own. */
  get ownRequests(): (Sent & { isWrite: boolean })[] {
    return this.step ? this.watch.ownSince(this.step.since, this.step.stake) : [];
  }

  /** Ends the call if the server failed one of its requests, which would otherwise pass for an empty answer. */
  checkServer(): void {
    const isPackages =
      this.concernsPackage || this.backoffice.workspaces.top?.workspaceAlias?.startsWith('Umb.') === false;
    this.ask('checkServer', this.watch.trafficSince(this.watch.since, { ...LOOKING, isPackages }));
  }
}
