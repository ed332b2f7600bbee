// Builds the VS Code extension, the language server and the command line.
import { chmodSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { build } from 'esbuild';
import { generateExamples } from './scripts/generate-examples.mjs';
import { generateHelpSchemas } from './scripts/generate-help-schemas.mjs';
import { generateValidators } from './scripts/generate-validators.mjs';
import { generateVocabularies } from './scripts/generate-vocabularies.mjs';
import { writeNotices } from './scripts/notices.mjs';

const common = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  minify: !process.argv.includes('--debug'),
  metafile: true,
  logLevel: 'warning',
  logOverride: { 'direct-eval': 'silent' },
};

generateExamples();
generateValidators();
await generateVocabularies();
rmSync('dist', { recursive: true, force: true });

const extension = await build({
  ...common,
  entryPoints: ['client/src/extension.ts'],
  outfile: 'dist/extension.cjs',
  format: 'cjs',
  external: ['vscode'],
});

const overview = await build({
  ...common,
  entryPoints: [
    { in: 'client/overview/main.ts', out: 'overview' },
    { in: 'client/overview/overview.css', out: 'overview' },
  ],
  outdir: 'dist',
  platform: 'browser',
  target: 'chrome120',
});

// The libraries of server/src/base/libraries.ts, each in a file that is read when it is first needed.
const LAZY_LIBRARIES = ['@lezer/python', 'acorn', 'gray-matter', 'markdown-it', 'semver', 'unbash', 'yaml'];
const fileNameOf = (library) => library.replace('@', '').replace('/', '-');
const libraries = await build({
  ...common,
  entryPoints: LAZY_LIBRARIES.map((name) => ({
    in: createRequire(import.meta.url).resolve(name),
    out: fileNameOf(name),
  })),
  outdir: 'dist',
  format: 'cjs',
  outExtension: { '.js': '.cjs' },
});
const lazyLibraries = {
  name: 'lazy-libraries',
  setup({ onResolve }) {
    const filter = new RegExp(`^(${LAZY_LIBRARIES.join('|')})$`);
    onResolve({ filter }, ({ path }) => ({ path: `./${fileNameOf(path)}.cjs`, external: true }));
  },
};

// With `splitting`, a dynamically imported module is in a file of its own, which is loaded when it is first needed.
const buildPrograms = (entryPoints, { splitting = false } = {}) =>
  build({
    ...common,
    entryPoints,
    outdir: 'dist',
    format: 'esm',
    splitting,
    plugins: [lazyLibraries],
    // Some libraries are CommonJS, and `require` Node's own modules.
    banner: {
      js: "import { createRequire as makeRequire } from 'node:module'; const require = makeRequire(import.meta.url);",
    },
  });
// `check` is built by itself, because entry points that are built together share one file with all their common code.
const programs = await Promise.all([
  buildPrograms({ cli: 'server/src/cli/main.ts' }),
  buildPrograms({ check: 'server/src/cli/check/main.ts' }),
  buildPrograms({ commands: 'server/src/cli/commands.ts', server: 'server/src/lsp/main.ts' }, { splitting: true }),
]);

generateHelpSchemas();
writeFileSync('dist/package.json', '{ "type": "module" }\n');
chmodSync('dist/cli.js', 0o755);
writeNotices([extension, overview, libraries, ...programs].flatMap(({ metafile }) => Object.keys(metafile.inputs)));
