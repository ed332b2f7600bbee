#!/usr/bin/env node
import { runProgram } from './program';

// Loading code is most of what a small check costs, so the rarer commands are a bundle of their own.
if (['check', 'tree', 'preview', 'rules', 'lsp'].includes(process.argv[2] ?? '')) runProgram();
else module.require('./cli-full.js');
