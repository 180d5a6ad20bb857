#!/usr/bin/env node
import { engine } from './engine.ts';

process.exitCode = engine().run(process.argv.slice(2));
