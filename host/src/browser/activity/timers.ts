/** No call waits for a timer longer than this. */
export const LONGEST_TIMER_MS = 1500;

/** Knows which short timers the page has set during a call: debounces and delayed redirects. */
export class Timers {
  readonly #running = new Set<{ delay: number }>();

  constructor(isCalling: () => boolean) {
    const setTimeout = window.setTimeout.bind(window);
    window.setTimeout = ((handler: TimerHandler, delay = 0, ...rest: unknown[]) => {
      const id = setTimeout(handler, delay, ...rest);
      if (isCalling() && delay <= LONGEST_TIMER_MS) {
        const timer = { delay };
        this.#running.add(timer);
        // A twin fires right after the page's own timer, however late that is.
        setTimeout(() => this.#running.delete(timer), delay);
      }
      return id;
    }) as typeof window.setTimeout;
  }

  areRunning(longestDelay: number): boolean {
    return [...this.#running].some(({ delay }) => delay <= longestDelay);
  }
}
