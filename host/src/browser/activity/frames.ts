/** A visible tab that has drawn nothing for this long is as good as hidden. */
const STALLED_MS = 250;
const FRAME_MS = 16;

/**
 * Umbraco's router and extension lists move on animation frames, which a background tab never gets. While a call runs,
 * this gives the page the frames that the browser withholds.
 */
export class Frames {
  /** How many frames the page has asked for. */
  requested = 0;

  readonly #request = window.requestAnimationFrame.bind(window);
  readonly #cancel = window.cancelAnimationFrame.bind(window);
  readonly #setTimeout = window.setTimeout.bind(window);
  readonly #waiting = new Map<number, FrameRequestCallback>();
  readonly #isCalling: () => boolean;
  #next?: Promise<void>;

  constructor(isCalling: () => boolean) {
    this.#isCalling = isCalling;
    window.requestAnimationFrame = (callback) => {
      const id = this.#request((time) => {
        this.#waiting.delete(id);
        callback(time);
      });
      this.#waiting.set(id, callback);
      this.requested++;
      if (this.#isCalling()) void this.next();
      return id;
    };
    window.cancelAnimationFrame = (id) => {
      this.#waiting.delete(id);
      this.#cancel(id);
    };
  }

  get areWaiting(): boolean {
    return this.#waiting.size > 0;
  }

  /** Resolves after the next frame, drawn or stood in for. */
  next(): Promise<void> {
    return (this.#next ??= new Promise((resolve) => {
      let isOver = false;
      const end = (wasDrawn: boolean): void => {
        if (isOver) return;
        isOver = true;
        this.#next = undefined;
        this.#cancel(id);
        if (!wasDrawn) this.#standIn();
        else if (this.areWaiting && this.#isCalling()) void this.next();
        resolve();
      };
      const id = this.#request(() => end(true));
      if (document.hidden) afterUnthrottled(FRAME_MS, () => end(false));
      else this.#setTimeout(() => end(false), STALLED_MS);
    }));
  }

  #standIn(): void {
    for (const [id, callback] of [...this.#waiting]) {
      // One task each would be truer, but a microtask each keeps the order and lets one failure spare the rest.
      queueMicrotask(() => {
        if (!this.#waiting.delete(id)) return;
        this.#cancel(id);
        callback(performance.now());
      });
    }
  }
}

/** A background tab's timers fire once a second at best. Messages are not held back. */
function afterUnthrottled(ms: number, callback: () => void): void {
  const due = performance.now() + ms;
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => {
    if (performance.now() < due) return port2.postMessage(null);
    port1.close();
    callback();
  };
  port2.postMessage(null);
}
