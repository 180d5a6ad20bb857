#!/usr/bin/env node
import { smoke } from '../smoke/command.ts';
import { engine } from './engine.ts';

const words = process.argv.slice(2);
const wantsHelp = words.includes('--help') || words.includes('-h');
process.exitCode = words[0] === 'smoke' && !wantsHelp ? await smoke(words.slice(1)) : engine().run(words);

const server = engine().McpServer.waiting();
if (server) await (await import('./mcp.js')).serve(server);
