const setTimeout = window.setTimeout.bind(window);

const TICKER = 'onmessage = ({ data }) => setTimeout(() => postMessage(0), data)';

/** A background tab's timers fire once a second at best. A worker's are not held back. */
export class Clock {
  #worker?: Worker;
  #isRefused = false;

  /** Calls back at least once. Where a content security policy allows no such worker, the page's own timer does. */
  after(ms: number, callback: () => void): void {
    setTimeout(callback, ms);
    if (!document.hidden || this.#isRefused) return;
    try {
      this.#worker ??= this.#start();
      this.#worker.onmessage = callback;
      this.#worker.postMessage(ms);
    } catch {
      this.#isRefused = true;
    }
  }

  #start(): Worker {
    const script = URL.createObjectURL(new Blob([TICKER], { type: 'text/javascript' }));
    const worker = new Worker(script);
    worker.onerror = () => (this.#isRefused = true);
    URL.revokeObjectURL(script);
    return worker;
  }

  stop(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
  }
}
