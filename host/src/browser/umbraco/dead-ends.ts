// How Umbraco shows that an address leads nowhere.
import { descendants, isVisible, lineage } from './dom.ts';

interface RouterSlot extends Element {
  match?: { fragments: { consumed: string; rest: string } } | null;
  getRouteMatch?(): RouterSlot['match'];
}

/** For a dashboard or view that is unknown or hidden, these draw their first one and leave the address as it is. */
function showsAnotherView(slot: RouterSlot): boolean {
  const { consumed, rest = '' } = slot.match?.fragments ?? {};
  if (consumed !== '' || !/^\/?(dashboard|view)\//.test(rest)) return false;
  const { host } = (lineage(slot).at(1)?.getRootNode() ?? {}) as Partial<ShadowRoot>;
  return Boolean(host?.matches('umb-section-main-views, umb-workspace-editor'));
}

export const showsDeadEnd = (root: Element): boolean =>
  descendants(root).some(
    (element) =>
      element.matches('umb-route-not-found, umb-route-forbidden') ||
      (element.matches('umb-entity-detail-not-found, umb-entity-detail-forbidden') && isVisible(element)) ||
      (element.localName === 'router-slot' && showsAnotherView(element)),
  );

/** A router keeps its last view on screen while the next one loads, and for good if that throws. */
export const showsEarlierView = (root: Element): boolean =>
  descendants(root, ({ localName }) => localName === 'umb-section-sidebar').some((slot: RouterSlot) => {
    const wanted = slot.localName === 'router-slot' && slot.match ? slot.getRouteMatch?.() : undefined;
    return wanted && wanted.fragments.consumed !== slot.match?.fragments.consumed;
  });
