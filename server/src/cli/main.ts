#!/usr/bin/env node
import { createRequire } from 'node:module';
import { runProgram } from './program';

// Loading code is most of what a small check costs, so the rarer commands are a bundle of their own.
if (['check', 'tree', 'preview', 'rules', 'lsp'].includes(process.argv[2] ?? '')) runProgram();
else createRequire(__filename)('./cli-full.js');
