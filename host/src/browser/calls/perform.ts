import { LONGEST_TIMER_MS } from '../activity/timers.ts';
import { describeModal, messagesShownIn, modalReady } from '../umbraco/modals.ts';
import { collectNotifications } from '../umbraco/notifications.ts';
import { validationOf, type Workspace } from '../umbraco/workspaces.ts';
import type { Call } from './call.ts';
import type { Flow } from './flow.ts';
import { messageOf, unlessEmpty, type Result } from './result.ts';

/** A workspace waits this long after its first save before it moves to its new address. */
const REDIRECT_MS = 500;
/** A page whose own requests take longer than this has been reached all the same. */
const PAGE_LOAD_MS = 15_000;

export interface Step {
  /** Sets the work off, and does not wait for it. */
  start(): void;
  /** The workspace whose validation messages are the step's concern. */
  workspace?: Workspace;
  /** The modal that the step submits. If that stays open, the messages under its fields say why. */
  form?: Element;
  /** The page that it opens may fail requests of its own without the step having failed. */
  isNavigation?: boolean;
  /** Runs once the page has settled. It may throw a refusal. */
  verify?(): Promise<void>;
}

/** Takes one step of a flow, waits until the work is done or a modal wants an answer, and says what happened. */
export async function perform(call: Call, flow: Flow, step: Step): Promise<Result> {
  const { backoffice } = call;
  const { modals, workspaces } = backoffice;
  const before = {
    top: modals.top?.context,
    exchanges: call.exchanges.length,
    newWorkspaces: workspaces.all.filter((each) => each.getIsNew?.()),
  };
  const notifications = collectNotifications(call);
  const seen = watchModalsAndErrors(call, flow);

  call.signal.throwIfAborted();
  step.start();
  do {
    await call.until(() => !flow.isRunning || flow.hasOpenModal);
    await (step.isNavigation ? backoffice.activity.settleWithin(call.signal, PAGE_LOAD_MS) : call.settle());
  } while (flow.isRunning && !flow.hasOpenModal);
  // A handler that has not closed its modal may still be waiting on a timer, and so may any code of a package's.
  const isSameModal = before.top && before.top === modals.top?.context;
  if (!step.isNavigation && (isSameModal || flow.runsPackageCode)) await call.settle(LONGEST_TIMER_MS);
  if (before.newWorkspaces.some((each) => workspaces.all.includes(each) && each.getIsNew?.() === false))
    await call.settle(REDIRECT_MS);
  await modalReady(call);
  await step.verify?.();

  const { open } = modals;
  const validation = validationOf(backoffice, step.workspace);
  if (validation.length === 0 && step.form && step.form === modals.top?.element)
    validation.push(...messagesShownIn(step.form));
  const conclusion = call.ask('conclude', {
    isNavigation: Boolean(step.isNavigation),
    exchanges: call.exchanges.slice(before.exchanges),
    notifications,
    validation,
    thrown: flow.error,
    uncaught: before.top === open.at(-1)?.context ? seen.uncaught : undefined,
    wasDismissed: seen.wasDismissed,
    isModalOpen: open.length > 0,
    hasOpenedModal: open.length > 0 && before.top !== open.at(-1)?.context,
  });
  return {
    ...conclusion,
    location: backoffice.location,
    ...unlessEmpty('notifications', notifications),
    ...unlessEmpty('validation', validation),
    ...unlessEmpty(
      'modals',
      open.map((modal) => describeModal(backoffice, modal)),
    ),
  };
}

/** Gives the flow the modals that open during the call, and notes cancelled modals and uncaught errors. */
function watchModalsAndErrors(call: Call, flow: Flow): { wasDismissed: boolean; uncaught?: string } {
  const seen: ReturnType<typeof watchModalsAndErrors> = { wasDismissed: false };
  const known = new Set(call.backoffice.modals.open.map(({ context }) => context));
  // Navigating closes modals too, which is no cancellation. Only what was on top can have been pressed.
  void [...known]
    .at(-1)
    ?.onSubmit()
    .catch(() => (seen.wasDismissed = true));

  const subscription = call.backoffice.modals.manager?.modals.subscribe((contexts) => {
    for (const context of contexts) if (!known.has(context) && !context.isResolved()) flow.modals.add(context);
  });
  call.defer(() => subscription?.unsubscribe());

  const note = (thrown: unknown): void => {
    if (thrown instanceof Error) seen.uncaught ??= messageOf(thrown);
  };
  window.addEventListener('error', (event) => note(event.error), { signal: call.signal });
  window.addEventListener('unhandledrejection', (event) => note(event.reason), { signal: call.signal });
  return seen;
}
