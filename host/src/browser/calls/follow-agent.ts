import type { Item } from '../generated/engine.ts';
import { lineage } from '../umbraco/dom.ts';
import { currentHref } from '../umbraco/hrefs.ts';
import { isKey, itemIn } from '../umbraco/workspaces.ts';
import type { Call } from './call.ts';
import type { Flow } from './flow.ts';

/** Whether the page is where an href leads. Umbraco adds a variant or a view, and picks a section's first dashboard. */
export function hasArrivedAt(call: Call, href: string): boolean {
  const [meant, now] = [href, currentHref()].map((each) => call.ask('locate', each));
  const held = itemIn(call.backoffice.workspaces.all.at(0))?.unique;
  const shown = [now.unique, ...(isKey(held) && isKey(meant.unique) ? [held] : [])];
  const isSameUnique = !meant.unique || shown.every((unique) => unique?.toLowerCase() === meant.unique?.toLowerCase());
  return meant.entityType
    ? meant.entityType === now.entityType && isSameUnique && (Boolean(meant.unique) || !now.unique)
    : !now.unique;
}

/**
 * Makes what a step has opened the agent's target. What the person opened meanwhile is not that, and neither is the
 * parent that Umbraco shows once an item is removed.
 */
export function followAgent(call: Call, flow: Flow, before: { since: number; items: (Item | undefined)[] }): void {
  const { backoffice } = call;
  const { top } = backoffice.workspaces;
  const open = itemIn(top);
  const isOpen = (item: Item | undefined): boolean =>
    item?.unique === open?.unique && item?.entityType === open?.entityType;
  if (flow.href === undefined && isOpen(before.items.at(-1))) return;

  const isItsDoing = (): boolean => {
    if (flow.href !== undefined) return hasArrivedAt(call, flow.href);
    if (backoffice.person.presence.pointedSince(before.since)) return false;
    const isInModal = lineage(top?.getHostElement()).some(
      ({ localName }) => localName === 'umb-backoffice-modal-container',
    );
    if (top?.getIsNew?.() || isInModal || before.items.some(isOpen)) return true;
    // A file's unique is its path, which its first save gives it.
    if (top && top === flow.workspace)
      return call.ownRequests.some(
        ({ created }) => created && decodeURIComponent(created) === decodeURIComponent(open?.unique ?? ''),
      );
    const { risk } = call.ask('judge', { tool: call.invocation.tool, ...flow.subject });
    return flow.stake.isPackages && risk !== 'restorable' && risk !== 'permanent';
  };
  if (!isItsDoing()) return;
  backoffice.tellAgent();
  if (call.target) call.target = open;
  if (open && (flow.href !== undefined || top?.getIsNew?.() || top === flow.workspace)) call.items = [open];
}
