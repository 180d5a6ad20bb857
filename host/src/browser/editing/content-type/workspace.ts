import type { UmbContentTypeModel } from '@umbraco-cms/backoffice/content-type';
import type { Call } from '../../calls/call.ts';
import type { DraftWorkspace } from '../../drafts/draft.ts';
import type { Workspace } from '../../umbraco/workspaces.ts';

/** The workspace of a document, media or member type. */
export interface TypeWorkspace extends DraftWorkspace {
  structure: {
    getOwnerContentType(): UmbContentTypeModel;
    getContentTypes(): UmbContentTypeModel[];
    updateOwnerContentType(members: object): void;
  };
}

export const isContentType = (workspace: Workspace): workspace is TypeWorkspace =>
  'IS_CONTENT_TYPE_WORKSPACE_CONTEXT' in workspace;

/** A type of the same kind as the open one, or that one as it is on screen. */
export async function typeBeside(
  call: Call,
  workspace: TypeWorkspace,
  unique: string,
): Promise<UmbContentTypeModel | undefined> {
  const loaded = workspace.structure.getContentTypes().find((type) => type.unique === unique);
  return loaded ?? ((await call.wait(workspace._detailRepository?.requestByUnique(unique)))?.data as typeof loaded);
}
