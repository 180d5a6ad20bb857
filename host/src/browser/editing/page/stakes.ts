// What is at stake in one part of a page: the tools whose rules hold there, and the person's edits.
import type { Call } from '../../calls/call.ts';
import { hasDraft } from '../../drafts/draft.ts';
import { parseKey } from '../../drafts/fields.ts';
import type { Loss } from '../../person/edits.ts';
import { lineage } from '../../umbraco/dom.ts';
import type { Workspace } from '../../umbraco/workspaces.ts';
import { isContentType } from '../content-type/workspace.ts';
import { nameField, nameKeyIn } from '../content/name.ts';
import { isContent } from '../content/workspace.ts';
import { VALUE_TOOLS } from '../policy.ts';

export const workspaceAround = ({ backoffice }: Call, element: Element): Workspace | undefined =>
  backoffice.workspaces.all.findLast((each) => lineage(element).includes(each.getHostElement()));

/** The outermost, which is the item's own. */
export const propertyAround = (element: Element): { alias?: string } | undefined =>
  lineage(element).findLast(({ localName }) => localName === 'umb-property') as { alias?: string } | undefined;

/** The tools that change what this field or button changes. */
export function toolsFor(call: Call, element: Element): string[] {
  const { all, top } = call.backoffice.workspaces;
  return [
    ...(propertyAround(element) ? VALUE_TOOLS : []),
    ...(top && element === nameField(top)?.element ? ['umbraco_set_document_name'] : []),
    ...(all.some(isContentType) ? ['umbraco_edit_content_type'] : []),
  ];
}

/** What the person has entered in a field, if its workspace does not know that to be saved. */
export function lossesInField(call: Call, element: Element): Loss[] {
  const { edits } = call.backoffice.person;
  const workspace = workspaceAround(call, element);
  const typed = edits.lossesAmong((field) => field === element);
  if (!hasDraft(workspace)) return typed;
  const alias = propertyAround(element)?.alias;
  const keys = edits.keysIn(workspace);
  const isInField = (key: string): boolean =>
    element === nameField(workspace)?.element ? key === nameKeyIn(workspace) : parseKey(key).alias === alias;
  return keys.some(isInField) ? edits.lossesIn(workspace, keys.filter(isInField)) : keys.length > 0 ? typed : [];
}

/** Only content says which value a picker or a button changes. Elsewhere it may be any that the person has edited. */
export function lossesAt(call: Call, element: Element): Loss[] {
  const workspace = workspaceAround(call, element);
  if (!workspace || (isContent(workspace) && propertyAround(element))) return lossesInField(call, element);
  return call.backoffice.person.edits.lossesIn(workspace);
}
