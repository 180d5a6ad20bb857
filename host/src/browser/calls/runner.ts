// One call from its admission to its result: its target, its effect, and what the person sees of it.
import type { Backoffice } from '../backoffice.ts';
import type { Item, NextCall } from '../generated/engine.ts';
import { ANYWHERE, uniqueByName } from '../search/by-name.ts';
import { STABLE_EFFECTS } from '../tools/index.ts';
import { OwnTool } from '../toolsets/own.ts';
import { runToolsetTool } from '../toolsets/run.ts';
import type { ToolsetTool } from '../toolsets/toolsets.ts';
import { itemIn } from '../umbraco/workspaces.ts';
import { abortable } from './abortable.ts';
import { Call, type Invocation } from './call.ts';
import { asResult, failure, nextCall, refusal, type Result } from './result.ts';
import type { Departure } from './turns.ts';

export const CALL_TOOL = 'umbraco_call_tool';

/** Gives the open item if the tool acts on it, and refuses the call if that is not the one meant. */
export function aim(
  backoffice: Backoffice,
  { tool, input }: Pick<Invocation, 'tool' | 'input'>,
  offered?: ToolsetTool,
): Item | undefined {
  const { engine, workspaces, place } = backoffice;
  // Policy refuses it next, and the refusal here would name the item.
  if (engine.ask('judge', { tool, ...place, risk: 'read' }).effect === 'deny') return undefined;
  const open = itemIn(offered?.workspace ?? workspaces.top);
  const isWorkspaceTool = Boolean(
    offered?.workspace && !(offered.code instanceof OwnTool) && !offered.tool.annotations.readOnlyHint,
  );
  return engine.ask('aim', { tool, input, open, isWorkspaceTool }) ? open : undefined;
}

/** A `unique` that is not the open item's may be its name or path. */
async function aimByName(call: Call, offered?: ToolsetTool): Promise<Item | undefined> {
  const { backoffice, invocation } = call;
  const { tool, input } = invocation;
  try {
    return aim(backoffice, invocation, offered);
  } catch (moved) {
    const open = itemIn(offered?.workspace ?? backoffice.workspaces.top);
    // The refusal offers the same call for the open item only where `unique` names the item.
    const isItsUnique = (asResult(moved).next as NextCall | undefined)?.tool === tool;
    if (!open || !isItsUnique || typeof input.unique !== 'string' || input.unique === open.unique) throw moved;
    const unique = await uniqueByName(call, open.entityType, input.unique, ANYWHERE);
    await call.proceed();
    return aim(backoffice, { tool, input: { ...input, unique } }, offered);
  }
}

/** An earlier call's outcome that nobody has heard yet is no longer true of an item that this one changes. */
function supersedeWhatItChanges(call: Call): void {
  const { workspaces } = call.backoffice;
  const before = workspaces.all.map((workspace) => ({
    workspace,
    unique: itemIn(workspace)?.unique,
    data: workspace.getData?.(),
  }));
  call.defer(() => {
    const edited = before.filter(
      ({ workspace, unique, data }) =>
        workspaces.all.includes(workspace) && itemIn(workspace)?.unique === unique && workspace.getData?.() !== data,
    );
    const written = call.ownRequests.some(({ isWrite }) => isWrite) ? call.items : [];
    for (const { unique } of [...edited, ...written]) if (unique) call.ask('supersede', unique);
  });
}

async function carryOut(call: Call, offered: ToolsetTool | undefined): Promise<Result> {
  const { backoffice, invocation } = call;
  if (invocation.isWrapped) await call.permit({ tool: CALL_TOOL });
  if (invocation.acts) {
    await backoffice.undelivered.giveWay(call);
    await call.proceed();
    call.target = await aimByName(call, offered);
    if (call.target) call.items = [call.target];
    supersedeWhatItChanges(call);
  }
  if (offered) return runToolsetTool(call, offered);
  const effect = STABLE_EFFECTS[invocation.tool as keyof typeof STABLE_EFFECTS] as
    ((input: unknown, call: Call) => Promise<Result>) | undefined;
  if (!effect) throw refusal('unknown-tool', `\`${invocation.tool}\` is no longer available.`);
  return effect(invocation.input, call);
}

/** Every result names what the call touched. A refusal of policy names nothing. */
function named({ items }: Call, result: Result): Result {
  const briefs = items.map(({ entityType, unique, name }) => ({ entityType, unique, name }));
  if (briefs.length === 0 || result.code === 'denied') return result;
  const given = Object.fromEntries(Object.entries(result).filter(([, value]) => value !== undefined));
  return { ...(briefs.length === 1 ? briefs[0] : { items: briefs }), ...given };
}

function outcomeWord({ code, cancelled, pending, needsConfirmation, completed }: Result): string {
  if (typeof code === 'string') return code.replaceAll('-', ' ');
  if (cancelled) return 'cancelled';
  if (pending) return 'asked you';
  return needsConfirmation ? 'previewed' : completed === false ? 'begun' : 'done';
}

function hrefOf(backoffice: Backoffice, item: Item | undefined): string | undefined {
  if (!item?.unique) return undefined;
  const { engine, sectionAliases: sections } = backoffice;
  const { entityType, unique } = item;
  try {
    const section = engine.ask('home', { entityType, sections }).section ?? sections[0];
    return engine.ask('entityHref', { entityType, unique, section });
  } catch {
    // Not every entity has a workspace.
    return undefined;
  }
}

function noteInJournal(call: Call, outcome: Promise<Result>): void {
  const { backoffice, invocation } = call;
  const words = invocation.tool.replace(/^umbraco_/, '').replaceAll('_', ' ');
  const detail = [invocation.input.action, invocation.input.label].find((each) => typeof each === 'string');
  const end = backoffice.person.journal.begin(
    words.replace(/^./, (first) => first.toUpperCase()) + (detail ? `: ${detail}` : ''),
  );
  void outcome.then((result) => {
    const name = call.items.flatMap((item) => item.name ?? []).join(', ');
    end({
      outcome: outcomeWord(result),
      name,
      href: call.items.length === 1 ? hrefOf(backoffice, call.items[0]) : undefined,
    });
  });
}

/** Gives the call's result, or what its caller is told on leaving. */
export async function runCall(
  backoffice: Backoffice,
  invocation: Invocation,
  caller: AbortSignal,
  offered?: ToolsetTool,
): Promise<Result> {
  const { activity, flows, undelivered } = backoffice;
  const call = new Call(backoffice, invocation);
  backoffice.problems.console.holdUntil(call.signal);
  const outcome = call
    .wait(carryOut(call, offered))
    .catch(asResult)
    .then((result) => named(call, result))
    .finally(() => {
      call.end();
      for (const flow of flows) if (flow.tryRelease()) flows.delete(flow);
    });
  noteInJournal(call, outcome);
  try {
    return await abortable(outcome, caller);
  } catch (thrown) {
    const departure = thrown as Departure;
    const { code, message } = departure;
    if (code === 'timeout') activity.forgetWork();
    const reason = refusal(code, message);
    call.giveUp(reason);
    if (call.step && (!call.step.isOver || call.ownRequests.some(({ isWrite }) => isWrite)))
      return named(call, undelivered.leave(call, outcome, departure));
    const busy = code === 'timeout' && invocation.acts && (call.isGivingWay ? call.typing() : undelivered.busy());
    call.end(reason);
    return busy
      ? asResult(busy)
      : failure(code, `${message} It has sent no change to the server.`, nextCall('umbraco_get_location'));
  }
}
