import type { Call } from '../calls/call.ts';
import type { Result } from '../calls/result.ts';
import { describeSave, describeValues } from '../drafts/describe.ts';
import { fieldLabel } from '../drafts/draft.ts';
import { valueKey } from '../drafts/fields.ts';
import type { Workspace } from '../umbraco/workspaces.ts';
import { describeUpdate } from './content/update.ts';

interface Input {
  alias?: string;
  value?: unknown;
  values?: Record<string, unknown>;
  culturedValues?: Record<string, Record<string, unknown>>;
  name?: string;
  names?: Record<string, string>;
  cultures?: string[];
  publish?: boolean;
}

/** What an editing tool is about to do, for a preview. */
export function describeCall(call: Call, workspace: Workspace | undefined): Result | Promise<Result> {
  const { invocation } = call;
  const {
    alias = '',
    value,
    values,
    culturedValues = {},
    name,
    names = {},
    cultures,
    publish,
  } = invocation.input as Input;
  const label = (alias: string): string => (workspace ? fieldLabel(workspace, valueKey({ alias })) : alias);
  const change = (given: Record<string, unknown> = {}): Result => ({
    action: 'Change',
    changes: describeValues(given).map((each) => ({ ...each, field: label(each.field) })),
  });
  switch (invocation.tool.replace(/^umbraco_/, '')) {
    case 'save_document':
      return { action: 'Save', ...(workspace && describeSave(workspace, cultures)) };
    case 'save_and_publish_document':
      return { action: 'Publish', ...(workspace && describeSave(workspace, cultures)) };
    case 'create_document':
      return {
        action: publish ? 'Create and publish' : 'Create',
        name: name ?? Object.values(names).at(0),
        changes: [values, ...Object.values(culturedValues)].flatMap((each) => describeValues(each)),
      };
    case 'update_document':
      return describeUpdate(call, invocation.input as never);
    case 'set_document_name':
      return change({ name });
    case 'set_document_property_value':
      return change({ [alias]: value });
    case 'set_document_values':
      return change(values);
    case 'add_block':
    case 'set_block_values':
    case 'move_block':
    case 'remove_block':
      return change({ [alias]: {} });
    default:
      return {};
  }
}
