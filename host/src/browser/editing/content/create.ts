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
import { itemIn } from '../../umbraco/workspaces.ts';
import { isRecord } from '../json.ts';
import { permitAs, VALUE_TOOLS } from '../policy.ts';
import { accessInDocuments } from './access.ts';
import { Editor } from './editor.ts';
import { setName } from './name.ts';
import { documentHref, DOCUMENTS, leaveFor, openEditor } from './open.ts';
import { permitVerb, save } from './save.ts';
import { emptyContent, languagesOf, Structure } from './structure.ts';
import { isContent } from './workspace.ts';

type Input = ToolsetInputs['umbraco_create_document'];

interface AllowedType {
  unique: string;
  alias: string;
  name: string;
  description?: string;
}

/** What one culture of a new document is given. */
interface Draft {
  name?: string;
  values: Record<string, unknown>;
}

const CREATE = 'Umb.EntityAction.Document.Create';

const parentOf = (key?: string | null): Entity => ({
  entityType: key ? 'document' : 'document-root',
  unique: key || null,
});

/** What the Create dialog of this parent offers. It is refused where the parent's menu has no Create. */
export async function allowedTypes(
  call: Call,
  structure: Structure,
  parentKey?: string | null,
): Promise<AllowedType[]> {
  const staged = await stageEntity(call, parentOf(parentKey));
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
  const allowed = parentType === undefined ? undefined : await call.wait(types[request](parentType, parentKey || null));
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
  const parent = parentOf(parentKey);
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

/** By culture. */
function draftsOf(call: Call, input: Input, variesByCulture: boolean): Map<string | undefined, Draft> {
  const drafts = new Map<string | undefined, Draft>();
  const languages = languagesOf(call.backoffice);
  const choices = languages.map(({ unique, name }) => ({ id: unique, label: name }));
  const draftIn = (wanted = call.backoffice.culture): Draft => {
    const culture = variesByCulture
      ? languages[call.ask('choose', { what: 'culture', wanted: String(wanted), choices })].unique
      : undefined;
    if (!drafts.has(culture)) drafts.set(culture, { values: {} });
    return drafts.get(culture) as Draft;
  };
  const byCulture = (name: 'names' | 'culturedValues'): [string, unknown][] => {
    const entries = Object.entries(input[name] ?? {});
    if (entries.length > 0 && !variesByCulture)
      throw refusal('invalid-input', `This type does not vary by culture, so it takes no \`${name}\`.`);
    return entries;
  };

  for (const [culture, name] of byCulture('names')) draftIn(culture).name = typeof name === 'string' ? name : '';
  if (input.name !== undefined) draftIn().name ??= input.name;
  const main = drafts.has(call.backoffice.culture) ? undefined : [...drafts.keys()].at(0);
  Object.assign(draftIn(main).values, input.values);
  for (const [culture, values] of byCulture('culturedValues')) {
    if (!isRecord(values))
      throw refusal('invalid-input', `\`culturedValues\` must give \`${culture}\` an object of values by alias.`);
    Object.assign(draftIn(culture).values, values);
  }
  for (const [culture, { name }] of drafts) {
    if (!name?.trim())
      throw refusal('invalid-input', culture ? `Give \`names\` a name for \`${culture}\`.` : 'Give a `name`.');
  }
  return drafts;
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
  const [workspace] = call.backoffice.workspaces.all;
  if (earlier && isContent(workspace) && itemIn(workspace)?.unique === earlier.unique) {
    call.target = itemIn(workspace);
    call.items = call.target ? [call.target] : [];
    call.backoffice.tellAgent();
    return { outcome: {}, editor: Editor.of(workspace) };
  }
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
  const shared = new Set<string>();
  for (const [culture, { values }] of drafts) {
    const { writes } = call.ask('changeContent', {
      change: 'setValues',
      content: { ...emptyContent(backoffice, types), culture },
      edit: { values },
    });
    for (const { alias } of writes.filter((write) => !write.culture)) {
      if (shared.has(alias)) throw refusal('invalid-input', `\`${alias}\` is shared by all cultures, so give it once.`);
      shared.add(alias);
    }
  }

  const key = JSON.stringify([href, [...drafts.values()].map(({ name }) => name)]);
  const { editor, outcome } = await openDraft(call, href, unfinished.get(key), input.discardChanges);
  if (!editor) return outcome;
  const draft = { unique: editor.workspace.getUnique?.() ?? '', isStored: !editor.workspace.getIsNew?.() };
  unfinished.set(key, draft);
  try {
    const adjusted: unknown[] = [];
    for (const [culture, { name = '', values }] of drafts) {
      await setName(call, editor.workspace, name, { culture });
      call.items = call.items.map((item) => ({ ...item, name: item.name || name }));
      adjusted.push((await editor.change(call, 'setValues', { values }, { culture })).adjusted);
    }
    const saved = await save(
      call,
      editor.workspace,
      verb,
      [...drafts.keys()].filter((culture) => culture !== undefined),
    );
    draft.isStored ||= Boolean(saved.saved ?? saved.uncertain);
    if (saved.completed) unfinished.delete(key);
    return { ...saved, ...unlessEmpty('adjusted', adjusted.flat().filter(Boolean)) };
  } catch (error) {
    if (!(error instanceof EarlyResult)) throw error;
    return { ...error.result, location: backoffice.location, hasUnsavedChanges: true };
  }
}
