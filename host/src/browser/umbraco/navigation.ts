import type { Backoffice } from '../backoffice.ts';
import type { Call } from '../calls/call.ts';
import { Flow } from '../calls/flow.ts';
import { hasArrivedAt } from '../calls/follow-agent.ts';
import { perform } from '../calls/perform.ts';
import { EarlyResult, failure, nextCall, refusal, unlessEmpty, type Result } from '../calls/result.ts';
import { watchOvertaking } from '../person/overtaking.ts';
import { describeProblems } from '../problems/watch.ts';
import { showsDeadEnd } from './dead-ends.ts';
import { currentHref, isCreating, pathOf, toHref } from './hrefs.ts';
import { DISCARD_CHANGES, modalInTheWay } from './modals.ts';
import { isLoaded } from './workspaces.ts';

/** How long a workspace may take to appear once nothing else is pending. */
const WORKSPACE_MS = 5000;

/**
 * Checks that policy lets the call go to an address, and gives its href. An address that creates something is judged
 * as the actions that lead there, unless the call has come `byAction`.
 */
export async function permitAddress(call: Call, address: string, { byAction = false } = {}): Promise<string> {
  const href = toHref(address);
  const attempts = call.ask('visit', {
    tool: call.invocation.tool,
    href,
    sections: call.backoffice.sectionAliases,
    byAction,
  });
  for (const attempt of attempts) await call.permit(attempt, () => ({ action: `Open ${href}`, href }));
  return href;
}

/** Whether the address names a workspace that has yet to show its item. */
export function isArriving({ location, workspaces, element }: Backoffice): boolean {
  const [workspace] = workspaces.all;
  const hasItem = Boolean(location.unique) || isCreating();
  return Boolean(location.entityType) && !(workspace && (!hasItem || isLoaded(workspace))) && !showsDeadEnd(element);
}

/** Goes where a link would go. Unsaved changes stop it at Umbraco's dialog. */
export async function navigate(call: Call, address: string, { byAction = false } = {}): Promise<Result> {
  const { modals, workspaces } = call.backoffice;
  const href = await permitAddress(call, address, { byAction });
  if (modals.top?.alias === DISCARD_CHANGES) throw modalInTheWay(modals.top);

  await call.spare(call.backoffice.person.edits.looseLosses(document.body), () => ({
    action: 'Leave this page',
    items: [],
  }));

  const origin = currentHref();
  const since = performance.now();
  const { tool } = call.invocation;
  let hasThrown = false;
  // A page that was left while it loaded often throws, which says nothing of this one.
  window.addEventListener('navigationerror', ({ detail }) => (hasThrown ||= detail.slot.isConnected), {
    signal: call.signal,
  });
  let wasLeft = (): boolean => false;
  const flow = Object.assign(new Flow(call, { risk: 'read' }), { href });
  const problems = (): Result[] => {
    const unanswered = call.watch.requests.filter(({ status, startedAt }) => status === 0 && startedAt >= since);
    const failures = unanswered.map(({ path }) => ({ kind: 'failed-request', message: `${path} got no answer` }));
    return describeProblems([...failures, ...call.backoffice.problems.since(since)]);
  };
  const result = await perform(call, flow, {
    start(over) {
      history.pushState(null, '', pathOf(href));
      wasLeft = watchOvertaking(href, over);
    },
    isNavigation: true,
    async verify() {
      if (modals.top?.alias === DISCARD_CHANGES) return;
      if (isArriving(call.backoffice)) {
        await call.until(() => !isArriving(call.backoffice), WORKSPACE_MS);
        await call.settle();
      }
      const { entityType, unique } = call.ask('locate', currentHref());
      const meant = call.ask('locate', href);
      // A package's section may lead on to a page of its choice.
      const isOvertaken = meant.entityType ? wasLeft() : call.backoffice.person.presence.actedSince(since);
      if ((isOvertaken || (meant.unique !== undefined && !hasThrown)) && !hasArrivedAt(call, href)) {
        const error = `The page has gone on to \`${currentHref()}\`, so \`${href}\` is not open.`;
        throw refusal('moved', error, nextCall('umbraco_get_location'));
      }
      const isDeadEnd = (): boolean => showsDeadEnd(call.backoffice.element);
      const [workspace] = workspaces.all;
      const exists = !hasThrown && !isDeadEnd() && (!entityType || (workspace && (!unique || isLoaded(workspace))));
      // A redirect, or a modal in the address, can lead to another place than the one that was permitted.
      const { effect, reason } = call.ask('judge', { ...call.backoffice.place, tool, risk: 'read' });
      if (exists && effect !== 'deny') return;

      history.replaceState(null, '', pathOf(origin));
      await call.settle();
      if (exists) throw refusal('denied', reason);
      call.checkServer();
      if (hasThrown) {
        const thrown = call.backoffice.problems.since(since).find(({ kind }) => kind === 'uncaught-error');
        const error = `The page at \`${href}\` threw an error as Umbraco drew it, so \`${origin}\` is still open.`;
        throw new EarlyResult({
          ...failure('failed', `${error} ${thrown?.message ?? ''}`.trim()),
          problems: problems(),
        });
      }
      throw refusal(
        'not-found',
        `There is nothing at \`${href}\` that this user can open.`,
        nextCall('umbraco_find_landmark', { query: '…' }),
      );
    },
  });
  return { ...result, ...unlessEmpty('problems', problems()) };
}
