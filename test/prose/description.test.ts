import { expect, it } from 'vitest';
import { readDescription } from '../../server/src/prose/description';
import { saysWhen } from '../../server/src/prose/triggers';

it.each([
  'Helps with stuff',
  'Software architecture patterns and best practices',
  'Erfahrener Ansprechpartner für sämtliche Fragen der IT',
  'Takes the input, runs the necessary steps and returns the result',
  'Agent skill for invoice checker tasks',
  'Invoice Verification',
  'Use this skill for the following:',
  'version: 2.1.0',
  '{{description}}',
  'WIP, will write this later',
  'Your go-to companion for getting things done faster and smarter.',
  'Handles coding, writing, research, planning and anything else you throw at it.',
  'A brief description of what this skill does',
  'Invoice Checker Skill',
  'Hilft beim Schreiben',
  'Assists with emails',
  'Hilft beim Testen',
  'Hilft bei E-Mails',
  'Unterstützt beim Debuggen',
  'Aide pour les courriels',
  'Ayuda con el correo electrónico',
  '帮助处理电子邮件',
  'テストを手伝います',
  'Die ultimative KI-gestützte Komplettlösung, die Ihr Team auf das nächste Level bringt.',
  'Kümmert sich um Dateien und andere Dinge.',
  'Un outil puissant pour améliorer votre quotidien.',
  'Hace de todo. Úsalo siempre.',
  '一个强大的智能助手，全面提升您的工作效率。',
  'いろいろな作業を手伝います。',
])('finds vague: %s', (text) => expect(readDescription(text, 'invoice-checker').vagueness).toBeDefined());

it.each([
  'Writes tests',
  'Books meeting rooms',
  'Hilft beim Schreiben von E-Mails',
  'Ayuda a traducir correos',
  'メールの作成を手伝う',
  'Read every file of the project in full. Use when the user says "get to know the code" or "read the codebase".',
  'Coordinates agents on a shared task list',
  'Counts words in a text',
  'Erstellt den Wochenplan',
  'Aiuta con vari compiti',
  'Reviews pull requests',
  'The ultimate, blazingly fast, battle-tested Kubernetes helper',
  'Use for any task involving spreadsheets',
  'Fasst die aktuellen Git-Änderungen zusammen',
  'Hilft bei der Steuererklärung',
  'Corrige l’orthographe',
  'Resume correos',
  '翻译合同',
  '経費精算を手伝う',
  'Ajuda a escrever textos',
  'Помогает писать',
])('leaves alone: %s', (text) => expect(readDescription(text, 'helper').vagueness).toBeUndefined());

it.each([
  ['Turn a vague bug report into a minimal reproduction before proposing a fix.', 'en'],
  ['Game art principles. Visual style selection, asset pipeline, animation workflow.', 'en'],
  ['Erstellt Berichte', 'de'],
  ['Genera informes mensuales', 'es'],
])('tells the language without telling words: %s', (text, code) =>
  expect(readDescription(text, 'helper').language?.code).toBe(code),
);

it.each([
  ['scaffold-django-app', 'Use this when scaffolding a Django app.', undefined],
  ['resolving-merge-conflicts', 'Use when resolving merge conflicts', undefined],
  ['rotate-aws-keys', 'Rotate AWS keys', undefined],
  ['go-review', 'Reviews Go code for common mistakes.', undefined],
  ['git-worktree-manager', 'Git Worktree Manager', 'repeats-name'],
  ['tdd-cycle', 'Use when working with tdd cycle', 'repeats-name'],
  ['general-tasks', 'Use this for general tasks.', 'repeats-name'],
])('tells a sentence made of a specific name from a copy of it: %s', (name, text, vagueness) =>
  expect(readDescription(text, name).vagueness).toBe(vagueness),
);

it.each([
  ['Jest suite flaky? Finds the cause.', true],
  ['Lints Dockerfiles on every push.', true],
  ['Given a HAR file, lists the slowest requests.', true],
  ['The user pastes a stack trace, and this maps it to source lines.', true],
  ["Reads kubectl events: 'pod crashes', 'image will not pull'.", true],
  ['Startet der Docker-Container nicht, prüft dieser Skill Logs und Volumes.', true],
  ['Sortiert Belege zum Monatsende.', true],
  ['Relance les factures impayées tous les lundis.', true],
  ['Revisa las facturas vencidas cada lunes.', true],
  ['需要合并 PDF 的话用这个。', true],
  ['ビルドが失敗すると Gradle のキャッシュを調べる。', true],
  ['Converts CSV files to Parquet.', false],
  ["Lists a team's invoices and each customer's balance.", false],
  ['Prüft die Belege, sortiert die Rechnungen und bucht sie.', false],
  ['Génère le changelog des versions.', false],
])('knows whether a description says when: %s', (text, expected) =>
  expect(saysWhen(text, readDescription(text, 'helper').language)).toBe(expected),
);
