import type { UmbModalContext } from '@umbraco-cms/backoffice/modal';
import { LONGEST_TIMER_MS } from '../activity/timers.ts';
import { LOOKING } from '../activity/watch.ts';
import { holdSteady } from '../person/steady-page.ts';
import { lineage } from '../umbraco/dom.ts';
import { withoutRepeats } from '../umbraco/modal-changes.ts';
import { choiceIn } from '../umbraco/modal-choice.ts';
import { describeModal, DISCARD_CHANGES, isOfSession, messagesShownIn, modalReady } from '../umbraco/modals.ts';
import { collectNotifications } from '../umbraco/notifications.ts';
import { itemIn, validationOf, type Workspace } from '../umbraco/workspaces.ts';
import type { Call } from './call.ts';
import type { Flow } from './flow.ts';
import { followAgent } from './follow-agent.ts';
import { messageOf, unlessEmpty, type Result } from './result.ts';

/** A workspace waits this long after its first save before it moves to its new address. */
export const REDIRECT_MS = 500;
/** A page whose own requests take longer than this has been reached all the same. */
const PAGE_LOAD_MS = 15_000;

export interface Step {
  /** Sets the work off, and does not wait for it. `over` is aborted when the step is. */
  start(over: AbortSignal): void;
  /** The workspace whose validation messages are the step's concern. */
  workspace?: Workspace;
  /** The modal that the step submits. If that stays open, the messages under its fields say why. */
  form?: Element;
  /** The page that it opens may fail requests of its own without the step having failed. */
  isNavigation?: boolean;
  /** It cancels or closes a modal, so no write is its doing. */
  isBackingOut?: boolean;
  /** Runs once the page has settled. It may throw a refusal. */
  verify?(): Promise<void>;
}

/** Takes one step of a flow, waits until the work is done or a modal wants an answer, and says what happened. */
export async function perform(call: Call, flow: Flow, step: Step): Promise<Result> {
  await call.proceed();
  const stake = step.isNavigation ? LOOKING : flow.stake;
  const taken = { since: performance.now(), stake, isOver: false };
  if (!step.isNavigation) call.step = taken;
  if (flow.subject.items) call.items = flow.subject.items;
  call.watch.stake = stake;
  const over = new AbortController();
  call.backoffice.crossedLoads.watchStep(call.watch.requests, over.signal);
  holdSteady(call, step.isBackingOut ? {} : flow.subject, over.signal);
  try {
    return await call.backoffice.person.edits.byAgent(() => take(call, flow, step, taken.since, over.signal));
  } finally {
    taken.isOver = true;
    over.abort();
    call.watch.stake = LOOKING;
    call.backoffice.recentWrites.note(call, flow.subject);
  }
}

