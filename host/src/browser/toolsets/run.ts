import type { Call, Subject } from '../calls/call.ts';
import { Flow } from '../calls/flow.ts';
import { perform } from '../calls/perform.ts';
import { failure, messageOf, refusal, type Result } from '../calls/result.ts';
import { describeCall } from '../editing/describe.ts';
import { entityTypeOf } from '../umbraco/workspaces.ts';
import { OwnTool } from './own.ts';
import type { ToolsetTool } from './toolsets.ts';

/** Runs a toolset's tool, under the rules for where the user is and for the entity type that its input names. */
export async function runToolsetTool(call: Call, { code, tool, workspace }: ToolsetTool): Promise<Result> {
  const { input } = call.invocation;
  call.describe = () => describeCall(call, workspace);
  const { section, entityType } = (code instanceof OwnTool && code.place) || call.backoffice.place;
  const subject = {
    tool: tool.name,
    section,
    entityType: entityTypeOf(workspace) ?? entityType,
    items: call.target && [call.target],
  };
  const onlyIfDenied: Subject = code instanceof OwnTool && code.looksUpFirst ? { risk: 'read', granted: ['ask'] } : {};
  await call.permit({ ...subject, ...onlyIfDenied }, () => ({ description: tool.description, input }));
  if (typeof input.entityType === 'string') await call.permit({ entityType: input.entityType });
  if (code instanceof OwnTool) return code.effect(input as never, call);

  // `unique` was the host's to read, unless the tool has one of its own.
  const isOwn = 'unique' in ((tool.inputSchema as { properties?: object }).properties ?? {}) || !call.target;
  const given = isOwn ? input : Object.fromEntries(Object.entries(input).filter(([name]) => name !== 'unique'));
  // The tool's signal fires only if the call is given up, not when it ends with the tool's modal still open.
  const execute = async (): Promise<Result> => asResult(await code.execute(given as never, { signal: call.givenUp }));
  if (tool.annotations.readOnlyHint) {
    return await call.wait(
      execute().catch((error: unknown) =>
        Promise.reject(refusal('failed', `\`${tool.name}\` failed: ${messageOf(error)}`)),
      ),
    );
  }
  const flow = new Flow(call, subject);
  const outcome = await perform(call, flow, { start: () => flow.run(execute) });
  const value = (flow.value ?? {}) as Result;
  return outcome.completed ? { ...outcome, completed: !value.isError, ...value } : { ...value, ...outcome };
}

/** Toolsets may give any JSON value, and those written for Umbraco.Community.WebMCP fail with `{error}`. */
function asResult(value: unknown): Result {
  const json: unknown = JSON.parse(JSON.stringify(value) ?? 'null');
  if (typeof json !== 'object' || json === null || Array.isArray(json)) return { result: json };
  const result = json as Result;
  const hasFailed = result.isError === true || (typeof result.error === 'string' && result.error !== '');
  return hasFailed ? { ...failure('failed', 'It gave no reason.'), ...result } : result;
}
