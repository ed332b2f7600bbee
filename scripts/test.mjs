// Builds, then runs the tests of the core, the server and the command line, and the suite in a real editor.
import { spawnSync } from 'node:child_process';

await import('./prepare.mjs');
const passes = (...args) => spawnSync(process.execPath, args, { stdio: 'inherit' }).status === 0;
const results = [passes('node_modules/vitest/vitest.mjs', 'run'), passes('test/editor/run.mjs')];
process.exitCode = results.every(Boolean) ? 0 : 1;
