/** This long after a key, the person has paused. */
export const PAUSE_MS = 2000;

const NOT_TYPED_IN = ['button', 'submit', 'reset', 'image', 'checkbox', 'radio', 'range', 'file', 'color'];

export function isTextField(element: unknown): element is HTMLElement {
  if (element instanceof HTMLInputElement) return !NOT_TYPED_IN.includes(element.type) && !element.readOnly;
  return element instanceof HTMLTextAreaElement || (element instanceof HTMLElement && element.isContentEditable);
}

/** What the person is doing, going by the events that no script can make. */
export class Presence {
  /** Told before the page hears of an event. */
  readonly listeners = new Set<(event: Event, path: EventTarget[]) => void>();
  /** The field that they were last in. A modal that takes the focus does not change this. */
  field?: HTMLElement;

  #typedAt = -Infinity;
  #actedAt = -Infinity;
  #pointedAt = -Infinity;

  constructor() {
    for (const type of ['pointerdown', 'keydown', 'beforeinput', 'compositionupdate', 'drop', 'paste', 'input'])
      window.addEventListener(type, (event) => event.isTrusted && this.#note(event), true);
  }

  #note(event: Event): void {
    const path = event.composedPath();
    // In rich text, a pointer lands on a paragraph and a key on the editor.
    const field = path.filter(isTextField).at(path[0] instanceof HTMLElement && path[0].isContentEditable ? -1 : 0);
    this.#actedAt = performance.now();
    if (event.type === 'pointerdown') [this.field, this.#pointedAt] = [undefined, this.#actedAt];
    if (field && isTextField(path[0])) [this.field, this.#typedAt] = [field, this.#actedAt];
    for (const listener of this.listeners) listener(event, path);
  }

  /** For a key that was meant for their field, and went elsewhere. */
  noteTyping(): void {
    this.#typedAt = performance.now();
  }

  /** Milliseconds until they have paused, if they type no more. A click elsewhere ends their typing at once. */
  get untilPause(): number {
    return this.field ? Math.max(this.#typedAt + PAUSE_MS - performance.now(), 0) : 0;
  }

  actedSince(moment: number): boolean {
    return this.#actedAt >= moment;
  }

  pointedSince(moment: number): boolean {
    return this.#pointedAt >= moment;
  }
}
