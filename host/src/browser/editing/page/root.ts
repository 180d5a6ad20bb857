import type { Backoffice } from '../../backoffice.ts';
import { descendants, isVisible } from '../../umbraco/dom.ts';

/** The first visible element of this name. The search does not go into trees, which can be large. */
export function firstShown(root: Element, name: string): Element | undefined {
  const isMeant = (element: Element): boolean => element.localName === name;
  return descendants(root, (element) => isMeant(element) || element.localName === 'umb-section-sidebar').find(
    (element) => isMeant(element) && isVisible(element),
  );
}

/** What the person is looking at: the top modal, else the section without its sidebar. */
export function pageRoot({ modals, element }: Backoffice): Element {
  return (
    modals.top?.element ??
    firstShown(element, 'umb-section-main') ??
    firstShown(element, 'umb-backoffice-main') ??
    element
  );
}
