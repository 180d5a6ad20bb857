import type { UmbNotificationContext } from '@umbraco-cms/backoffice/notification';
import { LONGEST_TIMER_MS } from '../../browser/activity/timers.ts';
import type { Backoffice } from '../../browser/backoffice.ts';
import type { Call } from '../../browser/calls/call.ts';
import { firstShown } from '../../browser/editing/page/root.ts';
import { contextAt, descendants, queryAll, visibleText } from '../../browser/umbraco/dom.ts';
import { pathOf } from '../../browser/umbraco/hrefs.ts';
import { isArriving } from '../../browser/umbraco/navigation.ts';
import { current } from '../../browser/umbraco/types.ts';
import { editorOf, workspaceViews, type View } from '../../browser/umbraco/workspace-views.ts';
import type { Workspace } from '../../browser/umbraco/workspaces.ts';
import type { SmokeBridge } from '../bridge.ts';
import type { Look, Outcome, Step } from '../generated/types.ts';
import { aliasOf, hrefsOf, mainOf, rawKeysIn, rawKeysOfLabels, stateOf } from './look.ts';
import { within } from './within.ts';

/** A view is given this long to come after the page has gone quiet, since Umbraco shows "Not found" while it waits. */
const GRACE_MS = 3000;
const PAUSE_MS = 100;

let isLeaving = false;

/** No view may hold the run back, as a new entity does to ask about its unsaved changes. Call it before any is drawn. */
export function overruleGuards(): void {
  window.addEventListener('willchangestate', (event) => isLeaving && event.stopImmediatePropagation());
}

function goTo(href: string): void {
  isLeaving = true;
  history.pushState(null, '', pathOf(href));
  isLeaving = false;
}

/** What the last view left open would otherwise be in this one's way, and in its screenshot. */
function clear({ modals, element }: Backoffice): void {
  for (const { context } of modals.working) context.reject();
  const toasts = contextAt<UmbNotificationContext>(element, 'UmbNotificationContext')?.notifications;
  for (const toast of current(toasts) ?? []) toast.close();
}

async function aboutWorkspace(
  call: Call,
  workspace?: Workspace,
): Promise<Pick<Look, 'hasEditor' | 'routes' | 'references'> & { tabs: View[] }> {
  const hasEditor = workspace && editorOf(workspace).localName === 'umb-workspace-editor';
  const { routes } = (workspace ?? {}) as { routes?: { getRoutes?(): { path: string }[] } };
  const references = Object.entries(workspace?.getData?.() ?? {}).map(([key, value]) => [
    key,
    (value as { unique?: unknown })?.unique,
  ]);
  return {
    hasEditor: Boolean(hasEditor),
    tabs: hasEditor ? await workspaceViews(call, workspace) : [],
    routes: routes?.getRoutes?.().map(({ path }) => String(path)) ?? [],
    references: Object.fromEntries(references.filter(([, unique]) => typeof unique === 'string')) as Look['references'],
  };
}

export async function visit(
  call: Call,
  { missedKeys }: SmokeBridge,
  { href, isPatient, canDraw }: Extract<Step, { step: 'visit' }>,
  timeoutMs: number,
): Promise<Outcome> {
  const { backoffice, watch, signal } = call;
  const { activity, workspaces, element } = backoffice;
  const deadline = performance.now() + timeoutMs;
  const settle = (): Promise<void> =>
    activity.settleWithin(watch, signal, Math.max(deadline - performance.now(), GRACE_MS));
  let hasThrown = false;
  window.addEventListener('navigationerror', () => (hasThrown = true), { signal });

  clear(backoffice);
  goTo(href);
  await settle();
  if (isPatient) await within(2 * LONGEST_TIMER_MS, call.settle(LONGEST_TIMER_MS)).catch(() => undefined);

  const quiet = performance.now();
  let seen = stateOf(backoffice);
  const isWorthWaiting = (): boolean => {
    const limit = Math.max(quiet + GRACE_MS, seen.state === 'loading' ? deadline : 0);
    return canDraw && !hasThrown && (seen.state !== 'drawn' || isArriving(backoffice)) && performance.now() < limit;
  };
  while (isWorthWaiting()) {
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    await settle();
    seen = stateOf(backoffice);
  }

  // A request that has had no answer by now would hold up every later wait.
  activity.setAside(watch);
  watch.requests.length = 0;
  const sidebar = firstShown(element, 'umb-section-sidebar');
  const look = {
    ...(hasThrown ? { state: 'threw' as const } : seen),
    hasSidebar: Boolean(sidebar && visibleText(sidebar)),
    present: [...new Set(descendants(element).flatMap((each) => aliasOf(each) ?? []))],
    ...(await aboutWorkspace(call, workspaces.all.at(0))),
  };
  const links = queryAll<HTMLAnchorElement>(mainOf(backoffice), 'a[href]').map((link) => link.href);
  return {
    look,
    links: hrefsOf(links),
    rawKeys: [...rawKeysOfLabels(look.tabs, missedKeys), ...(hasThrown ? [] : rawKeysIn(element, missedKeys))],
  };
}
