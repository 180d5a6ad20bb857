import type { Call } from '../calls/call.ts';
import type { Change, Edit, ToolsetInputs } from '../generated/engine.ts';
import type { Effects } from '../tools/effects.ts';
import type { OwnToolset } from '../toolsets/own.ts';
import { Editor } from './content/editor.ts';
import { isContent, type WantedVariant } from './content/workspace.ts';
import { permitAs, VALUE_TOOLS } from './policy.ts';

function blockTools(editor: Editor): Effects<ToolsetInputs> {
  const effect = (change: Change) => async (input: Edit & WantedVariant, call: Call) => {
    await permitAs(call, VALUE_TOOLS, call.backoffice.place);
    return editor.change(call, change, input, input);
  };
  return {
    umbraco_list_blocks: (input, call) => editor.read(call, 'blocks', input),
    umbraco_add_block: effect('addBlock'),
    umbraco_set_block_values: effect('setBlock'),
    umbraco_move_block: effect('moveBlock'),
    umbraco_remove_block: effect('removeBlock'),
  };
}

export const blocksToolset: OwnToolset = {
  type: 'webMcpWorkspaceToolset',
  name: 'Blocks',
  tools: (_backoffice, workspace) =>
    isContent(workspace) && Editor.of(workspace).takesBlocks ? blockTools(Editor.of(workspace)) : {},
};
