import {
  UMB_CREATE_DOCUMENT_WORKSPACE_PATH_PATTERN,
  UmbDocumentItemRepository,
} from '@umbraco-cms/backoffice/document';
import { UmbDocumentTypeStructureRepository } from '@umbraco-cms/backoffice/document-type';
import type { Call } from '../../calls/call.ts';
import { EarlyResult, refusal, unlessEmpty, type Result } from '../../calls/result.ts';
import type { ToolsetInputs } from '../../generated/engine.ts';
import { entityMenu } from '../../umbraco/entity-menu.ts';
import { stageEntity } from '../../umbraco/entity-stage.ts';
import { explainAt } from '../../umbraco/explain.ts';
import { currentHref } from '../../umbraco/hrefs.ts';
import { permitAddress } from '../../umbraco/navigation.ts';
import { getItems } from '../../umbraco/server.ts';
import type { Entity } from '../../umbraco/types.ts';
import { permitAs, VALUE_TOOLS } from '../policy.ts';
import { accessInDocuments } from './access.ts';
import { checkDrafts, culturesOf, draftsOf, enterDrafts } from './cultures.ts';
import { documentHref, documentKeyOf, DOCUMENTS, editorOnScreen, leaveFor, openEditor } from './open.ts';
import { permitVerb, save } from './save.ts';
import { emptyContent, Structure } from './structure.ts';

type Input = ToolsetInputs['umbraco_create_document'];

interface AllowedType {
  unique: string;
  alias: string;
  name: string;
  description?: string;
}

const CREATE = 'Umb.EntityAction.Document.Create';

const parentOf = async (call: Call, wanted?: string | null): Promise<Entity> =>
  wanted && wanted !== '/'
    ? { entityType: 'document', unique: await documentKeyOf(call, wanted) }
    : { entityType: 'document-root', unique: null };

/** What the Create dialog of this parent offers. It is refused where the parent's menu has no Create. */
export async function allowedTypes(call: Call, structure: Structure, parent?: string | null): Promise<AllowedType[]> {
  const staged = await stageEntity(call, await parentOf(call, parent));
  const parentKey = staged.entity.unique;
  const { entityAction } = await entityMenu(call, staged);
  if (
    !entityAction.some(({ manifest }) =>
      [manifest.alias, (manifest as { overwrites?: unknown }).overwrites].flat().includes(CREATE),
    )
  ) {
    call.checkServer();
    throw refusal('hidden', (await explainAt(call, CREATE, staged.host, false)).summary);
  }
  const items = new UmbDocumentItemRepository(call.backoffice.element);
  const types = new UmbDocumentTypeStructureRepository(call.backoffice.element);
  call.defer(() => [items, types].forEach((repository) => repository.destroy()));
  const parentType = parentKey
    ? (await call.wait(items.requestItems([parentKey]))).data?.at(0)?.documentType.unique
    : null;
  // Before 18 there is only the first page.
  const request = 'requestAllAllowedChildrenOf' in types ? 'requestAllAllowedChildrenOf' : 'requestAllowedChildrenOf';
  const allowed = parentType === undefined ? undefined : await call.wait(types[request](parentType, parentKey));
  const described = (allowed?.data?.items ?? []).map(async ({ unique, name, description }) => ({
    unique: unique ?? '',
    alias: (await structure.contentType(call, unique ?? ''))?.alias ?? '',
    name: call.backoffice.localize(name),
    ...(description && { description }),
  }));
  const found = await Promise.all(described);
  call.checkServer();
  return found;
}

/** The unique of an allowed type, and the address at which a document of it is created. */
export async function chooseType(
  call: Call,
  structure: Structure,
  wanted: string,
  parentKey?: string | null,
): Promise<[string, string]> {
  const types = await allowedTypes(call, structure, parentKey);
  const choices = types.map(({ unique, alias, name }) => ({ id: unique, label: alias, also: name }));
  const { unique } =
    types.find(({ alias }) => alias === wanted) ??
    types[call.ask('choose', { what: 'allowed document type', wanted, choices })];
  const parent = await parentOf(call, parentKey);
  const href = UMB_CREATE_DOCUMENT_WORKSPACE_PATH_PATTERN.generateAbsolute({
    parentEntityType: parent.entityType,
    parentUnique: parent.unique,
    documentTypeUnique: unique,
  } as never);
  return [unique, await permitAddress(call, href)];
}

/** Going to the address of a new document that is open already would carry on with that one. */
export async function leaveTwin(call: Call, href: string, discardChanges?: boolean): Promise<Result | undefined> {
  const left = currentHref().startsWith(href) ? await leaveFor(call, 'section/content', discardChanges) : undefined;
  return left?.completed ? undefined : left;
}

/** The documents that a call began and did not finish, by address and names. A repeat must not make a second. */
const unfinished = new Map<string, Unfinished>();

interface Unfinished {
  unique: string;
  /** Whether the server has it, or may have. */
  isStored: boolean;
}

async function openDraft(
  call: Call,
  href: string,
  earlier: Unfinished | undefined,
  discardChanges?: boolean,
): ReturnType<typeof openEditor> {
  const shown = earlier && editorOnScreen(call, earlier.unique);
  if (shown) return shown;
  const items = earlier?.isStored ? await call.wait(getItems('document', [earlier.unique])) : [];
  const stored = items.find(({ isTrashed }) => !isTrashed);
  if (stored) return openEditor(call, documentHref(stored.id), discardChanges);
  const stopped = await leaveTwin(call, href, discardChanges);
  return stopped ? { outcome: stopped } : openEditor(call, href, discardChanges);
}

export async function createDocument(input: Input, call: Call): Promise<Result> {
  const { backoffice } = call;
  const verb = input.publish ? 'SaveAndPublish' : 'Save';
  await permitVerb(call, verb, { ...DOCUMENTS, action: `Umb.WorkspaceAction.Document.${verb}` });
  await permitAs(
    call,
    ['umbraco_set_document_name', ...(input.values || input.culturedValues ? VALUE_TOOLS : [])],
    DOCUMENTS,
  );

  const structure = new Structure();
  const [unique, href] = await chooseType(call, structure, input.documentType, input.parentDocumentKey);
  const types = await structure.types(call, unique, accessInDocuments(backoffice), accessInDocuments(backoffice));
  const drafts = draftsOf(call, input, Boolean(types.at(0)?.variesByCulture));
  await checkDrafts(call, drafts, (culture) => ({ ...emptyContent(backoffice, types), culture }));

  const key = JSON.stringify([href, [...drafts.values()].map(({ name }) => name)]);
  const { editor, outcome } = await openDraft(call, href, unfinished.get(key), input.discardChanges);
  if (!editor) return outcome;
  const draft = { unique: editor.workspace.getUnique?.() ?? '', isStored: !editor.workspace.getIsNew?.() };
  unfinished.set(key, draft);
  try {
    const adjusted = await enterDrafts(call, editor, drafts);
    const saved = await save(call, editor.workspace, verb, culturesOf(drafts));
    draft.isStored ||= Boolean(saved.saved ?? saved.uncertain);
    if (saved.completed) unfinished.delete(key);
    return { ...saved, ...unlessEmpty('adjusted', adjusted) };
  } catch (error) {
    if (!(error instanceof EarlyResult)) throw error;
    return { ...error.result, location: backoffice.location, hasUnsavedChanges: true };
  }
}
