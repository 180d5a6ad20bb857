import type { Call } from '../calls/call.ts';
import type { Result } from '../calls/result.ts';
import type { OwnToolset } from '../toolsets/own.ts';
import { allowedTypes, chooseType, createDocument, leaveTwin } from './content/create.ts';
import { documentHref, documentKeyOf, DOCUMENTS, openEditor } from './content/open.ts';
import { Structure } from './content/structure.ts';
import { updateDocument } from './content/update.ts';

async function open(call: Call, href: string, discardChanges?: boolean): Promise<Result> {
  const { outcome, editor } = await openEditor(call, href, discardChanges);
  const mayRead = call.effectOf({ ...DOCUMENTS, tool: 'umbraco_get_document_state', risk: 'read' }) === 'allow';
  const state = mayRead && (await editor?.state(call));
  call.requireTarget();
  return { ...outcome, ...state };
}

export const contentToolset: OwnToolset = {
  type: 'webMcpToolset',
  name: 'Content',
  place: DOCUMENTS,
  conditions: [{ alias: 'Umb.Condition.SectionUserPermission', match: DOCUMENTS.section }],
  tools: () => ({
    async umbraco_list_allowed_document_types({ parentDocumentKey }, call) {
      return { documentTypes: await allowedTypes(call, new Structure(), parentDocumentKey) };
    },

    umbraco_open_document: async ({ documentKey, discardChanges }, call) =>
      open(call, documentHref(await documentKeyOf(call, documentKey)), discardChanges),

    async umbraco_open_new_document({ documentTypeKey, parentDocumentKey, discardChanges }, call) {
      const [, href] = await chooseType(call, new Structure(), documentTypeKey, parentDocumentKey);
      return (await leaveTwin(call, href, discardChanges)) ?? open(call, href, discardChanges);
    },

    umbraco_create_document: createDocument,
    umbraco_update_document: updateDocument,
  }),
};
