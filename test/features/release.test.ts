import { expect, test } from 'vitest';
import { checkAndRelease, filesToCheck, findingsOf, treeOf } from '../../server/src/api';
import { runNow } from '../../server/src/base/task';
import { projectOf } from '../support/memory';

const SKILL = '/p/.claude/skills/a/SKILL.md';
const DOCUMENT = '/p/.claude/skills/a/references/steps.md';
const CONTENTS = {
  [SKILL]:
    '---\ndescription: Lists overdue invoices. Use when asked who has not paid.\n---\nRead [this](references/steps.md).\n',
  [DOCUMENT]: 'Read [the rates](rates.md).\n',
};
const rulesIn = (project, file) => findingsOf(project, file).map(({ rule }) => rule);

test.each([
  ['check', (project) => checkAndRelease(project, ['/p'])],
  ['tree', (project) => runNow(treeOf(project.primary))],
])("%s frees a skill's documents, and keeps their findings", (_command, run) => {
  const project = projectOf(CONTENTS);
  run(project);
  expect([SKILL, DOCUMENT].map((file) => project.files.hasRead(file))).toEqual([true, false]);
  expect(rulesIn(project, DOCUMENT)).toEqual(['broken-link']);
});

test('the same files are checked with and without freeing them', () => {
  expect(checkAndRelease(projectOf(CONTENTS), ['/p'])).toEqual(filesToCheck(projectOf(CONTENTS), ['/p']));
});

test('a freed document is checked again after an edit', () => {
  const project = projectOf(CONTENTS);
  checkAndRelease(project, ['/p']);
  project.files.setUnsaved(DOCUMENT, 'Nothing to read.\n');
  expect(rulesIn(project, DOCUMENT)).toEqual([]);
});
