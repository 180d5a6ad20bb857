const MEMORY_MS = 120_000;
const MOST_REMEMBERED = 1000;
/** What the page sends this soon after a click, a key or a call was prompted by it. */
const PROMPT_MS = 1000;
/** A long poll takes at least the one, and the next follows it within the other. */
const [LONG_MS, AT_ONCE_MS] = [500, 100];

interface Span {
  start: number;
  end: number;
}

/** What the page requests of its own accord. This reads the browser's timing entries, and patches nothing. */
export class Habits {
  #prompts: Span[] = [];
  #seen: (Span & { path: string; isUnprompted: boolean })[] = [];

  /** Something began that makes the page send requests. Set the span's `end` when it is over. */
  prompt(end = performance.now()): Span {
    const span = { start: performance.now(), end };
    this.#prompts = [
      ...this.#prompts.filter((each) => each.end > span.start - MEMORY_MS).slice(-MOST_REMEMBERED),
      span,
    ];
    return span;
  }

  note({ name, startTime: start, responseEnd: end }: PerformanceResourceTiming): void {
    const isUnprompted = !this.#prompts.some((prompt) => start >= prompt.start && start < prompt.end + PROMPT_MS);
    this.#seen = this.#seen.filter((each) => each.end > end - MEMORY_MS).slice(-MOST_REMEMBERED);
    this.#seen.push({ path: new URL(name).pathname, start, end, isUnprompted });
  }

  /** For a request that was sent during a call which began at `since`. */
  of(
    request: { method: string; path: string; startedAt: number },
    since: number,
  ): { wasUnderWay: boolean; unprompted: number } {
    const earlier = this.#seen.filter(({ path, start }) => path === request.path && start < request.startedAt - 1);
    const leadsToIt = ({ start, end }: Span): boolean =>
      request.method === 'GET' && end - start > LONG_MS && Math.abs(request.startedAt - end) < AT_ONCE_MS;
    return {
      wasUnderWay: earlier.some((each) => (each.start < since && each.end > since) || leadsToIt(each)),
      unprompted: earlier.filter(({ isUnprompted }) => isUnprompted).length,
    };
  }
}
