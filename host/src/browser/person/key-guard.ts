import { lineage } from '../umbraco/dom.ts';
import { isTextField, PAUSE_MS, type Presence } from './presence.ts';

/** Umbraco's rich text editor, which puts itself on its element. */
interface RichText {
  editor?: {
    state: {
      tr: { insertText(text: string): unknown; delete(from: number, to: number): unknown };
      selection: { from: number; to: number };
    };
    view: { dispatch(change: unknown): void };
    commands: { splitBlock(): void };
  };
}

/** Does in a field what a key would have done. Under a modal, the field cannot be given the focus back. */
function deliver(field: HTMLElement, key: string): void {
  const isErasing = key === 'Backspace';
  const text = isErasing ? '' : key === 'Enter' ? '\n' : key;
  const { editor } = field as RichText;
  if (editor) {
    const { tr, selection } = editor.state;
    const from = selection.from - Number(selection.from === selection.to);
    if (key === 'Enter') editor.commands.splitBlock();
    else editor.view.dispatch(isErasing ? tr.delete(Math.max(from, 1), selection.to) : tr.insertText(text));
  } else if (field instanceof HTMLTextAreaElement || (field instanceof HTMLInputElement && key !== 'Enter')) {
    const { value, selectionStart } = field;
    const [start, end] = [selectionStart ?? value.length, field.selectionEnd ?? value.length];
    const from = isErasing && start === end ? Math.max(start - 1, 0) : start;
    field.value = value.slice(0, from) + text + value.slice(end);
    if (selectionStart !== null) field.setSelectionRange(from + text.length, from + text.length);
    field.dispatchEvent(new InputEvent('input', { bubbles: true, composed: true }));
    field.dispatchEvent(new Event('change', { bubbles: true }));
  }
}

const isInDialog = (path: Element[]): boolean =>
  path.some((each) => each.matches('umb-backoffice-modal-container, backoffice-navigator-approval'));

const isInName = (path: Element[]): boolean =>
  path.some((each) => each.matches('[data-mark="input:entity-name"], [data-mark="input:workspace-name"]'));

const isTyped = (key: string): boolean => [...key].length === 1 || key === 'Backspace' || key === 'Enter';

/**
 * A dialog that an agent opens, or the name of a page that it opens, takes the focus from the person's field. Until they
 * turn to it, with the pointer or with a Tab after a pause, their keys still go to that field, and press nothing.
 */
export class KeyGuard {
  readonly #presence: Presence;
  #guarded?: { field: HTMLElement; since: number };
  #threats: (() => boolean)[] = [];
  /** When a page that an agent set out for was last drawn. Its call may be over by the time Umbraco focuses the name. */
  #drawnAt = -Infinity;
  readonly #swallowed = new Set<string>();

  constructor(presence: Presence) {
    this.#presence = presence;
    // They may click or tab into a field between a call's start and its dialog.
    presence.listeners.add(({ type }) => {
      const { field } = presence;
      if (type === 'pointerdown' || (type === 'beforeinput' && !this.#guarded && !isInDialog(lineage(field))))
        this.#guarded = field && this.#isThreatened ? { field, since: performance.now() } : undefined;
    });
    let isAgentsPage = false;
    for (const type of ['pushstate', 'popstate']) window.addEventListener(type, () => (isAgentsPage = this.#isArmed));
    window.addEventListener('navigationend', () => isAgentsPage && (this.#drawnAt = performance.now()));
    window.addEventListener('keydown', (event) => event.isTrusted && this.#onKey(event), true);
    // Some browsers press a button when the space bar comes up.
    window.addEventListener('keyup', (event) => this.#swallowed.delete(event.code) && stop(event), true);
  }

  /** Call this before a dialog of an agent's takes the focus. `mayOpen` says for how long that can still happen. */
  arm(mayOpen: () => boolean): void {
    this.#threats = [...this.#threats.filter((each) => each()), mayOpen];
    let field = document.activeElement;
    while (field?.shadowRoot?.activeElement) field = field.shadowRoot.activeElement;
    // A field in an agent's earlier dialog, or one that Umbraco has focused by itself, is not theirs.
    const isTheirs = this.#presence.field !== undefined && !(this.#guarded && isInDialog(lineage(field ?? undefined)));
    if (isTextField(field) && isTheirs) this.#guarded = { field, since: performance.now() };
    else if (this.#guarded) this.#guarded.since = performance.now();
  }

  get #isArmed(): boolean {
    return this.#threats.some((each) => each());
  }

  get #isThreatened(): boolean {
    return this.#isArmed || performance.now() - this.#drawnAt < PAUSE_MS;
  }

  #onKey(event: KeyboardEvent): void {
    if (!this.#guarded) return;
    const { field, since } = this.#guarded;
    const path = event.composedPath().filter((each) => each instanceof Element);
    const [target] = path;
    const hasPaused = this.#presence.untilPause === 0;
    const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
    const isCovered = target === document.body || isInDialog(path);
    // On a page that an agent opens, Umbraco focuses the name a moment after the other fields can be typed in.
    const isStolen = !isCovered && field.isConnected && isInName(path) && this.#isThreatened;
    // After a first save, the fields are read-only until Umbraco has judged the permission to update.
    const isBarred = (field as Partial<HTMLInputElement>).readOnly && this.#isThreatened;
    const isDiverted = target === field ? isBarred : isCovered || isStolen;
    const hasTurned = isDiverted
      ? event.key === 'Tab' && hasPaused && performance.now() - since > PAUSE_MS
      : target !== field || event.key === 'Tab' || isShortcut;
    if (hasTurned) this.#guarded = undefined;
    if (!this.#guarded || !isDiverted || isShortcut || !(isTyped(event.key) || event.key === 'Tab' || !hasPaused))
      return;

    stop(event);
    if (isStolen) field.focus();
    this.#swallowed.add(event.code);
    this.#presence.field = field;
    this.#presence.noteTyping();
    if (field.isConnected && isTyped(event.key)) deliver(field, event.key);
  }
}

function stop(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}
