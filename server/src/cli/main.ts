#!/usr/bin/env node
// Loading the code is most of the time of a short run. So Node 22 and later keep the compiled code between runs, and
// `check`, which hooks and agents call most often, is built as a bundle without the other commands.
import module from 'node:module';

(module as { enableCompileCache?: () => void }).enableCompileCache?.();
const bundle = process.argv[2] === 'check' ? './check.js' : './commands.js';
await import(bundle);
