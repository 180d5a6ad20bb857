import { patch, undoAll, type Undo } from '../activity/patch.ts';
import type { PersonsEdits } from '../person/edits.ts';
import type { DraftWorkspace } from './draft.ts';
import { changedKeys, fieldsOf, pick, withFields, type Data } from './fields.ts';

/**
 * When a save is answered, Umbraco puts the server's copy into the workspace, whatever has happened there since. Until
 * this is undone, that copy replaces neither what the person has typed meanwhile nor another item that they have opened.
 */
export function shield(workspace: DraftWorkspace, edits: PersonsEdits): Undo {
  const { _data: store } = workspace;
  const unique = workspace.getUnique?.();
  const atStart = fieldsOf(store.getCurrent());
  // Umbraco gives a workspace its item's unique as soon as it begins to load it.
  let adopted = unique;
  const isLate = (about: unknown): boolean => about === unique && ![unique, adopted].includes(workspace.getUnique?.());
  let wasLate = false;

  const keepingTheirs = (data: Data): Data => {
    const shown = store.getCurrent();
    if (!shown || shown.unique !== data.unique) return data;
    const fields = fieldsOf(shown);
    const newer = data.unique === unique ? changedKeys(atStart, fields) : Object.keys(fields);
    const theirs = edits.keysIn(workspace).filter((key) => newer.includes(key));
    return theirs.length > 0 ? withFields(data, pick(fields, theirs), shown) : data;
  };
  return undoAll(
    patch(workspace, 'setUnique', (set) => (given: string) => {
      if (workspace.getUnique?.() === unique) adopted = given;
      if (!isLate(given)) set.call(workspace, given);
    }),
    patch(store, 'setPersisted', (set) => (data: Data) => isLate(data?.unique) || set.call(store, data)),
    patch(store, 'setCurrent', (set) => (data: Data) => {
      wasLate = isLate(data?.unique);
      if (!wasLate) set.call(store, data && keepingTheirs(data));
    }),
    patch(workspace, 'setIsNew', (set) => (isNew: boolean) => {
      const isSkipped = wasLate && !isNew && workspace.getData?.() !== undefined;
      wasLate = false;
      if (!isSkipped) set.call(workspace, isNew);
    }),
  );
}
