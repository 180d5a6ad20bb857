// A step that saves the open item: nothing is overwritten unasked, and the result says what the server now holds.
import { UmbRequestReloadChildrenOfEntityEvent } from '@umbraco-cms/backoffice/entity-action';
import type { Call } from '../calls/call.ts';
import type { Flow } from '../calls/flow.ts';
import { perform, REDIRECT_MS, type Step } from '../calls/perform.ts';
import { failure, nextCall, unlessEmpty, type Result } from '../calls/result.ts';
import type { Intent, NextCall } from '../generated/engine.ts';
import { holdSteady } from '../person/steady-page.ts';
import { contextAt } from '../umbraco/dom.ts';
import { getItems } from '../umbraco/server.ts';
import { nameOf } from '../umbraco/trees.ts';
import { itemIn } from '../umbraco/workspaces.ts';
import { plainFields, resolveConflict } from './conflict.ts';
import { fieldAddress, fieldLabel, hasDraft, type DraftWorkspace } from './draft.ts';
import { changedKeys, fieldsOf, isContentData, parseKey, pick, type Data, type Fields } from './fields.ts';
import { adopt, asLoaded, correctStored, lastRead, readStored } from './server-copy.ts';
import { shield } from './shield.ts';

interface Save {
  call: Call;
  workspace: DraftWorkspace;
  unique: string;
  intent: Intent;
  wasNew: boolean;
  /** What was stored, and what was on screen, when the button was pressed. */
  base: Fields;
  shown: Fields;
}

/** New items whose first save got no answer, and that the server may yet have taken. */
const mayExist = new Set<string>();
/** A dialog that asks for cultures makes two steps of one save. */
const checked = new WeakSet<Call>();

export async function performSave(call: Call, flow: Flow, step: Step): Promise<Result> {
  const { workspace } = step;
  const { action = '' } = flow.subject;
  const intent = call.ask('intent', action);
  const unique = workspace?.getUnique?.();
  if (!hasDraft(workspace) || !workspace._detailRepository || !unique || intent === 'other')
    return perform(call, flow, step);

  call.target ??= itemIn(workspace);
  if (workspace.getIsNew?.() && mayExist.has(unique)) await catchUp(call, workspace, unique);
  else if (!workspace.getIsNew?.() && !checked.has(call)) await resolveConflict(call, workspace, unique, action);
  checked.add(call);

  await call.proceed();
  const { edits } = call.backoffice.person;
  const [base, shown] = [plainFields(workspace._data.getPersisted()), plainFields(workspace._data.getCurrent())];
  const save = { call, workspace, unique, intent, wasNew: Boolean(workspace.getIsNew?.()), base, shown };
  const theirs = call.invocation.isPersons ? [] : edits.keysIn(workspace);
  const lower = shield(workspace, edits);
  const outcome = await perform(call, flow, step).finally(lower);
  if (!call.ownRequests.some(({ isWrite }) => isWrite)) return outcome;
  const result = await reconcile(save, outcome);
  return {
    ...result,
    ...(await failedDescendants(call)),
    ...unlessEmpty('withPersonsEdits', result.saved ? theirs.map(fieldAddress) : []),
  };
}

const isOpen = ({ call, workspace, unique }: Pick<Save, 'call' | 'workspace' | 'unique'>): boolean =>
  call.backoffice.workspaces.all.includes(workspace) && itemIn(workspace)?.unique === unique;

async function catchUp(call: Call, workspace: DraftWorkspace, unique: string): Promise<void> {
  const stored = await readStored(call, workspace, unique);
  if (stored) await repair({ call, workspace, unique }, stored, {});
}

/** Umbraco takes a failed save to have stored nothing. `sent` is what the server has taken after all. */
async function repair(save: Pick<Save, 'call' | 'workspace' | 'unique'>, stored: Data, sent: Fields): Promise<void> {
  const { call, workspace } = save;
  const loaded = isOpen(save) && (await asLoaded(call, workspace, stored));
  if (!loaded || !isOpen(save)) return;
  const shown = fieldsOf(workspace._data.getCurrent());
  const unsaved = changedKeys({ ...fieldsOf(workspace._data.getPersisted()), ...sent }, shown);
  const parent = workspace.getIsNew?.() ? workspace._internal_getCreateUnderParent?.() : undefined;
  const over = new AbortController();
  holdSteady(call, {}, over.signal);
  const repairing = call.backoffice.person.edits.byAgent(async () => {
    adopt(workspace, loaded, pick(shown, unsaved));
    workspace.setIsNew(false);
    if (parent)
      contextAt<EventTarget>(call.backoffice.element, 'UmbActionEventContext')?.dispatchEvent(
        new UmbRequestReloadChildrenOfEntityEvent(parent),
      );
    await call.settle(REDIRECT_MS);
  });
  await repairing.finally(() => over.abort());
}

