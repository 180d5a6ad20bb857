import type { Call, Subject } from '../calls/call.ts';

/** The rules for either of these hold wherever a property is set. */
export const VALUE_TOOLS = ['umbraco_set_document_property_value', 'umbraco_set_document_values'];

/** A tool that does the work of others is judged as itself and as each of them. */
export async function permitAs(call: Call, tools: string[], subject: Subject): Promise<void> {
  const { tool: own, input } = call.invocation;
  // The engine knows the risk of a tool only while it is available.
  const risk = subject.action ? undefined : (subject.risk ?? 'write');
  for (const tool of [own, ...tools]) await call.permit({ ...subject, tool, risk }, () => ({ input }));
}
