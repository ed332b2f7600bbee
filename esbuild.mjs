// Builds the VS Code extension, the language server and the command line. What is rarely used gets a bundle of its own.
import { chmodSync, rmSync } from 'node:fs';
import { build } from 'esbuild';
import { generateVocabularies } from './scripts/generate-vocabularies.mjs';
import { generateValidators } from './scripts/generate-validators.mjs';
import { lazyLibraries } from './scripts/lazy-libraries.mjs';
import { writeNotices } from './scripts/notices.mjs';

const options = {
  bundle: true,
  platform: 'node',
  format: 'cjs',
  target: 'node20',
  external: ['vscode', './cli-full.js', './server.js', './sdks.js'],
  mainFields: ['module', 'main'],
  // gray-matter only splits files here, so its YAML engine stays out of the bundles.
  alias: { 'js-yaml': './scripts/no-js-yaml.cjs' },
  minify: !process.argv.includes('--debug'),
  logLevel: 'warning',
  logOverride: { 'direct-eval': 'silent' },
};
const entryPoints = {
  extension: 'client/src/extension.ts',
  server: 'server/src/lsp/main.ts',

  'cli-full': 'server/src/cli/full.ts',
  sdks: 'server/src/node/services/sdks.ts',
};

generateValidators();
await generateVocabularies();
rmSync('dist', { recursive: true, force: true });
const { metafile } = await build({ ...options, entryPoints, outdir: 'dist', metafile: true });
await build({
  ...options,
  entryPoints: { cli: 'server/src/cli/main.ts', 'body-worker': 'server/src/node/body-worker.ts' },
  outdir: 'dist',
  plugins: [lazyLibraries(options)],
});
chmodSync('dist/cli.js', 0o755);
writeNotices(Object.keys(metafile.inputs));
