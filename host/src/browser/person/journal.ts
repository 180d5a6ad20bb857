const MOST_ENTRIES = 20;
const PAUSED = 'backoffice-navigator:paused';

export interface Entry {
  /** What was called, in words. */
  label: string;
  /** A word or two. Unset while it runs. */
  outcome?: string;
  name?: string;
  href?: string;
}

/** What the header shows of the agent. It announces `change`. */
export class Journal extends EventTarget {
  /** Newest first. */
  entries: Entry[] = [];

  /** It lasts through a reload, which an agent can cause. */
  #isPaused = sessionStorage.getItem(PAUSED) !== null;

  get isPaused(): boolean {
    return this.#isPaused;
  }

  set isPaused(isPaused: boolean) {
    this.#isPaused = isPaused;
    if (isPaused) sessionStorage.setItem(PAUSED, '');
    else sessionStorage.removeItem(PAUSED);
    this.dispatchEvent(new Event('change'));
  }

  get isActing(): boolean {
    return this.entries.some(({ outcome }) => outcome === undefined);
  }

  /** Gives the function that notes how it ended. */
  begin(label: string): (ending: Omit<Entry, 'label'>) => void {
    const entry = { label };
    this.entries = [entry, ...this.entries].slice(0, MOST_ENTRIES);
    this.dispatchEvent(new Event('change'));
    return (ending) => {
      Object.assign(entry, ending);
      this.dispatchEvent(new Event('change'));
    };
  }
}
