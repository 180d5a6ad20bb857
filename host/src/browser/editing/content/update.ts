import { UmbVariantId } from '@umbraco-cms/backoffice/variant';
import type { Call } from '../../calls/call.ts';
import { EarlyResult, nextCall, refusal, unlessEmpty, type Result } from '../../calls/result.ts';
import { describeSave, describeValues } from '../../drafts/describe.ts';
import type { FieldChange, ToolsetInputs } from '../../generated/engine.ts';
import { getItems } from '../../umbraco/server.ts';
import { nameOf } from '../../umbraco/trees.ts';
import { itemIn } from '../../umbraco/workspaces.ts';
import { permitAs, VALUE_TOOLS } from '../policy.ts';
import { checkDrafts, culturesOf, draftsOf, enterDrafts, type Drafts } from './cultures.ts';
import { documentHref, documentKeyOf, DOCUMENTS, editorOnScreen, openEditor } from './open.ts';
import { permitVerb, save } from './save.ts';
import { languagesOf } from './structure.ts';

type Input = ToolsetInputs['umbraco_update_document'];

/** Finds the document, and makes it the call's item. */
async function plan(call: Call, input: Input): Promise<{ unique: string; drafts: Drafts }> {
  const key = await documentKeyOf(call, input.documentKey);
  const [item] = await call.wait(getItems('document', [key]).catch(() => []));
  call.checkServer();
  if (!item) {
    const next = nextCall('umbraco_search_entities', { query: '…' });
    throw refusal('not-found', `There is no document with the unique \`${key}\`.`, next);
  }
  call.items = [{ entityType: 'document', unique: item.id, name: nameOf(call.backoffice, item) }];
  if (item.isTrashed) throw refusal('disabled', 'It is in the recycle bin, where nothing can be changed.');
  const variesByCulture = Boolean(item.variants?.some(({ culture }) => culture));
  return { unique: item.id, drafts: draftsOf(call, input, variesByCulture) };
}

/** The whole effect, for a preview. What is unsaved in the open document is stored with it. */
export async function describeUpdate(call: Call, input: Input): Promise<Result> {
  const { unique, drafts } = await plan(call, input);
  const nameFor = (culture: string): string =>
    languagesOf(call.backoffice).find((each) => each.unique === culture)?.name ?? culture;
  const open = call.backoffice.workspaces.all.find((each) => itemIn(each)?.unique === unique);
  const unsaved = (open && (describeSave(open, culturesOf(drafts)).changes as FieldChange[] | undefined)) ?? [];
  const changes = [...drafts].flatMap(([culture, { name, values, blocks }]) =>
    [name === undefined ? {} : { Name: name }, values, ...blocks.flatMap((block) => [block.values, block.settings])]
      .flatMap((each) => describeValues(each))
      .map(({ field, value }) => ({ field: culture ? `${field} (${nameFor(culture)})` : field, value })),
  );
  return {
    action: input.publish ? 'Publish' : 'Save',
    name: call.items[0].name,
    ...unlessEmpty('cultures', culturesOf(drafts).map(nameFor)),
    changes: [...unsaved, ...changes],
  };
}

export async function updateDocument(input: Input, call: Call): Promise<Result> {
  const { unique, drafts } = await plan(call, input);
  const verb = input.publish ? 'SaveAndPublish' : 'Save';
  const alike = [
    ...(input.name !== undefined || input.names ? ['umbraco_set_document_name'] : []),
    ...((input.values ?? input.culturedValues ?? input.blocks) ? VALUE_TOOLS : []),
    ...(input.blocks ? ['umbraco_set_block_values'] : []),
  ];
  await permitVerb(call, verb, { ...DOCUMENTS, action: `Umb.WorkspaceAction.Document.${verb}` });
  await call.permit({ ...DOCUMENTS, tool: 'umbraco_open_document', risk: 'read' });
  await permitAs(call, alike, DOCUMENTS);

  const { editor, outcome } =
    editorOnScreen(call, unique) ?? (await openEditor(call, documentHref(unique), input.discardChanges));
  if (!editor) return outcome;
  const { workspace } = editor;
  try {
    await checkDrafts(
      call,
      drafts,
      (culture) => editor.content(call, { culture, segment: '' }),
      (culture) => workspace.getName(new UmbVariantId(culture)),
    );
    const adjusted = await enterDrafts(call, editor, drafts);
    return { ...(await save(call, workspace, verb, culturesOf(drafts))), ...unlessEmpty('adjusted', adjusted) };
  } catch (error) {
    if (!(error instanceof EarlyResult)) throw error;
    const hasUnsavedChanges = Boolean(workspace.getHasUnpersistedChanges?.());
    return { ...error.result, location: call.backoffice.location, hasUnsavedChanges };
  }
}
