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

  readonly #setTimeout = window.setTimeout.bind(window);
  /** By our own ids. Each gives up the browser's frame, and gives the page's callback. */
  readonly #waiting = new Map<number, () => FrameRequestCallback>();
  readonly #isCalling: () => boolean;
  #request = window.requestAnimationFrame.bind(window);
  #wrapper?: typeof requestAnimationFrame;
  #next?: Promise<void>;
  #isStalled = false;

  constructor(isCalling: () => boolean) {
    this.#isCalling = isCalling;
  }

  /** Stands between the page and its frames, unless it does already. Another script may have taken that place. */
  watch(): void {
    if (window.requestAnimationFrame === this.#wrapper) return;
    const request = (this.#request = window.requestAnimationFrame.bind(window));
    const cancel = window.cancelAnimationFrame.bind(window);
    window.requestAnimationFrame = this.#wrapper = (callback) => {
      // Negative, so that none is the id of a frame that was requested before.
      const id = -++this.requested;
      const frame = request((time) => this.#waiting.delete(id) && callback(time));
      this.#waiting.set(id, () => {
        this.#waiting.delete(id);
        cancel(frame);
        return callback;
      });
      if (this.#isCalling()) void this.next();
      return id;
    };
    window.cancelAnimationFrame = (id) => (this.#waiting.get(id) ?? cancel)(id);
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
      else if (this.areWaiting && this.#isCalling()) void this.next();
      resolve();
    };
    if (isAsking) this.#request(() => end(true));
    if (document.hidden) afterUnthrottled(FRAME_MS, () => end(false));
    else this.#setTimeout(() => end(false), this.#isStalled ? FRAME_MS : STALLED_MS);
    return next;
  }

  #standIn(): void {
    // One task each would be truer, but a microtask each keeps the order and lets one failure spare the rest.
    for (const id of this.#waiting.keys()) queueMicrotask(() => this.#waiting.get(id)?.()(performance.now()));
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
