import { Held } from '../activity/patch.ts';
import { hearConsole, hearUncaught } from './errors.ts';

export interface Problem {
  kind: string;
  message: string;
  stack?: string;
  /** The address that was open. */
  page: string;
  at: number;
}

const MOST_KEPT = 200;

/** What has gone wrong in the page, from the moment that this is made. */
export class Problems {
  /** The console takes a patch, so it is heard only while the backoffice starts and while a call runs. */
  readonly console = new Held(() => hearConsole((error) => this.note(error)));

  readonly #life = new AbortController();
  readonly #start = new AbortController();
  #heard: Problem[] = [];
  #takenAt = 0;

  constructor() {
    hearUncaught((error) => this.note(error), this.#life.signal);
    this.console.holdUntil(this.#start.signal);
  }

  note(problem: Omit<Problem, 'page' | 'at'>): void {
    this.#heard = [...this.#heard.slice(1 - MOST_KEPT), { ...problem, page: location.href, at: performance.now() }];
  }

  since(moment: number): Problem[] {
    return this.#heard.filter(({ at }) => at > moment);
  }

  /** Those that this has not given before. */
  takeNew(): Problem[] {
    const fresh = this.since(this.#takenAt);
    this.#takenAt = performance.now();
    return fresh;
  }

  endStart(): void {
    this.#start.abort();
  }

  stop(): void {
    this.endStart();
    this.#life.abort();
  }
}
