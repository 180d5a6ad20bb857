import { descendants, isVisible, queryAll, visibleText } from './dom.ts';

/** Umbraco's dialogs also offer their choices as menu items, references and cards. */
const PRESSABLE = /^(button|uui-button|uui-menu-item|umb-ref-item|uui-ref-node(-.+)?|uui-card(-.+)?)$/;
/** These hold many controls of their own, which are for the picker and editing tools. */
const OPAQUE = /^(umb-tree|umb-property|umb-workspace-action-menu|uui-input|uui-combobox|uui-select)$/;

interface Pressable extends HTMLElement {
  label?: string;
  name?: string;
  href?: string;
  color?: string;
  look?: string;
  disabled?: boolean;
  readonly?: boolean;
  state?: string;
  selectOnly?: boolean;
  selectableTarget?: HTMLElement;
}

export interface Button {
  /** Its element's id if that is unique, else made from its label. */
  id: string;
  label: string;
  element: Pressable;
}

export const isPressable = (element: Element): boolean => PRESSABLE.test(element.localName);
export const isOpaque = (element: Element): boolean => OPAQUE.test(element.localName);

/** What a person could press inside `root`. */
export function buttonsIn(root: Element): Button[] {
  const inside = isPressable(root) ? [root] : descendants(root, (element) => isPressable(element) || isOpaque(element));
  return named(inside.filter(isPressable));
}

/** Those of the elements that a person can see and tell by a label. */
export function named(elements: Element[]): Button[] {
  const labelled = (elements as Pressable[])
    .filter(isVisible)
    .map((element) => ({ element, label: labelOf(element) }))
    .filter(({ label }) => label);
  const taken = new Set<string>();
  return labelled.map(({ element, label }) => {
    const hasOwnId = element.id && labelled.filter((other) => other.element.id === element.id).length === 1;
    const stem = hasOwnId
      ? element.id
      : (label
          .toLowerCase()
          .match(/[\p{L}\p{N}]+/gu)
          ?.join('-') ?? 'button');
    let id = stem;
    for (let count = 2; taken.has(id); count++) id = `${stem}-${count}`;
    taken.add(id);
    return { id, label, element };
  });
}

function labelOf(element: Pressable): string {
  const isButton = element.localName.endsWith('button');
  const label = element.label || (isButton ? element.ariaLabel : element.name) || visibleText(element) || element.title;
  return label.replace(/(\.\.\.|…)$/, '').trim();
}

/** Clicks the part that a pointer would hit. */
export function press(element: Element): void {
  // The choices for new media and elements can only be selected, and ignore a click on the part that would open them.
  const { selectOnly, selectableTarget } = element as Pressable;
  const part = selectOnly
    ? selectableTarget
    : element.shadowRoot?.querySelector<HTMLElement>('#button, #open-part, #label-button');
  (part ?? (element as HTMLElement)).click();
}

/** Whether something in `root` shows that it is still at work. */
export function showsProgress(root: Element): boolean {
  const buttons = queryAll<Pressable>(root, 'uui-button');
  return (
    buttons.some(({ state }) => state === 'waiting') || queryAll(root, 'uui-loader, umb-view-loader').some(isVisible)
  );
}
