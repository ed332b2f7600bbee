// Builds the VS Code extension, the language server and the command line. What is rarely used gets a bundle of its own.
import { chmodSync, rmSync } from 'node:fs';
import { build } from 'esbuild';
import { generateValidators } from './scripts/generate-validators.mjs';

generateValidators();
rmSync('dist', { recursive: true, force: true });
await build({
  entryPoints: {
    extension: 'client/src/extension.ts',
    server: 'server/src/lsp/main.ts',
    cli: 'server/src/cli/main.ts',
    'cli-full': 'server/src/cli/full.ts',
    sdks: 'server/src/node/services/sdks.ts',
  },
  outdir: 'dist',
  bundle: true,
  platform: 'node',
  format: 'cjs',
  target: 'node20',
  external: ['vscode'],
  mainFields: ['module', 'main'],
  // gray-matter only splits files here, so its YAML engine stays out of the bundles.
  alias: { 'js-yaml': './scripts/no-js-yaml.cjs' },
  minify: !process.argv.includes('--debug'),
  logLevel: 'warning',
  logOverride: { 'direct-eval': 'silent' },
});
chmodSync('dist/cli.js', 0o755);
