// A step that replaces the editor on screen must not do so under the person's hands.
import type { Call, Subject } from '../calls/call.ts';
import { queryAll } from '../umbraco/dom.ts';
import type { Workspace } from '../umbraco/workspaces.ts';
import { workspacesHitBy } from './losses.ts';
import { postponeRedirect } from './redirect.ts';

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
  postponeRedirect(call, end);

  const onLeaving = (): void => {
    if (person.presence.actedSince(since) && person.presence.untilPause > 0) return;
    const gone = new AbortController();
    for (const each of [end, AbortSignal.timeout(LEAVING_MS)]) each.addEventListener('abort', () => gone.abort());
    lock(workspaces.all.slice(0, 1), gone.signal);
  };
  window.addEventListener('changestate', onLeaving, { signal: end });
}
