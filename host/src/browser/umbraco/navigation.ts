import type { Call } from '../calls/call.ts';
import { Flow } from '../calls/flow.ts';
import { perform } from '../calls/perform.ts';
import { nextCall, refusal, type Result } from '../calls/result.ts';
import { showsDeadEnd } from './dead-ends.ts';
import { currentHref, pathOf, toHref } from './hrefs.ts';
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
  for (const attempt of attempts) await call.permit(attempt, () => ({ href }));
  return href;
}

/** Goes where a link would go. Unsaved changes stop it at Umbraco's dialog. */
export async function navigate(call: Call, address: string, { byAction = false } = {}): Promise<Result> {
  const { modals, workspaces } = call.backoffice;
  const href = await permitAddress(call, address, { byAction });
  if (modals.top?.alias === DISCARD_CHANGES) throw modalInTheWay(modals.top);

  const origin = currentHref();
  const { tool } = call.invocation;
  let hasThrown = false;
  window.addEventListener('navigationerror', () => (hasThrown = true), { signal: call.signal });
  return perform(call, new Flow(call, { risk: 'read' }), {
    start: () => history.pushState(null, '', pathOf(href)),
    isNavigation: true,
    async verify() {
      if (modals.top?.alias === DISCARD_CHANGES) return;
      const { entityType, unique } = call.ask('locate', currentHref());
      const isDeadEnd = (): boolean => showsDeadEnd(call.backoffice.element);
      if (entityType && workspaces.all.length === 0 && !isDeadEnd()) {
        await call.until(() => workspaces.all.length > 0, WORKSPACE_MS);
        await call.settle();
      }
      const [workspace] = workspaces.all;
      const exists = !hasThrown && !isDeadEnd() && (!entityType || (workspace && (!unique || isLoaded(workspace))));
      // A redirect, or a modal in the address, can lead to another place than the one that was permitted.
      const { effect, reason } = call.ask('judge', { ...call.backoffice.place, tool, risk: 'read' });
      if (exists && effect !== 'deny') return;

      history.replaceState(null, '', pathOf(origin));
      await call.settle();
      if (exists) throw refusal('denied', reason);
      call.checkServer();
      if (hasThrown) throw refusal('failed', `The page at \`${href}\` threw an error as Umbraco drew it.`);
      throw refusal(
        'not-found',
        `There is nothing at \`${href}\` that this user can open.`,
        nextCall('umbraco_find_landmark', { query: '…' }),
      );
    },
  });
}
