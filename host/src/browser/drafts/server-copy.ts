import type { Call } from '../calls/call.ts';
import { refusal } from '../calls/result.ts';
import { current } from '../umbraco/types.ts';
import type { DraftWorkspace } from './draft.ts';
import { changedKeys, fieldsOf, nameKey, pick, withFields, type Data, type Fields } from './fields.ts';

/** The item as the server holds it now, or null if it holds none. */
export async function readStored(call: Call, workspace: DraftWorkspace, unique: string): Promise<Data | null> {
  const since = performance.now();
  const { data, error } = (await call.wait(workspace._detailRepository?.requestByUnique(unique))) ?? {};
  if (data) return data;
  if (error?.status === 404) return null;
  call.ask('checkServer', call.watch.trafficSince(since, { isPackages: true, acts: false, uniques: [] }));
  throw refusal('server-error', 'The server did not give its copy of the item.');
}

/** The same without a request, for when Umbraco has just read it. */
export async function lastRead(call: Call, workspace: DraftWorkspace, unique: string): Promise<Data | null> {
  return (
    current(await call.wait(workspace._detailRepository?.byUnique?.(unique))) ?? readStored(call, workspace, unique)
  );
}

/**
 * Puts right what a workspace takes to be stored in some fields. After a save, Umbraco 17.1 counts the cultures that it
 * left out as saved, and would drop their edits without asking. Both versions count a saved segment as unsaved.
 */
export function correctStored(
  { _data: store }: DraftWorkspace,
  stored: Data,
  keys: Record<'saved' | 'leftOut', string[]>,
): void {
  const believed = store.getPersisted();
  const unsaved = changedKeys(fieldsOf(believed), fieldsOf(store.getCurrent()));
  const wrong = [
    ...keys.saved.filter((key) => unsaved.includes(key)),
    ...keys.leftOut.filter((key) => !unsaved.includes(key)),
  ];
  if (believed && wrong.length > 0) store.setPersisted(withFields(believed, pick(fieldsOf(stored), wrong), stored));
  dropEmptySegments(store);
  acceptEchoes(store);
}

/** Rich text sets its value again after a save. Umbraco 17.1 then leaves out the `entityType`, and sees an edit in that. */
function acceptEchoes(store: DraftWorkspace['_data']): void {
  const [believed, shown] = [store.getPersisted(), store.getCurrent()];
  if (believed && shown && changedKeys(fieldsOf(believed), fieldsOf(shown)).length === 0)
    store.setPersisted({ ...believed, values: shown.values });
}

/** A value in a new culture gives each of its segments a variant. The server keeps none, so they stay unsaved for ever. */
function dropEmptySegments(store: DraftWorkspace['_data']): void {
  const shown = store.getCurrent();
  const used = [...(store.getPersisted()?.variants ?? []), ...(shown?.values ?? [])].map(nameKey);
  const variants = shown?.variants?.filter((variant) => !variant.segment || used.includes(nameKey(variant)));
  if (variants?.length !== shown?.variants?.length) store.setCurrent({ ...shown, variants });
}

/** With the defaults that the workspace fills in when it loads an item. */
export const asLoaded = (call: Call, workspace: DraftWorkspace, stored: Data): Promise<Data> =>
  call.wait(workspace._processIncomingData?.(stored) ?? stored);

/** Makes the server's copy the workspace's own, with `unsaved` on top of it. */
export function adopt({ _data: store }: DraftWorkspace, stored: Data, unsaved: Fields): void {
  const shown = store.getCurrent() ?? {};
  store.setPersisted(stored);
  store.setCurrent(withFields(stored, unsaved, shown));
}
