import type { OwnToolset } from '../toolsets/own.ts';
import { describeType } from './content-type/describe.ts';
import { editType } from './content-type/edit.ts';
import { isContentType } from './content-type/workspace.ts';

export const contentTypeToolset: OwnToolset = {
  type: 'webMcpWorkspaceToolset',
  name: 'ContentType',
  looksUpFirst: ['umbraco_edit_content_type'],
  tools: (backoffice, workspace) =>
    isContentType(workspace)
      ? {
          umbraco_get_content_type(_input, call) {
            if (workspace === backoffice.workspaces.top) backoffice.tellAgent();
            return describeType(call, workspace);
          },
          umbraco_edit_content_type: (input, call) => editType(call, workspace, input),
        }
      : {},
};
