import { abortable } from '../calls/abortable.ts';
import type { Role, Traffic } from '../generated/engine.ts';
import type { Registry } from '../umbraco/types.ts';
import { Frames } from './frames.ts';
import { Habits } from './habits.ts';
import { patchImports } from './imports.ts';
import { Held, undoAll } from './patch.ts';
import { Requests, type Sent } from './requests.ts';
import { watchRouting } from './routing.ts';
import { Timers } from './timers.ts';
import { STALE_MS, Watch } from './watch.ts';

const QUIET_FRAMES = 3;
/** Umbraco's debounces are 100 ms. */
const DEBOUNCE_MS = 150;
/** Animations never end, so they delay a call by this much at most. */
const STIRRING_MS = 1000;

/**
 * Umbraco never says that it has finished. This follows its requests, imports, routers, frames and timers to tell.
 * Between calls it only listens: whatever takes a patch is patched while a call runs.
 */
export class Activity {
  /** The engine's view of whose a request is. Before there is an engine, each is given a moment. */
  judge = ({ exchanges }: Traffic): Role[] => exchanges.map(() => ({ wait: 'briefly', isOwn: false, isWrite: false }));

  readonly #work = new Map<Promise<unknown>, number>();
  readonly #watches = new Set<Watch>();
  readonly #frames = new Frames();
  readonly #timers = new Timers();
  readonly #habits = new Habits();
  /** All that the start of the backoffice needs. */
  readonly #loading: Held;
  readonly #acting: Held;
  #pending: Sent[] = [];
  #events = 0;
  #isStirred = true;

  constructor(registry: Registry) {
    const track = (work: Promise<unknown>): void => this.track(work);
    const requests = new Requests({
      onSend: (request) => {
        this.#isStirred = true;
        this.#pending = [...this.#pending.filter(({ endedAt }) => endedAt === undefined), request];
        for (const watch of this.#watches) watch.requests.push(request);
      },
      claims: (request) => [...this.#watches].some((watch) => watch.claims(request)),
    });
    this.#loading = new Held(() => undoAll(patchImports(registry, track), this.#frames.patch()));
    this.#acting = new Held(() =>
      undoAll(
        requests.patch((token) => this.#awaitToken(token)),
        this.#timers.patch(),
      ),
    );

    watchRouting(track);
    registry.extensions.subscribe(() => (this.#isStirred = true));
    window.addEventListener('changestate', () => (this.#isStirred = true));
    const onInput = (): void => {
      this.#isStirred = true;
      this.#habits.prompt();
    };
    for (const type of ['click', 'keyup', 'input']) window.addEventListener(type, onInput, true);
    new PerformanceObserver((list) => {
      for (const entry of list.getEntries() as PerformanceResourceTiming[]) {
        if (['fetch', 'xmlhttprequest'].includes(entry.initiatorType)) this.#habits.note(entry);
        else if (['script', 'other'].includes(entry.initiatorType)) this.#noteEvent();
      }
    }).observe({ type: 'resource' });
  }

  #noteEvent(): void {
    this.#events++;
    this.#isStirred = true;
    this.#timers.noteEvent();
  }

  /** Every request of Umbraco's client asks for a token, polls too, so only a wait that lasts is an event. */
  #awaitToken(token: Promise<unknown>): void {
    const ended: Promise<unknown> = Promise.allSettled([token]).then(() => this.#work.delete(ended));
    this.#work.set(ended, performance.now());
  }

  /** The page is not settled until this has. */
  track(work: Promise<unknown>): void {
    const ended: Promise<unknown> = Promise.allSettled([work]).then(() => {
      this.#work.delete(ended);
      this.#noteEvent();
    });
    this.#work.set(ended, performance.now());
    this.#noteEvent();
  }

  /** Follows the page from now until `signal` is aborted. The backoffice's start takes fewer patches than a call. */
  watch(signal: AbortSignal, { isStart = false } = {}): Watch {
    for (const [work, started] of this.#work) if (performance.now() - started > STALE_MS) this.#work.delete(work);
    const pending = this.#pending.filter(({ endedAt }) => endedAt === undefined);
    const watch = new Watch(pending, this.#habits, (traffic) => this.judge(traffic));
    if (signal.aborted) return watch;
    this.#watches.add(watch);
    this.#loading.holdUntil(signal);
    if (!isStart) this.#acting.holdUntil(signal);
    const prompt = this.#habits.prompt(Infinity);
    signal.addEventListener('abort', () => {
      this.#watches.delete(watch);
      prompt.end = performance.now();
    });
    return watch;
  }

  /** No other call waits for what this one has under way. */
  setAside({ requests }: Watch): void {
    this.#pending = this.#pending.filter((each) => !requests.includes(each));
  }

  /** Shows it no more requests. */
  unwatch(watch: Watch): void {
    this.#watches.delete(watch);
  }

  /** For a test, whose next call must wait for whatever its clicks have set off. */
  stayPatched(): void {
    const { signal } = new AbortController();
    this.#loading.holdUntil(signal);
    this.#acting.holdUntil(signal);
  }

  /** Stops waiting for whatever made a call run out of time. */
  forgetWork(): void {
    this.#work.clear();
  }

  /** Whether nothing has happened since the page last settled. */
  get isSettled(): boolean {
    return !this.#isStirred && !this.#frames.areWaiting;
  }

  nextFrame(signal: AbortSignal): Promise<void> {
    return abortable(this.#frames.next(), signal);
  }

  /** Resolves once nothing is pending for a few frames. Timers up to `patience` milliseconds count as pending. */
  async settle(watch: Watch, signal: AbortSignal, patience = DEBOUNCE_MS): Promise<void> {
    const started = performance.now();
    let lastEvent = started;
    for (let quiet = 0; quiet < QUIET_FRAMES;) {
      const [events, frames, before] = [this.#events, this.#frames.requested, performance.now()];
      await this.nextFrame(signal);
      if (watch.isBusyAfter(before, started) || this.#work.size > 0) this.#noteEvent();
      const now = performance.now();
      if (this.#events !== events) lastEvent = now;
      const isStirring = this.#frames.requested !== frames || this.#timers.areRunning(DEBOUNCE_MS);
      // Counted from the start, since a page that polls would otherwise be waited on for ever.
      const isDelayed = this.#timers.areRunning(patience) && now - started < 2 * patience;
      const isBusy = this.#events !== events || isDelayed || (isStirring && now - lastEvent < STIRRING_MS);
      quiet = isBusy ? 0 : quiet + 1;
    }
    this.#isStirred = false;
  }

  /** For work that is not the call's own, such as a dashboard's requests: after `limit` milliseconds it is let be. */
  async settleWithin(watch: Watch, signal: AbortSignal, limit: number): Promise<void> {
    const end = new AbortController();
    const stop = (): void => end.abort();
    for (const each of [signal, AbortSignal.timeout(limit)])
      each.addEventListener('abort', stop, { signal: end.signal });
    try {
      signal.throwIfAborted();
      await this.settle(watch, end.signal);
    } catch {
      signal.throwIfAborted();
      this.forgetWork();
    } finally {
      stop();
    }
  }
}
