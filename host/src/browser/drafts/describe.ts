import { unlessEmpty, type Result } from '../calls/result.ts';
import type { FieldChange } from '../generated/engine.ts';
import { itemIn, type Workspace } from '../umbraco/workspaces.ts';
import { fieldLabel, hasDraft, inWords, languageName, unsavedKeys } from './draft.ts';
import { fieldsOf, parseKey } from './fields.ts';

/** What a save would store, for a preview. Without `cultures`, it takes the open one and those that are changed. */
export function describeSave(workspace: Workspace, cultures?: string[]): Result {
  if (!hasDraft(workspace)) return {};
  const [fields, keys] = [fieldsOf(workspace._data.getCurrent()), unsavedKeys(workspace)];
  const chosen =
    cultures ??
    [...new Set([itemIn(workspace)?.culture, ...keys.map((key) => parseKey(key).culture)])].flatMap(
      (each) => each ?? [],
    );
  const isStored = (key: string): boolean => [null, ...chosen].includes(parseKey(key).culture ?? null);
  const changes = keys
    .filter(isStored)
    .map((key) => ({ field: fieldLabel(workspace, key), value: inWords(fields[key]) }));
  return {
    ...unlessEmpty(
      'cultures',
      chosen.map((culture) => languageName(workspace, culture)),
    ),
    ...unlessEmpty('changes', changes),
  };
}

export const describeValues = (values: Record<string, unknown> = {}): FieldChange[] =>
  Object.entries(values).map(([field, value]) => ({ field, value: inWords(value) }));
