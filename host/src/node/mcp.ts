// MCP on stdio for the npm command. crates/cli/src/stdio_server.rs is its twin.
// This is a bundle of its own, so that no other command waits for the SDK to load.
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import {
  CallToolRequestSchema,
  ListToolsRequestSchema,
  type CallToolResult,
  type Tool,
} from '@modelcontextprotocol/sdk/types.js';
import type { McpServer } from 'navigator:binding';

interface Listing {
  name: string;
  version: string;
  instructions: string;
  tools: Tool[];
}

/** The process lives until the client closes stdin. */
export async function serve(engine: McpServer): Promise<void> {
  const { name, version, instructions, tools } = JSON.parse(engine.listing()) as Listing;
  // The SDK's `McpServer` takes only Zod schemas, and ours are JSON.
  const server = new Server({ name, version }, { capabilities: { tools: {} }, instructions });
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools }));
  server.setRequestHandler(
    CallToolRequestSchema,
    ({ params }) => JSON.parse(engine.call(params.name, JSON.stringify(params.arguments ?? {}))) as CallToolResult,
  );
  await server.connect(new StdioServerTransport());
}
