// An edit that saves in the same call. Policy judges the save before anything is changed, so the person is asked once.
import type { Call } from '../calls/call.ts';
import { EarlyResult, nextCall, refusal, type Result } from '../calls/result.ts';
import { describeSave } from '../drafts/describe.ts';
import type { FieldChange } from '../generated/engine.ts';
import { permitCreating } from '../tools/workspace.ts';
import { workspaceButtons } from '../umbraco/workspace-buttons.ts';
import { openWorkspace } from '../umbraco/workspaces.ts';
import { permitVerb, save } from './content/save.ts';

/** Takes the edit's outcome, and gives the call's. */
type Finish = (edited: Result) => Promise<Result>;

/** Says what the call will change, for its previews. If it is to save, this returns only if policy lets it. */
export async function announceEdit(call: Call, changes: FieldChange[], saves = false): Promise<Finish> {
  const { backoffice, describe } = call;
  call.describe = () => ({ action: 'Change', changes });
  const end = (edited: Result): Promise<Result> => {
    call.describe = describe;
    return Promise.resolve(edited);
  };
  if (!saves) return end;

  const workspace = openWorkspace(backoffice);
  const words = backoffice.localize('#buttons_save');
  const button = workspaceButtons(backoffice, workspace).find(
    ({ id, label }) => id.endsWith('.Save') || label === words,
  );
  if (!button) throw refusal('not-found', 'This page has no Save button.', nextCall('umbraco_get_workspace_info'));
  const { changes: earlier = [] } = describeSave(workspace) as { changes?: FieldChange[] };
  call.describe = () => ({ action: 'Save', changes: [...earlier, ...changes] });
  await permitCreating(call, workspace);
  await permitVerb(call, 'Save', { ...backoffice.place, action: button.manifest?.alias });

  return async (edited) => {
    if ((await end(edited)).isError) return edited;
    try {
      return { ...edited, ...(await save(call, workspace, 'Save')) };
    } catch (error) {
      if (error instanceof EarlyResult) return { ...error.result, hasUnsavedChanges: true };
      throw error;
    }
  };
}
