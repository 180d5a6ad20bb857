import type { Call } from '../calls/call.ts';
import { refusal, type Result } from '../calls/result.ts';
import type { ContentType, ToolsetInputs } from '../generated/engine.ts';
import { uniqueByName } from '../search/by-name.ts';
import type { Effects } from '../tools/effects.ts';
import type { OwnToolset } from '../toolsets/own.ts';
import { Editor } from './content/editor.ts';
import { hasName, setName } from './content/name.ts';
import { save } from './content/save.ts';
import { editorOf, emptyContent } from './content/structure.ts';
import { isContent } from './content/workspace.ts';
import { permitAs, VALUE_TOOLS } from './policy.ts';

const PUBLISHABLE = ['document', 'element'];

/** The shape that a property of this data type would have. */
async function shapeOfDataType(call: Call, { structure }: Editor, wanted: string): Promise<Result> {
  const unique = await uniqueByName(call, 'data-type', wanted);
  const dataType = await structure.dataType(call, unique);
  call.checkServer();
  if (!dataType) throw refusal('not-found', `There is no data type \`${unique}\`.`);
  const names = { alias: dataType.name, name: dataType.name, variesByCulture: false, variesBySegment: false };
  const property = { ...names, ...editorOf(dataType), mandatory: false, access: 'write' as const };
  const owner: ContentType = { ...names, unique, properties: [property], presets: [] };
  const types = await structure.withElementTypes(call, owner, () => 'write');
  return call.ask('readContent', { reading: 'shapes', content: emptyContent(call.backoffice, types) });
}

function contentTools(editor: Editor): Effects<ToolsetInputs> {
  const { workspace } = editor;
  const setValues = async (input: ToolsetInputs['umbraco_set_document_values'], call: Call): Promise<Result> => {
    await permitAs(call, VALUE_TOOLS, call.backoffice.place);
    return editor.change(call, 'setValues', { values: input.values }, input);
  };
  return {
    umbraco_get_document_state(input, call) {
      if (workspace === call.backoffice.workspaces.top) call.backoffice.tellAgent();
      return editor.state(call, input);
    },

    async umbraco_get_property_value_shape(input, call) {
      if (input.dataTypeKey && !input.alias) return shapeOfDataType(call, editor, input.dataTypeKey);
      return editor.read(call, 'shapes', input);
    },

    umbraco_set_document_property_value: (input, call) =>
      setValues({ ...input, values: { [input.alias]: input.value } }, call),
    umbraco_set_document_values: setValues,
    umbraco_save_document: ({ cultures }, call) => save(call, workspace, 'Save', cultures),
    ...(PUBLISHABLE.includes(workspace.getEntityType()) && {
      umbraco_save_and_publish_document: ({ cultures }, call) => save(call, workspace, 'SaveAndPublish', cultures),
    }),
  };
}

export const documentToolset: OwnToolset = {
  type: 'webMcpWorkspaceToolset',
  name: 'Document',
  tools: (_backoffice, workspace) => ({
    ...(hasName(workspace) && {
      umbraco_set_document_name: (input, call) => setName(call, workspace, input.name, input),
    }),
    ...(isContent(workspace) && contentTools(Editor.of(workspace))),
  }),
};
