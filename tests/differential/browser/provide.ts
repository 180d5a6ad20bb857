// Turns the facts of a context into the contexts that Umbraco's conditions consume.
import { UmbContextBase } from '@umbraco-cms/backoffice/class-api';
import * as contentType from '@umbraco-cms/backoffice/content-type';
import { UmbContextBoundary } from '@umbraco-cms/backoffice/context-api';
import { UmbAncestorsEntityContext, UmbEntityContext } from '@umbraco-cms/backoffice/entity';
import { UmbHasChildrenEntityContext } from '@umbraco-cms/backoffice/entity-action';
import { filter, firstValueFrom, type Observable } from '@umbraco-cms/backoffice/external/rxjs';
import type { UmbLitElement } from '@umbraco-cms/backoffice/lit-element';
import { UmbBasicState } from '@umbraco-cms/backoffice/observable-api';
import { UmbIsTrashedEntityContext } from '@umbraco-cms/backoffice/recycle-bin';
import { UmbSectionContext } from '@umbraco-cms/backoffice/section';
import type { Place, Viewer } from '../random/contexts.ts';

/** The contexts that the app has one of. Not all of their classes are exported. */
const GLOBAL = [
  'UmbBackofficeContext',
  'UmbCurrentUserStore',
  'UmbCurrentUserContext',
  'UmbServerContext',
  'UmbAppLanguageContext',
  'UmbUserConfigStore',
  'UmbCurrentUserConfigStore',
] as const;

interface GlobalContext {
  load(): Promise<void>;
  update(config: object): void;
  isProductionMode?: Observable<boolean | undefined>;
  languages: Observable<unknown[]>;
  allowedSections: Observable<never[]>;
}
export type Globals = Record<(typeof GLOBAL)[number], new (host: UmbLitElement, config?: object) => GlobalContext>;

/** Finds the classes of the app's contexts, and keeps the app's instances from all that is inside `stage`. */
export async function isolate(stage: UmbLitElement): Promise<Globals> {
  const classOf = async (alias: string) => [
    alias,
    (await stage.getContext(alias, { preventTimeout: true }))!.constructor,
  ];
  const globals = Object.fromEntries(await Promise.all(GLOBAL.map(classOf))) as Globals;
  for (const alias of [...GLOBAL, 'UmbRouterContext']) new UmbContextBoundary(stage, alias);
  return globals;
}

/** For a context whose real class cannot be built without its server data. It has what the conditions read. */
export function standIn(host: UmbLitElement, alias: string, members: object = {}): void {
  Object.assign(new (class extends UmbContextBase {})(host, alias), members);
}

/** Null is a state that has no value yet. */
const state = (value: unknown) => new UmbBasicState(value ?? undefined).asObservable();

/** The real contexts load the user and the server's facts from the lab, which must hold the same ones. */
export async function provideViewer(host: UmbLitElement, globals: Globals, viewer: Viewer): Promise<void> {
  standIn(host, 'AcmeAnswers', { answers: viewer.conditions });
  if (viewer.user) {
    new globals.UmbCurrentUserStore(host);
    await new globals.UmbCurrentUserContext(host).load();
  }
  if (viewer.server) {
    new globals.UmbUserConfigStore(host).update(viewer.server);
    new globals.UmbCurrentUserConfigStore(host).update(viewer.server.currentUser ?? viewer.server);
    const { isProductionMode } = new globals.UmbServerContext(host, {});
    if (isProductionMode) await firstValueFrom(isProductionMode.pipe(filter((mode) => mode !== undefined)));
    await firstValueFrom(new globals.UmbAppLanguageContext(host).languages.pipe(filter((all) => all.length > 0)));
  }
}

