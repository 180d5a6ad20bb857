import type { Exchange } from '../generated/engine.ts';
import { abortable } from '../calls/abortable.ts';
import type { Registry } from '../umbraco/types.ts';
import { Frames } from './frames.ts';
import { watchImports } from './imports.ts';
import { watchRequests } from './requests.ts';
import { watchRouting } from './routing.ts';
import { Timers } from './timers.ts';

const QUIET_FRAMES = 3;
/** Umbraco's debounces are 100 ms. */
const DEBOUNCE_MS = 150;
/** Animations and repeating timers never end, so they delay a call by this much at most. */
const STIRRING_MS = 1000;
/** Work that was already this old when a call began is not the call's concern. */
export const STALE_MS = 5000;

/** Umbraco never says that it has finished. This follows its requests, imports, routers, frames and timers to tell. */
export class Activity {
  readonly #work = new Map<Promise<unknown>, number>();
  readonly #exchangeListeners = new Set<(exchange: Exchange) => void>();
  readonly #frames = new Frames(() => this.#calls > 0);
  readonly #timers = new Timers(() => this.#calls > 0);
  #calls = 0;
  #events = 0;
  #eventsWhenSettled = -1;

  constructor(registry: Registry) {
    watchImports(registry, (module) => this.track(module));
    watchRouting((step) => this.track(step));
    watchRequests((outcome) =>
      this.track(
        outcome.then((exchange) => exchange && this.#exchangeListeners.forEach((listener) => listener(exchange))),
      ),
    );
    new PerformanceObserver(() => this.#events++).observe({ type: 'resource' });
  }

  /** The page is not settled until this has. */
  track(work: Promise<unknown>): void {
    const ended: Promise<unknown> = Promise.allSettled([work]).then(() => {
      this.#work.delete(ended);
      this.#events++;
    });
    this.#work.set(ended, performance.now());
    this.#events++;
  }

  /** Follows a call from now until `signal` is aborted. */
  follow(signal: AbortSignal, onExchange: (exchange: Exchange) => void): void {
    for (const [work, started] of this.#work) if (performance.now() - started > STALE_MS) this.#work.delete(work);
    this.#calls++;
    this.#frames.watch();
    this.#exchangeListeners.add(onExchange);
    signal.addEventListener('abort', () => {
      this.#calls--;
      this.#exchangeListeners.delete(onExchange);
    });
  }

  /** Stops waiting for whatever made a call run out of time. */
  forgetWork(): void {
    this.#work.clear();
  }

  /** Whether nothing has happened since the page last settled. */
  get isSettled(): boolean {
    return this.#events === this.#eventsWhenSettled && !this.#frames.areWaiting;
  }

  nextFrame(signal: AbortSignal): Promise<void> {
    return abortable(this.#frames.next(), signal);
  }

  /** Resolves once nothing is pending for a few frames. Timers up to `patience` milliseconds count as pending. */
  async settle(signal: AbortSignal, patience = DEBOUNCE_MS): Promise<void> {
    const started = performance.now();
    let lastEvent = started;
    for (let quiet = 0; quiet < QUIET_FRAMES;) {
      const [events, frames] = [this.#events, this.#frames.requested];
      await this.nextFrame(signal);
      if (this.#work.size > 0) await abortable(Promise.all(this.#work.keys()), signal);
      if (this.#events !== events) lastEvent = performance.now();
      const now = performance.now();
      const isStirring = this.#frames.requested !== frames || this.#timers.areRunning(DEBOUNCE_MS);
      // Counted from the start, since a page that polls would otherwise be waited on for ever.
      const isDelayed = this.#timers.areRunning(patience) && now - started < 2 * patience;
      const isBusy = this.#events !== events || isDelayed || (isStirring && now - lastEvent < STIRRING_MS);
      quiet = isBusy ? 0 : quiet + 1;
    }
    this.#eventsWhenSettled = this.#events;
  }

  /** For work that is not the call's own, such as a dashboard's requests: after `limit` milliseconds it is let be. */
  async settleWithin(signal: AbortSignal, limit: number): Promise<void> {
    try {
      await this.settle(AbortSignal.any([signal, AbortSignal.timeout(limit)]));
    } catch {
      signal.throwIfAborted();
      this.forgetWork();
    }
  }
}
