import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** Each layer may import only from those before it. */
const LAYERS = [
  'text',
  'files',
  'hosts',
  'schemas',
  'language',
  'skill',
  'shell',
  'catalog',
  'prompt',
  'lint',
  'outheis',
  'evals',
  'project',
  'views',
  'editor',
  'sharing',
];
const ADAPTERS = ['node', 'lsp', 'cli'];

const ban = (files, ...patterns) => ({ files, rules: { 'no-restricted-imports': ['error', { patterns }] } });
const noVsCode = { regex: '^vscode$', message: 'Only client/ knows VS Code.' };
const noNode = { regex: '^node:(?!path$)', message: 'Only node/, lsp/ and cli/ touch the machine.' };
const notFrom = (layers) => ({
  regex: `^(\\.\\./)+(${layers.join('|')})(/|$)`,
  message: 'Imports run one way; see docs/architecture.md.',
});

export default defineConfig(
  { ignores: ['dist', 'out', '.vscode-test', '**/*.generated.mjs'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ['test/**/*.ts'], extends: [typescript.configs.recommended] },
  {
    files: ['client/**/*.ts', 'server/**/*.ts'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  ...LAYERS.map((layer, index) =>
    ban([`server/src/${layer}/**`], noVsCode, noNode, notFrom([...LAYERS.slice(index + 1), 'service', ...ADAPTERS])),
  ),
  ban(['server/src/*.ts'], noVsCode, noNode),
  ban(
    ADAPTERS.map((adapter) => `server/src/${adapter}/**`),
    noVsCode,
  ),
  ban(['client/**'], {
    regex: 'server/src/(?!(protocol|labels)$)',
    message: 'The client knows only the protocol and its labels.',
  }),
);