function provideEntity(host: UmbLitElement, entity: NonNullable<Place['entity']>): void {
  const { entityType, ancestors } = entity;
  const context = new UmbEntityContext(host);
  context.setEntityType(entityType);
  context.setUnique(entity.unique);
  if (entity.isTrashed !== null) new UmbIsTrashedEntityContext(host).setIsTrashed(entity.isTrashed);
  if (entity.hasChildren !== null) new UmbHasChildrenEntityContext(host).setHasChildren(entity.hasChildren);
  if (ancestors) new UmbAncestorsEntityContext(host).setAncestors(ancestors.map((unique) => ({ entityType, unique })));
  if (entity.contentTypeUnique && 'UmbEntityContentTypeEntityContext' in contentType)
    new contentType.UmbEntityContentTypeEntityContext(host).setUnique(entity.contentTypeUnique);
  if (entity.treeItemHasChildren !== null)
    standIn(host, 'UmbTreeItemContext', { loadChildren: true, hasChildren: state(entity.treeItemHasChildren) });
}

/** Each token for a sort of workspace looks for one member, so a null fact leaves that member out. */
function provideWorkspace(host: UmbLitElement, workspace: NonNullable<Place['workspace']>, place: Place): void {
  const [user, block] = [place.entity?.userWorkspace, place.blockWorkspace];
  standIn(host, 'UmbWorkspaceContext', {
    workspaceAlias: workspace.alias,
    getEntityType: () => workspace.entityType,
    structure: {
      contentTypeHasProperties: state(workspace.hasProperties),
      contentTypeAliases: state(workspace.contentTypeAliases),
      contentTypeUniques: state(workspace.contentTypeUniques),
    },
    IS_CONTENT_WORKSPACE_CONTEXT: workspace.hasProperties !== null,
    IS_ENTITY_DETAIL_WORKSPACE_CONTEXT: workspace.isLoaded !== null,
    loading: { isOn: state(!workspace.isLoaded) },
    ...((workspace.contentTypeAliases ?? workspace.contentTypeUniques) && { propertyStructureById: true }),
    ...(workspace.isNew !== null && { requestSubmit: true, isNew: state(workspace.isNew), getIsNew: () => false }),
    ...(workspace.hasCollection !== null && { collection: { hasCollection: state(workspace.hasCollection) } }),
    ...(user && { unique: state(user.unique), state: state(user.state), kind: state(user.kind) }),
    ...(block && {
      IS_BLOCK_WORKSPACE_CONTEXT: true,
      settings: { contentTypeId: state(block.hasSettings ? 'key' : null) },
      exposed: state(block.isExposed),
      readOnlyGuard: { isPermittedForObservableVariant: () => state(block.isReadOnly) },
    }),
  });
}

export function providePlace(host: UmbLitElement, place: Place): void {
  const { section, entity, workspace, blockEntry, collection, tree, property, dataPicker } = place;
  if (section)
    new UmbSectionContext(host).manifest = {
      type: 'section',
      alias: section,
      name: '',
      meta: { label: '', pathname: '' },
    };
  if (entity) provideEntity(host, entity);
  if (workspace) provideWorkspace(host, workspace, place);
  if (tree) standIn(host, 'UmbTreeContext', { manifest: { alias: tree } });
  if (place.inModal) standIn(host, 'UmbModalContext');
  if (place.isRoutable) standIn(host, 'UmbRouterContext');
  if (collection)
    standIn(host, 'UmbCollectionContext', {
      manifest: { alias: collection.alias },
      totalItems: state(Number(collection.hasItems)),
      bulkAction: { hasBulkActions: state(true) },
      selection: { selection: state(['key']) },
    });
  if (property)
    standIn(host, 'UmbPropertyContext', {
      value: state(property.hasValue ? '' : null),
      isReadOnly: state(property.isReadOnly),
    });
  if (blockEntry)
    standIn(host, 'UmbBlockEntryContext', {
      settingsElementTypeKey: state(blockEntry.hasSettings ? 'key' : null),
      hasExpose: state(blockEntry.isExposed),
      readOnlyGuard: { permitted: state(blockEntry.isReadOnly) },
      showContentEdit: state(blockEntry.showContentEdit),
    });
  if (dataPicker) {
    const features = { supportsTextFilter: state({ enabled: dataPicker.supportsTextFilter }) };
    const dataSourceApi = state({ requestCollection: true, features });
    standIn(host, 'UmbEntityDataPickerDataSourceApiContext', { dataSourceApi });
  }
}
