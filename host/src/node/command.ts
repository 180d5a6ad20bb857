#!/usr/bin/env node
import { engine } from './engine.ts';

process.exitCode = engine().run(process.argv.slice(2));

const server = engine().McpServer.waiting();
if (server) await (await import('./mcp.js')).serve(server);
