import { createExtensionApi } from '@umbraco-cms/backoffice/extension-api';
import type { Call } from '../calls/call.ts';
import type { Reason } from '../generated/engine.ts';
import { contextAt } from './dom.ts';
import { manifestOf } from './extensions.ts';
import { getCurrentUser, getServerInformation } from './server.ts';
import { Stage } from './stage.ts';
import { current, type Subscribable } from './types.ts';
import type { Workspace } from './workspaces.ts';

/** Explains an extension with the facts at `element`. `isShown` is Umbraco's own word, where it is known. */
export async function explainAt(
  call: Call,
  alias: string,
  element: Element | undefined,
  isShown?: boolean,
): Promise<Reason> {
  const conditions = element ? runConditions(call, alias, element) : () => ({});
  const [user, { runtimeMode }] = await call.wait(Promise.all([getCurrentUser(), getServerInformation()]));
  await call.settle();
  const context = { user, server: { runtimeMode }, ...(element && factsAt(element)) };
  return call.ask('explain', { alias, context, isShown, conditions: conditions() });
}

/** What Umbraco's contexts say at an element. Null means that there is no such context. */
function factsAt(element: Element): object {
  const read = <T>(alias: string, member: string): T | null =>
    current(contextAt<Record<string, Subscribable<T>>>(element, alias)?.[member]) ?? null;
  const entityType = read<string>('UmbEntityContext', 'entityType');
  const workspace = contextAt<Workspace>(element, 'UmbWorkspaceContext');
  const ofWorkspace = (member: string): unknown => read('UmbWorkspaceContext', member);
  return {
    section: read('UmbSectionContext', 'alias'),
    entity: entityType && {
      entityType,
      unique: read('UmbEntityContext', 'unique'),
      isTrashed: read('UmbEntityIsTrashedContext', 'isTrashed'),
      hasChildren: read('UmbHasChildrenEntityContext', 'hasChildren'),
      ancestors:
        read<{ unique: string | null }[]>('UmbAncestorsEntityContext', 'ancestors')?.map(({ unique }) => unique) ??
        null,
      treeItemHasChildren: read('UmbTreeItemContext', 'hasChildren'),
      userWorkspace:
        workspace?.getEntityType?.() === 'user'
          ? { unique: ofWorkspace('unique'), state: ofWorkspace('state'), kind: ofWorkspace('kind') }
          : null,
    },
    workspace: workspace
      ? { alias: workspace.workspaceAlias, entityType: workspace.getEntityType?.(), isNew: ofWorkspace('isNew') }
      : null,
  };
}

/** Runs each of an extension's conditions by itself, since Umbraco's initializer tells only their sum. */
function runConditions(call: Call, alias: string, element: Element): () => Record<string, boolean> {
  const { backoffice } = call;
  const stage = Stage.under(element);
  call.defer(() => stage.dismantle());
  const running: { alias: string; api?: { permitted?: boolean } }[] = [];
  for (const config of manifestOf(backoffice, alias)?.conditions ?? []) {
    const manifest = manifestOf(backoffice, config.alias);
    const condition: (typeof running)[number] = { alias: config.alias };
    running.push(condition);
    if (!manifest) continue;
    createExtensionApi(stage, manifest as never, [{ manifest, config, onChange: () => undefined }]).then(
      (api) => (condition.api = api as object),
      () => undefined,
    );
  }
  // Umbraco blocks on a condition that could not be made, or whose `permitted` is exactly false.
  const passes = (alias: string): boolean =>
    running.every((each) => each.alias !== alias || (each.api && each.api.permitted !== false));
  return () => Object.fromEntries(running.map(({ alias }) => [alias, passes(alias)]));
}
