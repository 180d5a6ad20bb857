import type { Call } from '../../calls/call.ts';
import { hasArrivedAt } from '../../calls/follow-agent.ts';
import { nextCall, refusal, type Result } from '../../calls/result.ts';
import { ANYWHERE, uniqueByName } from '../../search/by-name.ts';
import { clickModalButton, spareDiscarded } from '../../tools/modals.ts';
import { DISCARD_CHANGES } from '../../umbraco/modals.ts';
import { navigate } from '../../umbraco/navigation.ts';
import { isLoaded, itemIn } from '../../umbraco/workspaces.ts';
import { Editor } from './editor.ts';
import { isContent } from './workspace.ts';

/** Where documents are, as policy wants it. */
export const DOCUMENTS = { entityType: 'document', section: 'Umb.Section.Content' };

export const documentHref = (unique: string): string =>
  `section/content/workspace/document/edit/${encodeURIComponent(unique)}`;

export const documentKeyOf = (call: Call, wanted: string): Promise<string> =>
  uniqueByName(call, 'document', wanted, ANYWHERE);

/** Unsaved changes stop it at Umbraco's dialog, unless the call gives them up. */
export async function leaveFor(call: Call, href: string, discardChanges = false): Promise<Result> {
  const { modals, workspaces } = call.backoffice;
  const isAsking = (): boolean => modals.top?.alias === DISCARD_CHANGES;
  const isStaying = workspaces.all.some((each) => itemIn(each)?.unique === (call.ask('locate', href).unique ?? ''));
  if (discardChanges && !isStaying) await spareDiscarded(call);
  // An earlier call stopped there on its way to somewhere else.
  if (discardChanges && isAsking()) await clickModalButton(call, undefined, 'cancel');
  let outcome = await navigate(call, href);
  // An open block and the item that it is in each ask.
  while (discardChanges && isAsking()) outcome = await clickModalButton(call, undefined, 'confirm');
  return { ...outcome, clicked: undefined };
}

/** Makes a document that is open already the call's target. */
export function editorOnScreen(call: Call, unique: string): { outcome: Result; editor: Editor } | undefined {
  const [workspace] = call.backoffice.workspaces.all;
  const item = itemIn(workspace);
  if (!isContent(workspace) || item?.unique !== unique) return undefined;
  call.target = item;
  call.items = [item];
  call.backoffice.tellAgent();
  return { outcome: {}, editor: Editor.of(workspace) };
}

export async function openEditor(
  call: Call,
  href: string,
  discardChanges?: boolean,
): Promise<{ outcome: Result; editor?: Editor }> {
  const outcome = await leaveFor(call, href, discardChanges);
  if (!outcome.completed) return { outcome };
  if (!hasArrivedAt(call, href))
    throw refusal('moved', `The page has gone on, so \`${href}\` is not open.`, nextCall('umbraco_get_location'));
  const [workspace] = call.backoffice.workspaces.all;
  call.target = itemIn(workspace);
  if (isContent(workspace) && isLoaded(workspace)) return { outcome, editor: Editor.of(workspace) };
  call.checkServer();
  throw refusal(
    'not-found',
    `There is no document at \`${href}\`.`,
    nextCall('umbraco_search_entities', { query: '…' }),
  );
}
