import type { UmbModalContext, UmbModalManagerContext } from '@umbraco-cms/backoffice/modal';
import type { Backoffice } from '../backoffice.ts';
import type { Call } from '../calls/call.ts';
import { nextCall, refusal, type Result } from '../calls/result.ts';
import type { ValidationMessage } from '../generated/engine.ts';
import { buttonsIn, isOpaque, isPressable, showsProgress } from './buttons.ts';
import { contextAt, descendants, lineage, queryAll, visibleText } from './dom.ts';
import { pickerItems } from './picker-items.ts';
import { current } from './types.ts';

export const DISCARD_CHANGES = 'Umb.Modal.DiscardChanges';
export const SIGN_IN = 'Umb.Modal.AppAuth';

/** Umbraco opens these by the clock. */
const OF_SESSION = [SIGN_IN, 'Umb.Modal.AuthTimeout'];

const MOST_TEXT = 600;
export const MOST_ENTRIES = 40;
/** A modal that shows a spinner for longer than this, with nothing pending, is taken as it is. */
const PROGRESS_MS = 5000;

export interface Modal {
  key: string;
  alias: string;
  context: UmbModalContext;
  /** Absent until its module has loaded. */
  element?: Element;
}

export const isOfSession = (alias: unknown): boolean => OF_SESSION.includes(String(alias));

/** Umbraco's open modals, whoever opened them. */
export class Modals {
  readonly #backoffice: Backoffice;

  constructor(backoffice: Backoffice) {
    this.#backoffice = backoffice;
  }

  get manager(): UmbModalManagerContext | undefined {
    return contextAt(this.#backoffice.element, 'UmbModalManagerContext');
  }

  /** Oldest first. One that is only fading out is closed. */
  get open(): Modal[] {
    const contexts = (current(this.manager?.modals) ?? []).filter((context) => !context.isResolved());
    const elements = contexts.length > 0 ? this.#elements() : [];
    return contexts.map((context) => ({
      key: context.key,
      alias: String(context.alias),
      context,
      element: elements.find((element) => element.modalContext === context),
    }));
  }

  /** Those that somebody has opened to do some work in. */
  get working(): Modal[] {
    return this.open.filter(({ alias }) => !isOfSession(alias));
  }

  get top(): Modal | undefined {
    return this.open.at(-1);
  }

  #elements(): (Element & { modalContext?: unknown })[] {
    const isContainer = (element: Element): boolean => element.localName === 'umb-backoffice-modal-container';
    const containers = descendants(
      document.body,
      (element) => isContainer(element) || element === this.#backoffice.element,
    ).filter(isContainer);
    return containers.flatMap((container) => descendants(container, (element) => 'modalContext' in element));
  }
}

/** The open modal with this key, which must be the top one. With no key, the top one. */
export function modalFor(call: Call, key: string | undefined): Modal & { element: Element } {
  const { open } = call.backoffice.modals;
  const [top, modal] = [open.at(-1), key === undefined ? open.at(-1) : open.find((each) => each.key === key)];
  const next = nextCall('umbraco_list_modals');
  if (!top) throw refusal('not-found', 'No modal is open.');
  if (!modal) throw refusal('not-found', `No open modal has the key \`${key}\`. The top one has \`${top.key}\`.`, next);
  if (modal !== top) throw refusal('modal-open', `The modal \`${top.key}\` lies over this one.`, next);
  if (!modal.element) throw refusal('failed', `The modal \`${modal.alias}\` has not loaded.`, next);
  return { ...modal, element: modal.element };
}

export function modalInTheWay({ alias }: Modal): Error {
  return refusal(
    'modal-open',
    `The modal \`${alias}\` is open, so a click could not get there.`,
    nextCall('umbraco_list_modals'),
  );
}

/** Waits until the top modal, if there is one, can be used. */
export async function modalReady(call: Call): Promise<void> {
  const { modals } = call.backoffice;
  const isReady = (): boolean => {
    const { top } = modals;
    return !top || (top.element !== undefined && !showsProgress(top.element));
  };
  if (isReady()) return;
  await call.until(isReady, PROGRESS_MS);
  await call.settle();
}

export function describeModal(backoffice: Backoffice, { key, alias, element }: Modal): Result {
  if (!element) return { key, alias, buttons: [] };
  const headline = queryAll<HTMLElement & { headline?: string }>(element, 'uui-dialog-layout, umb-body-layout').find(
    (layout) => layout.headline,
  )?.headline;
  const words = visibleText(element, (inner) => isPressable(inner) || isOpaque(inner));
  const text = (headline && words.startsWith(headline) ? words.slice(headline.length) : words).trim();
  const buttons = buttonsIn(element).map(({ id, label, element }) => ({
    id,
    label,
    ...(element.disabled && { disabled: true }),
  }));
  const items = pickerItems(backoffice, element).map(({ unique, name, selected }) => ({
    unique,
    name,
    ...(selected && { selected }),
  }));
  const omitted = Math.max(buttons.length - MOST_ENTRIES, 0) + Math.max(items.length - MOST_ENTRIES, 0);
  return {
    key,
    alias,
    headline,
    ...(text && { text: text.length > MOST_TEXT ? `${text.slice(0, MOST_TEXT)}…` : text }),
    // A modal's own buttons come last, after whatever it lists.
    buttons: buttons.slice(-MOST_ENTRIES),
    ...(items.length > 0 && { items: items.slice(0, MOST_ENTRIES) }),
    ...(omitted > 0 && { omitted }),
  };
}

/** What a form has drawn under its invalid fields. */
export function messagesShownIn(form: Element): ValidationMessage[] {
  return queryAll(form, 'umb-form-validation-message, uui-form-validation-message').flatMap((holder) => {
    const messages = holder.shadowRoot?.querySelector('#messages');
    const message = messages && visibleText(messages);
    const property = lineage(holder).find((above) => 'dataPath' in above) as { dataPath?: string } | undefined;
    return message ? [{ path: property?.dataPath ?? '', message }] : [];
  });
}
