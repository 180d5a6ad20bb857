// A step that replaces the editor on screen must not do so under the person's hands.
import type { Call, Subject } from '../calls/call.ts';
import { queryAll } from '../umbraco/dom.ts';
import type { Workspace } from '../umbraco/workspaces.ts';
import { workspacesHitBy } from './losses.ts';

/** An editor that is still there this long after the address has changed is not on its way out. */
const LEAVING_MS = 1000;

/** Until `end`, takes no typing into what is about to go. */
function lock(workspaces: Workspace[], end: AbortSignal): void {
  const editors = workspaces.flatMap((each) => queryAll(each.getHostElement(), 'umb-workspace-editor').at(0) ?? []);
  for (const editor of editors.filter(({ inert }) => !inert)) {
    editor.inert = true;
    end.addEventListener('abort', () => (editor.inert = false));
  }
}

/** Call this as a step starts, and abort `end` when it is over. */
export function holdSteady(call: Call, subject: Subject, end: AbortSignal): void {
  const { person, workspaces } = call.backoffice;
  if (call.invocation.isPersons) return;
  const since = performance.now();
  person.keyGuard.arm(() => !end.aborted);
  lock(workspacesHitBy(call, subject), end);

  // Umbraco draws a new item's editor afresh after its first save, at a new address. That can wait for a pause.
  const isRedirect = (url: unknown): boolean =>
    location.pathname.includes('/create/') && String(url).endsWith(`/edit/${call.target?.unique}`);
  const postpone = (event: Event): void => {
    const { url } = (event as CustomEvent<{ url: string }>).detail;
    if (!isRedirect(url) || person.presence.untilPause === 0) return;
    event.preventDefault();
    const from = location.href;
    const resume = (): void => {
      if (location.href !== from) return;
      if (person.presence.untilPause > 0) setTimeout(resume, person.presence.untilPause);
      else history.replaceState(null, '', url);
    };
    AbortSignal.timeout(person.presence.untilPause).addEventListener('abort', resume);
  };
  window.addEventListener('willchangestate', postpone, { signal: end });

  const onLeaving = (): void => {
    if (person.presence.actedSince(since) && person.presence.untilPause > 0) return;
    const gone = new AbortController();
    for (const each of [end, AbortSignal.timeout(LEAVING_MS)]) each.addEventListener('abort', () => gone.abort());
    lock(workspaces.all.slice(0, 1), gone.signal);
  };
  window.addEventListener('changestate', onLeaving, { signal: end });
}
