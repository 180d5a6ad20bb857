import { patch, type Undo } from './patch.ts';

/** No call waits for a timer longer than this. */
export const LONGEST_TIMER_MS = 1500;
/** A timer that has fired this often with nothing else happening is a clock or a poll. */
const MOST_FIRINGS = 2;

/** Knows which short timers the page has set during a call: debounces and delayed redirects. */
export class Timers {
  /** Each is known by its delay and its code. */
  readonly #running = new Set<{ delay: number; key: string }>();
  readonly #firings = new Map<string, number>();
  /** Those that set themselves again, as a block grid's does for ever once it has been left. */
  readonly #endless = new WeakSet<object>();

  patch(): Undo {
    this.#firings.clear();
    let firing: unknown;
    return patch(window, 'setTimeout', (setTimeout) => {
      const watched = (handler: TimerHandler, delay = 0, ...rest: unknown[]): unknown => {
        if (typeof handler === 'function' && handler === firing) this.#endless.add(handler);
        if (typeof handler !== 'function' || this.#endless.has(handler) || !(delay <= LONGEST_TIMER_MS))
          return setTimeout(handler, delay, ...rest);

        const timer = { delay, key: `${delay} ${Function.prototype.toString.call(handler)}` };
        const fire = (): void => {
          this.#firings.set(timer.key, (this.#firings.get(timer.key) ?? 0) + 1);
          firing = handler;
          try {
            Reflect.apply(handler, window, rest);
          } finally {
            firing = undefined;
          }
        };
        const id = setTimeout(fire, delay);
        this.#running.add(timer);
        // A twin fires right after the page's own timer, however late that is, and though that may be cleared.
        setTimeout(() => this.#running.delete(timer), delay);
        return id;
      };
      return watched as typeof window.setTimeout;
    });
  }

  /** Something has happened that may set off the same debounces again. */
  noteEvent(): void {
    this.#firings.clear();
  }

  areRunning(longestDelay: number): boolean {
    return [...this.#running].some(
      ({ delay, key }) => delay <= longestDelay && (this.#firings.get(key) ?? 0) < MOST_FIRINGS,
    );
  }
}
