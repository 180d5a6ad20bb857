import type { OwnToolset } from '../toolsets/own.ts';
import { Editor } from './content/editor.ts';
import { isContent } from './content/workspace.ts';
import { MEDIA, uploadMedia } from './files/media.ts';
import { uploadPropertyFile } from './files/property.ts';

export const mediaToolset: OwnToolset = {
  type: 'webMcpToolset',
  name: 'Media',
  place: MEDIA,
  conditions: [{ alias: 'Umb.Condition.SectionUserPermission', match: MEDIA.section }],
  looksUpFirst: ['umbraco_upload_media'],
  tools: () => ({ umbraco_upload_media: (input, call) => uploadMedia(call, input) }),
};

export const fileToolset: OwnToolset = {
  type: 'webMcpWorkspaceToolset',
  name: 'File',
  looksUpFirst: ['umbraco_upload_property_file'],
  tools: (_backoffice, workspace) =>
    isContent(workspace)
      ? { umbraco_upload_property_file: (input, call) => uploadPropertyFile(call, Editor.of(workspace), input) }
      : {},
};
