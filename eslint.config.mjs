import { readdirSync } from 'node:fs';
import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** Each layer may import only from those before it. */
const LAYERS = [
  'base',
  'platform',
  'protocol',
  'prose',
  'markdown',
  'python',
  'skill',
  'components',
  'catalog',
  'references',
  'splitting',
  'lint',
  'hosts',
  'cases',
  'traces',
  'workspace',
  'features',
  'api',
  'cli',
  'lsp',
];
const ENTRY_POINTS = ['cli', 'lsp'];
/** What its siblings share. */
const SHARED = { hosts: 'common', features: 'changes' };

const ban = (files, ...patterns) => ({ files, rules: { 'no-restricted-imports': ['error', { patterns }] } });
const notFrom = (folders, message) => ({ regex: `^(\\.\\./)+(${folders.join('|')})(/|$)`, message });
const noVsCode = { regex: '^vscode$', message: 'Only client/ knows VS Code.' };
const noNode = { regex: '^node:(?!path$)', message: 'Only platform/ and the entry points touch the machine.' };

function bansFor(layer) {
  const later = notFrom(LAYERS.slice(LAYERS.indexOf(layer) + 1), 'Imports run one way; see docs/architecture.md.');
  return layer === 'platform' ? [noVsCode, later] : [noVsCode, noNode, later];
}

/** Keeps each host, or each feature, out of its siblings' files. */
function siblingBans(layer) {
  const folders = readdirSync(new URL(`server/src/${layer}`, import.meta.url)).filter((name) => !name.includes('.'));
  return folders.map((folder) => {
    const siblings = folders.filter((other) => other !== folder && other !== SHARED[layer]);
    const noSibling = notFrom(siblings, `Put what several ${layer} need into a layer below them.`);
    return ban([`server/src/${layer}/${folder}/**`], ...bansFor(layer), noSibling);
  });
}

const behindFacade = LAYERS.slice(LAYERS.indexOf('prose'), LAYERS.indexOf('api'));

export default defineConfig(
  { ignores: ['dist', 'out', '.vscode-test', '**/*.generated.mjs'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ['test/**/*.ts'], extends: [typescript.configs.recommended] },
  {
    files: ['client/**/*.ts', 'server/**/*.ts'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      'no-nested-ternary': 'error',
      'no-sequences': ['error', { allowInParentheses: false }],
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  ...LAYERS.filter((layer) => !ENTRY_POINTS.includes(layer)).map((layer) =>
    ban([`server/src/${layer}/**`, `server/src/${layer}.ts`], ...bansFor(layer)),
  ),
  ...Object.keys(SHARED).flatMap(siblingBans),
  ban(
    ENTRY_POINTS.map((folder) => `server/src/${folder}/**`),
    noVsCode,
    notFrom(behindFacade, 'Call api.ts.'),
  ),
  ban(['client/**'], { regex: 'server/src/(?!protocol/)', message: 'The client knows only the protocol.' }),
  {
    files: ['client/**/*.ts'],
    ignores: ['client/src/ask.ts'],
    rules: {
      'no-restricted-properties': [
        'error',
        ...['showQuickPick', 'showInputBox'].map((property) => ({ property, message: 'Ask through ask.ts.' })),
        ...['fsPath', 'fileName'].map((property) => ({ property, message: 'Spell paths with fileOf.' })),
        { property: 'innerHTML', message: "A skill's text stays text." },
      ],
    },
  },
);
