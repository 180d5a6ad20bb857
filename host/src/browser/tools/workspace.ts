import type { Call, Subject } from '../calls/call.ts';
import { Flow } from '../calls/flow.ts';
import { nextCall, refusal, unlessEmpty, type Result } from '../calls/result.ts';
import { describeSave } from '../drafts/describe.ts';
import { performSave } from '../drafts/saving.ts';
import type { StableInputs } from '../generated/engine.ts';
import { lossesByAction } from '../person/losses.ts';
import { registered } from '../umbraco/extensions.ts';
import { navigate } from '../umbraco/navigation.ts';
import { workspaceButtons, type WorkspaceButton } from '../umbraco/workspace-buttons.ts';
import { editorOf, workspaceViews } from '../umbraco/workspace-views.ts';
import {
  entityTypeOf,
  itemIn,
  nameInWorkspace,
  openWorkspace,
  validationOf,
  type Workspace,
} from '../umbraco/workspaces.ts';
import { chooseControl, describeControls } from './controls.ts';
import type { Effects } from './effects.ts';

function subjectOf(call: Call, { manifest }: WorkspaceButton): Subject {
  const { place, workspaces } = call.backoffice;
  const open = itemIn(workspaces.top);
  return { tool: 'umbraco_run_workspace_action', action: manifest?.alias, ...place, items: open && [open] };
}

/** Enough to go on with, in the result of a call that opens a workspace. */
function describeWorkspace(call: Call, workspace: Workspace): Result {
  const buttons = workspaceButtons(call.backoffice, workspace).map((button) => ({
    ...button,
    subject: subjectOf(call, button),
  }));
  return {
    alias: workspace.workspaceAlias,
    name: nameInWorkspace(workspace),
    ...(workspace.getIsNew?.() && { isNew: true }),
    actions: describeControls(call, buttons),
  };
}

/** Adds the open workspace to the result of a navigation. */
export function withWorkspace(call: Call, result: Result): Result {
  const { top } = call.backoffice.workspaces;
  return top && result.completed ? { ...result, workspace: describeWorkspace(call, top) } : result;
}

/** However a new entity's workspace was reached, it is not saved where policy denies creating one. */
export async function permitCreating(call: Call, workspace: Workspace): Promise<void> {
  const creators = workspace.getIsNew?.() ? call.ask('creators', workspace.getEntityType()) : [];
  for (const attempt of creators) await call.permit({ ...attempt, granted: ['ask'] });
}

/** Presses a button of the workspace on top, by alias or label. `cultures` are those that the caller will choose. */
export async function runWorkspaceAction(call: Call, wanted: string, cultures?: string[]): Promise<Result> {
  const { backoffice } = call;
  const workspace = openWorkspace(backoffice);
  const isForIt = ({ conditions }: { conditions?: unknown }): boolean =>
    JSON.stringify(conditions ?? []).includes(`"${workspace.workspaceAlias}"`);
  const button = await chooseControl(call, {
    what: 'workspace action',
    wanted,
    shown: workspaceButtons(backoffice, workspace),
    registered: ['workspaceAction', 'workspaceActionMenuItem']
      .flatMap((type) => registered(backoffice, type))
      .filter((each) => each.alias === wanted || isForIt(each)),
    at: editorOf(workspace),
    next: nextCall('umbraco_get_workspace_info'),
  });
  const subject = subjectOf(call, button);
  await permitCreating(call, workspace);
  const preview = (): Result => ({
    action: button.label,
    name: nameInWorkspace(workspace),
    entityType: subject.entityType,
    ...(call.ask('intent', subject.action ?? '') !== 'other' && describeSave(workspace, cultures)),
  });
  const losses = lossesByAction(call, subject);
  await call.permit(subject, preview, losses);
  if (button.disabled)
    throw refusal('disabled', `\`${button.label}\` is disabled.`, nextCall('umbraco_get_workspace_info'));

  await call.spare(losses, preview, subject);

  const href = await call.wait(button.href());
  if (href) return { ran: button.id, ...(await navigate(call, href, { byAction: true })) };
  const flow = Object.assign(new Flow(call, subject), { workspace });
  return {
    ran: button.id,
    ...(await performSave(call, flow, { workspace, start: () => flow.run(() => button.run()) })),
  };
}

export const workspaceTools = {
  async umbraco_get_workspace_info(_input, call) {
    const { backoffice } = call;
    const workspace = backoffice.workspaces.top ?? openWorkspace(backoffice);
    await call.permit(backoffice.place);
    const views = await workspaceViews(call, workspace);
    backoffice.tellAgent();
    return {
      ...describeWorkspace(call, workspace),
      entityType: entityTypeOf(workspace),
      unique: workspace.getUnique?.() ?? null,
      isNew: Boolean(workspace.getIsNew?.()),
      hasUnsavedChanges: Boolean(workspace.getHasUnpersistedChanges?.()),
      views,
      ...unlessEmpty('validation', validationOf(backoffice, workspace)),
    };
  },

  umbraco_run_workspace_action: ({ action }, call) => runWorkspaceAction(call, action),
} satisfies Effects<StableInputs>;
