// The types that a package needs to give agents tools of its own. This module has no code.
import type { ManifestApi, ManifestWithDynamicConditions, UmbApi } from '@umbraco-cms/backoffice/extension-api';

export interface ToolAnnotations {
  /** It changes nothing. */
  readOnlyHint?: boolean;
  /** It changes what the server holds. */
  consequentialHint?: boolean;
  /** Its results hold text that editors or visitors wrote. */
  untrustedContentHint?: boolean;
}

/** What an agent is told about a tool. */
export interface ToolDeclaration {
  /** Up to 64 letters, digits, `_` and `-`. */
  name: string;
  title?: string;
  /** The first sentence is registered; `umbraco_get_tool_description` gives the whole. */
  description: string;
  /** A JSON Schema of `type: 'object'`. Input is checked against it before `execute` runs. */
  inputSchema?: object;
  annotations?: ToolAnnotations;
}

export interface ToolCall {
  /** Aborted when the caller cancels or the call runs out of time. */
  signal: AbortSignal;
}

export interface Tool extends ToolDeclaration {
  /** Gives, or resolves to, a value that JSON can hold. What it throws becomes an error result. */
  execute(input: never, call: ToolCall): unknown;
}

export interface Toolset extends UmbApi {
  getTools(): Tool[];
}

export interface ManifestToolset
  extends ManifestApi<Toolset>, ManifestWithDynamicConditions<UmbExtensionConditionConfig> {
  /** A `webMcpToolset` is constructed with `(host)`, a `webMcpWorkspaceToolset` with `(host, workspaceContext)`. */
  type: 'webMcpToolset' | 'webMcpWorkspaceToolset';
  /** Tools declared here appear in the build-time catalog. */
  meta?: { tools?: ToolDeclaration[] };
}

declare global {
  interface UmbExtensionManifestMap {
    backofficeNavigatorToolset: ManifestToolset;
  }
}
