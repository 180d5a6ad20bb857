import type { Call } from '../../calls/call.ts';
import { refusal, type Result } from '../../calls/result.ts';
import { keyOf, nameKey } from '../../drafts/fields.ts';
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
  const isInHeader = (above: Element[]): boolean =>
    above.some(({ slot }) => slot === 'header' || slot === 'variant-selector') &&
    !above.some(({ localName }) => localName === 'uui-box');
  const field = fieldsIn(workspace.getHostElement()).find(
    ({ element, type }) => type === 'text' && isInHeader(lineage(element)),
  );
  return field?.value === (workspace.getName?.() ?? nameInWorkspace(workspace) ?? '') ? field : undefined;
}

export async function setName(
  call: Call,
  workspace: NamedWorkspace,
  name: string,
  wanted: WantedVariant,
): Promise<Result> {
  await call.proceed();
  requireOnTop(call, workspace);
  if (!name.trim()) throw refusal('invalid-input', 'A name cannot be empty.');
  // A segment has no name of its own.
  const variant = isContent(workspace) ? chooseVariant(call, workspace, wanted).toSegmentInvariant() : undefined;
  if (variant && isContent(workspace) && workspace.readOnlyGuard.getIsPermittedForVariant(variant))
    throw refusal('disabled', 'The name is read-only here.');
  const read = (): string | undefined => workspace.getName?.(variant) ?? nameInWorkspace(workspace);
  const { edits } = call.backoffice.person;
  const keys = read() === name ? [] : [nameKeyIn(workspace, variant)];
  await call.spare(edits.lossesIn(workspace, keys), () => ({}));

  // Typing does more in some editors, such as making an alias, and is refused where the name is locked.
  const field = variant ? undefined : nameField(workspace);
  const enter = field ? prepareTyping(call, field, name) : () => workspace.setName?.(name, variant);
  edits.release(workspace, keys);
  await edits.byAgent(() => {
    enter();
    return call.settle();
  });
  call.requireTarget();
  if (read() !== name) throw refusal('failed', `The workspace did not take the name. It has \`${read() ?? ''}\`.`);
  return {
    completed: true,
    name,
    culture: variant?.culture ?? undefined,
    hasUnsavedChanges: workspace.getHasUnpersistedChanges?.(),
  };
}

export const nameKeyIn = (workspace: Workspace, variant = workspace.splitView?.getActiveVariants().at(0)): string =>
  isContent(workspace) ? nameKey({ culture: variant?.culture }) : keyOf({ kind: 'setting', alias: 'name' });