async function take(call: Call, flow: Flow, step: Step, since: number, over: AbortSignal): Promise<Result> {
  const { backoffice } = call;
  const { modals, workspaces } = backoffice;
  const before = {
    modals: modals.working.map(({ context }) => context),
    described: modals.open.map((modal) => describeModal(backoffice, modal)),
    items: workspaces.all.map(itemIn),
    newWorkspaces: workspaces.all.filter((each) => each.getIsNew?.()),
  };
  const topBefore = before.modals.at(-1);
  const notifications = collectNotifications(call);
  const seen = watchModalsAndErrors(call, flow, since, over);

  step.start(over);
  // A workspace that the person has left never ends what it had begun.
  const isOver = (): boolean =>
    !flow.isRunning || flow.hasOpenModal || Boolean(flow.workspace && !workspaces.all.includes(flow.workspace));
  do {
    await call.until(isOver);
    await (step.isNavigation ? backoffice.activity.settleWithin(call.watch, call.signal, PAGE_LOAD_MS) : call.settle());
  } while (!isOver());
  // A handler that has not closed its modal may still be waiting on a timer, and so may any code of a package's.
  const isSameModal = topBefore && topBefore === modals.top?.context;
  if (!step.isNavigation && (isSameModal || flow.runsPackageCode)) await call.settle(LONGEST_TIMER_MS);
  if (before.newWorkspaces.some((each) => workspaces.all.includes(each) && each.getIsNew?.() === false))
    await call.settle(REDIRECT_MS);
  await modalReady(call);
  await step.verify?.();
  followAgent(call, flow, { since, items: before.items });

  const { open } = modals;
  const own = open.filter(({ context }) => flow.modals.has(context) || before.modals.includes(context));
  const top = own.at(-1);
  const hasOpenedModal = top !== undefined && !before.modals.includes(top.context);
  if (hasOpenedModal) flow.firstChoice = JSON.stringify(choiceIn(backoffice, top));
  const validation = validationOf(backoffice, step.workspace);
  if (validation.length === 0 && step.form && step.form === modals.top?.element)
    validation.push(...messagesShownIn(step.form));
  const conclusion = call.ask('conclude', {
    action: flow.subject.action,
    isNavigation: Boolean(step.isNavigation),
    traffic: call.watch.trafficSince(since),
    notifications,
    validation,
    thrown: flow.error,
    uncaught: topBefore === top?.context ? seen.uncaught : undefined,
    isBackingOut: Boolean(step.isBackingOut),
    wasDismissed: seen.wasDismissed,
    isModalOpen: top !== undefined,
    hasOpenedModal,
  });
  const writes = call.ownRequests.filter(({ isWrite }) => isWrite && !step.isNavigation);
  // Where some of the work was done, the caller needs to know which.
  const isPartial = !conclusion.completed && writes.length > 1;
  return {
    ...conclusion,
    ...(isPartial && { sent: writes.map(({ method, path, status }) => `${method} ${path}: ${status || 'no answer'}`) }),
    location: backoffice.location,
    ...unlessEmpty('notifications', notifications),
    ...unlessEmpty(
      'validation',
      validation.map((each) => (conclusion.completed ? { ...each, blocking: false } : each)),
    ),
    ...unlessEmpty(
      'modals',
      open.map((modal) => withoutRepeats(describeModal(backoffice, modal), before.described)),
    ),
  };
}

/** Gives the flow the modals that the step opens, and notes cancelled modals and uncaught errors. */
function watchModalsAndErrors(
  call: Call,
  flow: Flow,
  since: number,
  over: AbortSignal,
): { wasDismissed: boolean; uncaught?: string } {
  const { modals, person } = call.backoffice;
  const { isPersons } = call.invocation;
  const seen: ReturnType<typeof watchModalsAndErrors> = { wasDismissed: false };
  const known = new Set(modals.open.map(({ context }) => context));
  const noteDismissal = (context: UmbModalContext | undefined): void =>
    void context?.onSubmit().catch(() => (seen.wasDismissed = true));
  // Navigating closes modals too, which is no cancellation. Only what was on top can have been pressed.
  noteDismissal([...known].at(-1));

  const subscription = modals.manager?.modals.subscribe((contexts) => {
    for (const context of contexts.filter((each) => !known.has(each) && !each.isResolved())) {
      known.add(context);
      if (isOfSession(context.alias)) continue;
      if (!isPersons) person.keyGuard.arm(() => !context.isResolved());
      if (!isPersons && person.presence.pointedSince(since) && !isOpenedBy(context, flow)) continue;
      flow.modals.add(context);
      noteDismissal(context);
    }
  });
  // A later step of the same call opens modals of its own.
  over.addEventListener('abort', () => subscription?.unsubscribe());

  const note = (thrown: unknown): void => {
    if (thrown instanceof Error) seen.uncaught ??= messageOf(thrown);
  };
  window.addEventListener('error', (event) => note(event.error), { signal: call.signal });
  window.addEventListener('unhandledrejection', (event) => note(event.reason), { signal: call.signal });
  return seen;
}

/** The person's own actions run under elements on screen, and an agent's under a stage. */
function isOpenedBy(context: UmbModalContext, flow: Flow): boolean {
  if (flow.href !== undefined && String(context.alias) === DISCARD_CHANGES) return true;
  return (
    flow.isRunning &&
    lineage(context.getHostElement()).some(({ localName }) => localName === 'backoffice-navigator-stage')
  );
}
