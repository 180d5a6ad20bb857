import type { Call } from '../../calls/call.ts';
import { refusal, type Result } from '../../calls/result.ts';
import { lineage } from '../../umbraco/dom.ts';
import { nameInWorkspace, type Workspace } from '../../umbraco/workspaces.ts';
import { fieldsIn, type Field } from '../page/fields.ts';
import { prepareTyping } from '../page/typing.ts';
import { chooseVariant, isContent, requireOnTop, type WantedVariant } from './workspace.ts';

export interface NamedWorkspace extends Workspace {
  setName?(name: string, variant?: object): void;
  getName?(variant?: object): string | undefined;
}

export const hasName = (workspace: Workspace): workspace is NamedWorkspace => 'setName' in workspace;

/** The first text field in the workspace's header, if it shows the name. */
export function nameField(workspace: NamedWorkspace): Field | undefined {
  const field = fieldsIn(workspace.getHostElement()).find(
    ({ element, type }) => type === 'text' && lineage(element).some(({ slot }) => slot === 'header'),
  );
  return field?.value === (workspace.getName?.() ?? nameInWorkspace(workspace) ?? '') ? field : undefined;
}

export async function setName(
  call: Call,
  workspace: NamedWorkspace,
  name: string,
  wanted: WantedVariant,
): Promise<Result> {
  requireOnTop(call, workspace);
  if (!name.trim()) throw refusal('invalid-input', 'A name cannot be empty.');
  let read = (): string | undefined => workspace.getName?.() ?? nameInWorkspace(workspace);
  let culture: string | undefined;
  if (isContent(workspace)) {
    // A segment has no name of its own.
    const variant = chooseVariant(call, workspace, wanted).toSegmentInvariant();
    if (workspace.readOnlyGuard.getIsPermittedForVariant(variant))
      throw refusal('disabled', 'The name is read-only here.');
    workspace.setName(name, variant);
    read = () => workspace.getName(variant);
    culture = variant.culture ?? undefined;
  } else {
    // Typing does more in some editors, such as making an alias, and is refused where the name is locked.
    const field = nameField(workspace);
    if (field) prepareTyping(call, field, name)();
    else workspace.setName?.(name);
  }
  await call.settle();
  if (read() !== name) throw refusal('failed', `The workspace did not take the name. It has \`${read() ?? ''}\`.`);
  return { completed: true, name, culture, hasUnsavedChanges: workspace.getHasUnpersistedChanges?.() };
}
