// Looking through shadow roots.
import { UmbContextRequestEventImplementation } from '@umbraco-cms/backoffice/context-api';

const IGNORED = '[data-webmcp-ignore]';

function childrenOf(element: Element): Element[] {
  return [...(element.shadowRoot?.children ?? []), ...element.children];
}

/** Everything below `root`, except what is marked `data-webmcp-ignore` and what is inside an element that `isLeaf`. */
export function descendants(root: Element, isLeaf?: (element: Element) => boolean, found: Element[] = []): Element[] {
  for (const child of childrenOf(root)) {
    if (child.matches(IGNORED)) continue;
    found.push(child);
    if (!isLeaf?.(child)) descendants(child, isLeaf, found);
  }
  return found;
}

export function queryAll<Found extends Element = HTMLElement>(root: Element, selector: string): Found[] {
  return descendants(root).filter((element) => element.matches(selector)) as Found[];
}

/** The element itself, then its parents and the hosts of their shadow roots. */
export function lineage(element: Element | undefined): Element[] {
  if (!element) return [];
  return [element, ...lineage(element.parentElement ?? (element.getRootNode() as Partial<ShadowRoot>).host)];
}

export function isVisible(element: Element): boolean {
  const hasNoBox = getComputedStyle(element).display === 'contents';
  return hasNoBox ? childrenOf(element).some(isVisible) : element.checkVisibility({ visibilityProperty: true });
}

/** The text that a person sees in a node, slots resolved, leaving out the elements that `skip` accepts. */
export function visibleText(node: Node, skip: (element: Element) => boolean = () => false): string {
  const read = (node: Node): string => {
    if (node instanceof Text) return node.data;
    if (!(node instanceof Element) || node.matches(`style, script, svg, ${IGNORED}`) || skip(node)) return '';
    const { display } = getComputedStyle(node);
    if (display === 'none') return '';
    const slotted = node instanceof HTMLSlotElement ? node.assignedNodes() : [];
    const text = (slotted.length > 0 ? slotted : [...(node.shadowRoot ?? node).childNodes]).map(read).join('');
    return display === 'inline' ? text : ` ${text} `;
  };
  return read(node).replace(/\s+/g, ' ').trim();
}

/** The context that a consumer at `element` would get now. */
export function contextAt<Context>(element: Element, alias: string): Context | undefined {
  let found: Context | undefined;
  const accept = (context: unknown): boolean => {
    found = context as Context;
    return true;
  };
  element.dispatchEvent(new UmbContextRequestEventImplementation(alias, 'default', accept));
  return found;
}
