// Saving and publishing by the workspace's own buttons, and through the dialog that asks for cultures.
import type { Call, Subject } from '../../calls/call.ts';
import type { Result } from '../../calls/result.ts';
import { clickModalButton } from '../../tools/modals.ts';
import { permitCreating, runWorkspaceAction } from '../../tools/workspace.ts';
import { choiceIn } from '../../umbraco/modal-choice.ts';
import { flowOf } from '../../umbraco/modal-origin.ts';
import { workspaceButtons } from '../../umbraco/workspace-buttons.ts';
import { itemIn, type Workspace } from '../../umbraco/workspaces.ts';
import { mainButton } from '../modal/buttons.ts';
import { languagePicker } from '../modal/selection.ts';
import { permitAs } from '../policy.ts';
import { Editor } from './editor.ts';
import { chooseVariant, isContent, requireOnTop } from './workspace.ts';

const VERBS = {
  Save: { tool: 'umbraco_save_document', label: '#buttons_save' },
  SaveAndPublish: { tool: 'umbraco_save_and_publish_document', label: '#buttons_saveAndPublish' },
};

export type Verb = keyof typeof VERBS;

export function permitVerb(call: Call, verb: Verb, subject: Subject): Promise<void> {
  return permitAs(call, [VERBS[verb].tool, 'umbraco_run_workspace_action'], subject);
}

/** Gives the alias of the button, or its label where there is none by such an alias. */
async function permitButton(call: Call, workspace: Workspace, verb: Verb): Promise<string> {
  requireOnTop(call, workspace);
  const label = call.backoffice.localize(VERBS[verb].label);
  const buttons = workspaceButtons(call.backoffice, workspace);
  const button = buttons.find(({ id }) => id.endsWith(`.${verb}`)) ?? buttons.find((each) => each.label === label);
  await permitCreating(call, workspace);
  await permitVerb(call, verb, { ...call.backoffice.place, action: button?.manifest?.alias });
  return button?.id ?? label;
}

export async function save(call: Call, workspace: Workspace, verb: Verb, cultures?: string[]): Promise<Result> {
  const button = await permitButton(call, workspace, verb);
  const isStillOpen = (): boolean =>
    call.backoffice.workspaces.all.includes(workspace) && itemIn(workspace)?.unique === call.target?.unique;
  const editor = isContent(workspace) ? Editor.of(workspace) : undefined;
  const named =
    editor && cultures?.map((culture) => chooseVariant(call, editor.workspace, { culture }).toCultureString());
  let outcome = await runWorkspaceAction(call, button, named?.length ? named : undefined);

  const modal = call.backoffice.modals.top;
  const picker = modal?.element && languagePicker(modal.element);
  if (editor && modal?.element && picker && !outcome.isError) {
    const chosen = named?.length ? named : [...new Set([...picker.selection, ...editor.editedCultures])];
    try {
      picker.select(chosen);
      await call.settle();
      // These are the cultures that the call was permitted for.
      flowOf(call, modal).firstChoice = JSON.stringify(choiceIn(call.backoffice, modal));
      outcome = { ...(await clickModalButton(call, modal.key, mainButton(modal.element).id)), cultures: chosen };
    } catch (error) {
      if (!modal.context.isResolved()) modal.context.reject();
      throw error;
    }
    if (outcome.saved && isStillOpen()) for (const culture of chosen) editor.editedCultures.delete(culture);
  }
  return {
    ...outcome,
    ran: button,
    clicked: undefined,
    // The person may have opened another item in the same workspace by now.
    ...(isStillOpen() && {
      variants: editor?.variants(),
      hasUnsavedChanges: Boolean(workspace.getHasUnpersistedChanges?.()),
    }),
  };
}
