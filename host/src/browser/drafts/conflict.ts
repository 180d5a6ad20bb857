import type { Call } from '../calls/call.ts';
import { EarlyResult, failure, nextCall, refusal } from '../calls/result.ts';
import type { Merged } from '../generated/engine.ts';
import { itemIn } from '../umbraco/workspaces.ts';
import { fieldAddress, fieldLabel, unsavedKeys, type DraftWorkspace } from './draft.ts';
import { fieldsOf, pick, type Data, type Fields } from './fields.ts';
import { adopt, asLoaded, readStored } from './server-copy.ts';

/** As the server would be sent them. */
export const plainFields = (data: Data | undefined): Fields => JSON.parse(JSON.stringify(fieldsOf(data))) as Fields;

/** The tools that take `onConflict`, and what each calls the item. */
const SAVING_TOOLS: Partial<Record<string, string>> = {
  umbraco_run_workspace_action: 'unique',
  umbraco_save_document: 'unique',
  umbraco_save_and_publish_document: 'unique',
  umbraco_update_document: 'documentKey',
};

/**
 * A save sends the whole item, and the server takes it over whatever it holds. This returns only if that overwrites
 * nothing which somebody else has stored since the item was loaded, or the call says what to do about it.
 */
export async function resolveConflict(
  call: Call,
  workspace: DraftWorkspace,
  unique: string,
  action: string,
): Promise<void> {
  const { _data: store } = workspace;
  const stored = await readStored(call, workspace, unique);
  if (!stored) throw refusal('not-found', `The server no longer has \`${unique}\`, so nothing was saved.`);
  const compare = (loaded: Data): Merged =>
    call.ask('merge', {
      base: plainFields(store.getPersisted()),
      ours: plainFields(store.getCurrent()),
      theirs: plainFields(stored),
      theirsLoaded: plainFields(loaded),
    });
  const isUnchanged = ({ kept, clashes }: Merged): boolean => Object.keys(kept).length + clashes.length === 0;
  await call.proceed();
  if (isUnchanged(compare(stored))) return;
  const loaded = await asLoaded(call, workspace, stored);
  await call.proceed();
  const merged = compare(loaded);
  if (isUnchanged(merged)) return;

  const { kept, clashes } = merged;
  const { tool, input, confirmed } = call.invocation;
  const labels = (keys: string[]): string => keys.map((key) => fieldLabel(workspace, key)).join(', ');
  if (input.onConflict === undefined) {
    const keys = [...Object.keys(kept), ...clashes];
    const both =
      clashes.length > 0
        ? ` It was changed here too in ${labels(clashes)}: merging keeps their value there, and \`onConflict: "overwrite"\` ours.`
        : '';
    const error = `Somebody has saved "${itemIn(workspace)?.name ?? unique}" since it was opened, with changes to ${labels(keys)}, so nothing was saved. The \`next\` call keeps both.${both}`;
    const again = SAVING_TOOLS[tool] ? nextCall(tool, input) : nextCall('umbraco_run_workspace_action', { action });
    const next = nextCall(again.tool, {
      ...again.input,
      [SAVING_TOOLS[tool] ?? 'unique']: unique,
      onConflict: 'merge',
      ...(confirmed && { confirm: true }),
    });
    const [theirs, ours] = [fieldsOf(stored), fieldsOf(store.getCurrent())];
    const changed = keys.map((key) => ({
      ...fieldAddress(key),
      theirs: theirs[key] ?? null,
      ...(clashes.includes(key) && { ours: ours[key] ?? null }),
    }));
    throw new EarlyResult({ ...failure('conflict', error, next), completed: false, changed });
  }

  const { edits } = call.backoffice.person;
  const yielded = input.onConflict === 'merge' ? clashes : [];
  await call.spare(edits.lossesIn(workspace, yielded), () => ({ action: "Take another user's changes to" }));
  const ours = pick(
    fieldsOf(store.getCurrent()),
    unsavedKeys(workspace).filter((key) => !yielded.includes(key)),
  );
  await edits.byAgent(() => {
    adopt(workspace, loaded, { ...ours, ...kept });
    return call.settle();
  });
}