async function reconcile(save: Save, outcome: Result): Promise<Result> {
  const { call, workspace, unique, wasNew } = save;
  const own = call.ownRequests;
  const isTaken = own.some(({ isWrite, status = 0 }) => isWrite && status >= 200 && status < 300);
  const body = own.map((request) => request.isWrite && request.body).find(isContentData);
  // Only content has values that the server drops in silence.
  if (isTaken && outcome.completed && !body) return { ...outcome, saved: true };
  const isAnswer = ({ isWrite, path, status }: (typeof own)[number]): boolean =>
    !isWrite && status === 200 && path.endsWith(unique);
  const hasReadBack = isTaken && own.findLastIndex(isAnswer) > own.findLastIndex(({ isWrite }) => isWrite);
  const canRead = call.backoffice.workspaces.hostIn(workspace) && outcome.code !== 'session-expired';
  const stored = canRead
    ? await (hasReadBack ? lastRead : readStored)(call, workspace, unique).catch(() => undefined)
    : undefined;
  if (outcome.uncertain && wasNew) mayExist.add(unique);
  if (!stored)
    return { ...outcome, ...(isTaken && { saved: true }), ...(outcome.uncertain ? { next: saveAgain(save) } : {}) };

  const isContent = (key: string): boolean => parseKey(key).kind !== 'setting';
  const sentAll = body ? plainFields(body) : save.shown;
  const sent = body ? pick(sentAll, Object.keys({ ...sentAll, ...save.base }).filter(isContent)) : sentAll;
  const base = wasNew ? {} : pick(save.base, Object.keys(sent));
  const fields = plainFields(stored);
  const kept = call.ask('compareStored', { base, sent, stored: fields });
  if (!isTaken && !wasNew && kept.stored.length + kept.altered.length === 0)
    return {
      ...outcome,
      ...(kept.dropped.length > 0 && !outcome.uncertain && { saved: false }),
      ...(outcome.uncertain ? { next: saveAgain(save) } : {}),
    };
  if (!hasReadBack || workspace.getIsNew?.()) await repair(save, stored, sent);
  else if (body && isOpen(save)) {
    const shown = pick(save.shown, Object.keys(save.shown).filter(isContent));
    const { altered, dropped } = call.ask('compareStored', { base: sent, sent: shown, stored: fields });
    correctStored(workspace, stored, { saved: kept.stored, leftOut: [...altered, ...dropped] });
  }

  const report = (key: string): Result => ({
    ...fieldAddress(key),
    sent: sent[key] ?? null,
    stored: fields[key] ?? null,
  });
  const [altered, dropped] = body ? [kept.altered, kept.dropped] : [[], []];
  const facts = {
    saved: true,
    location: call.backoffice.location,
    ...unlessEmpty('altered', altered.map(report)),
    ...unlessEmpty('dropped', dropped.map(report)),
  };
  const isDone = outcome.completed || (outcome.uncertain && hasDoneItsWork(save, stored, body));
  if (!isDone) {
    const error = `${String(outcome.error)} The changes are saved all the same${save.intent === 'publish' ? ', as a draft' : ''}.`;
    return { ...outcome, ...facts, ...(outcome.isError ? { error } : {}), uncertain: undefined };
  }
  const noFailure = { isError: undefined, code: undefined, error: undefined, uncertain: undefined };
  const word = outcome.outcome ?? (save.intent === 'publish' ? 'published' : 'saved');
  const done = { ...outcome, ...noFailure, outcome: word, ...facts };
  if (dropped.length === 0) return { ...done, completed: true };
  const error = `It is saved, but the server did not keep ${dropped.map((key) => fieldLabel(workspace, key)).join(', ')}. See \`dropped\`.`;
  return { ...done, completed: false, ...failure('not-stored', error) };
}

/** For a save whose answer was lost, going by what the server holds. */
function hasDoneItsWork({ call, intent }: Save, stored: Data, body: unknown): boolean {
  if (intent !== 'publish') return intent === 'save';
  const cultures = (body as { culturesToPublish?: string[] } | undefined)?.culturesToPublish ?? [];
  const meant = cultures.length > 0 ? cultures : [call.target?.culture ?? null];
  const variants =
    stored.variants?.filter(
      ({ culture = null, segment }) => !segment && (culture === null || meant.includes(culture)),
    ) ?? [];
  return variants.length > 0 && variants.every(({ state }) => state === 'Published');
}

/** The same item under the same unique cannot be made twice. */
const saveAgain = ({ unique, intent }: Save): NextCall =>
  nextCall('umbraco_run_workspace_action', { action: intent === 'publish' ? 'Save and publish' : 'Save', unique });

/** Umbraco says only that publishing a branch failed. The server's answer has the keys. */
async function failedDescendants(call: Call): Promise<Result> {
  const failed = call.ownRequests.flatMap(
    ({ problem }) =>
      (problem as { failedBranchItems?: { id: string; operationStatus: string }[] } | undefined)?.failedBranchItems ??
      [],
  );
  if (failed.length === 0) return {};
  const items = await call.wait(
    getItems(
      'document',
      failed.slice(0, 40).map(({ id }) => id),
    ).catch(() => []),
  );
  const nameFor = (unique: string): string | undefined => {
    const item = items.find(({ id }) => id === unique);
    return item && nameOf(call.backoffice, item);
  };
  return {
    notPublished: failed.map(({ id, operationStatus }) => ({ unique: id, name: nameFor(id), reason: operationStatus })),
  };
}
