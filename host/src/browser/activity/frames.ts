import { Clock } from './clock.ts';
import { Held, patch, undoAll, type Undo } from './patch.ts';

/** A visible tab that has drawn nothing for this long is as good as hidden. */
const STALLED_MS = 250;
const FRAME_MS = 16;

/**
 * Umbraco's router and extension lists move on animation frames, which a background tab never gets. While a call runs,
 * this gives the page the frames that the browser withholds.
 */
export class Frames {
  /** How many frames the page has asked for, endless animations aside. */
  requested = 0;

  readonly #request = window.requestAnimationFrame.bind(window);
  readonly #cancel = window.cancelAnimationFrame.bind(window);
  readonly #clock = new Clock();
  readonly #waiting = new Map<number, FrameRequestCallback>();
  readonly #recording = new Held(() => this.#record());
  #whileHidden = new AbortController();
  #isCalling = false;
  #next?: Promise<void>;
  #isStalled = false;

  constructor() {
    // What a hidden page asks for between two calls, the second must be able to give it.
    const follow = (): void => {
      this.#whileHidden.abort();
      if (document.hidden) this.#recording.holdUntil((this.#whileHidden = new AbortController()).signal);
    };
    document.addEventListener('visibilitychange', follow);
    follow();
  }

  patch(): Undo {
    const end = new AbortController();
    this.#recording.holdUntil(end.signal);
    this.#isCalling = true;
    if (this.areWaiting) void this.next();
    return () => {
      this.#isCalling = false;
      this.#clock.stop();
      end.abort();
    };
  }

  #record(): Undo {
    let drawing: FrameRequestCallback | undefined;
    return undoAll(
      patch(window, 'requestAnimationFrame', (request) => (callback: FrameRequestCallback) => {
        const draw = (time: number): void => {
          this.#waiting.delete(id);
          drawing = callback;
          try {
            callback(time);
          } finally {
            drawing = undefined;
          }
        };
        const id = request(draw);
        this.#waiting.set(id, draw);
        if (callback !== drawing) this.requested++;
        if (this.#isCalling) void this.next();
        return id;
      }),
      patch(window, 'cancelAnimationFrame', (cancel) => (id: number) => {
        this.#waiting.delete(id);
        cancel(id);
      }),
      () => this.#waiting.clear(),
    );
  }

  get areWaiting(): boolean {
    return this.#waiting.size > 0;
  }

  /** Resolves after the next frame, drawn or stood in for. */
  next(): Promise<void> {
    if (this.#next) return this.#next;
    // While frames are withheld, the one request that is still waiting tells when they are back.
    const isAsking = !this.#isStalled;
    let resolve: () => void;
    const next = (this.#next = new Promise<void>((each) => (resolve = each)));
    const end = (wasDrawn: boolean): void => {
      if (wasDrawn) this.#isStalled = false;
      if (this.#next !== next) return;
      this.#next = undefined;
      this.#isStalled ||= !wasDrawn && isAsking;
      if (!wasDrawn) this.#standIn();
      else if (this.areWaiting && this.#isCalling) void this.next();
      resolve();
    };
    if (isAsking) this.#request(() => end(true));
    this.#clock.after(document.hidden || this.#isStalled ? FRAME_MS : STALLED_MS, () => end(false));
    return next;
  }

  #standIn(): void {
    // One task each would be truer, but a microtask each keeps the order and lets one failure spare the rest.
    for (const id of this.#waiting.keys()) {
      queueMicrotask(() => {
        this.#cancel(id);
        this.#waiting.get(id)?.(performance.now());
      });
    }
  }
}
