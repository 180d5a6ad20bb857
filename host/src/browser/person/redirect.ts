// Umbraco draws a new item's editor afresh after its first save, at a new address. That can wait for a pause.
import { patch, type Undo } from '../activity/patch.ts';
import type { Call } from '../calls/call.ts';
import { hasDraft } from '../drafts/draft.ts';
import { isCreating } from '../umbraco/hrefs.ts';

const isRedirect = (call: Call, url: unknown): boolean =>
  isCreating() && String(url).endsWith(`/edit/${call.target?.unique}`);

/** 17.1 takes the redirect for leaving, and offers to discard what was typed since the save, though it keeps that. */
function excuseRedirect(call: Call): Undo | undefined {
  const workspace = call.backoffice.workspaces.all.at(0);
  if (!isCreating() || !hasDraft(workspace)) return undefined;
  return patch(
    workspace,
    '_checkWillNavigateAway',
    (isLeaving) => (url: unknown) => !isRedirect(call, url) && isLeaving.call(workspace, url),
  );
}

export function postponeRedirect(call: Call, end: AbortSignal): void {
  const { presence } = call.backoffice.person;
  const postpone = (event: WindowEventMap['willchangestate']): void => {
    const { url } = event.detail;
    if (!isRedirect(call, url) || presence.untilPause === 0) return;
    event.preventDefault();
    const from = location.href;
    const resume = (): void => {
      if (location.href !== from) return;
      if (presence.untilPause > 0) return void setTimeout(resume, presence.untilPause);
      const undo = excuseRedirect(call);
      history.replaceState(null, '', url);
      undo?.();
    };
    AbortSignal.timeout(presence.untilPause).addEventListener('abort', resume);
  };
  window.addEventListener('willchangestate', postpone, { signal: end });
  const undo = excuseRedirect(call);
  if (undo) end.addEventListener('abort', undo);
}
