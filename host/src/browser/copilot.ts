// Umbraco.AI's Copilot takes its tools from the extension registry. Nothing else reads these manifests.
import type { ManifestUaiAgentFrontendTool, UaiAgentToolApi } from '@umbraco-ai/agent-ui';
import type { Dispatcher } from './calls/dispatcher.ts';
import type { Tool } from './generated/engine.ts';
import { OWN_PREFIX } from './umbraco/dump.ts';
import type { Registry } from './umbraco/types.ts';

/** Copilot adds the answer to its own approval, which is not ours, and passes arguments that are empty as `raw`. */
const isCopilots = ([key, value]: [string, unknown]): boolean => key === '__approval' || (key === 'raw' && !value);

function manifestOf(tool: Tool, dispatcher: Dispatcher): ManifestUaiAgentFrontendTool {
  const { name, description, inputSchema, annotations } = tool;
  return {
    type: 'uaiAgentFrontendTool',
    alias: `${OWN_PREFIX}CopilotTool.${name}`,
    name,
    meta: {
      toolName: name,
      description,
      parameters: { ...inputSchema },
      // Copilot's content and media scopes are dropped wherever no such item is open.
      scope: annotations.readOnlyHint ? 'entity-read' : 'entity-write',
      isDestructive: annotations.consequentialHint,
    },
    api: class implements UaiAgentToolApi {
      execute(input: Record<string, unknown> | null): Promise<unknown> {
        return dispatcher.call(name, Object.fromEntries(Object.entries(input ?? {}).filter((x) => !isCopilots(x))));
      }

      destroy(): void {}
    },
  };
}

/** Registers the stable tools that policy leaves, and gives the way to take them back. */
export function offerToCopilot(registry: Registry, dispatcher: Dispatcher): () => void {
  const manifests = dispatcher.stableTools.map((tool) => manifestOf(tool, dispatcher));
  registry.registerMany(manifests);
  return () => registry.unregisterMany(manifests.map(({ alias }) => alias));
}
