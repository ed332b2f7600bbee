// Takes the README's pictures in a copy of a real repository of skills. Usage: pictures.mjs REPOSITORY NEW_HOME
// NEW_HOME is created, and removed afterwards. The preview shows its path, so choose one like /home/ada.
// The skills whose text is shown are added here. Of the repository's own skills, only names and sizes appear.
import fs from 'node:fs';
import path from 'node:path';
import { drive } from './driver.mjs';

const DRAFT = `---
name: month-end
description: Helps with finance tasks.
argument-hint: "[month]"
alowed-tools: Read, Grep
---
# Closing a month

Close the books for $ARGUMENTS.

1. Match each payment to its invoice.
2. Book the accruals from [the checklist](references/Checklist.md).
3. Handle any differences appropriately.

Write the report in the form of \${CLAUDE_SKILL_DIR}/report.md.
`;
const FIXED = DRAFT.replace(
  'Helps with finance tasks.',
  '>-\n  Closes the books: payments, accruals, report.\n  Use when asked to close a month.',
)
  .replace('alowed', 'allowed')
  .replace('Checklist.md', 'checklist.md')
  .replace('Handle any differences appropriately.', 'List each difference above 50 euros.');
const TIMESHEET =
  '---\ndescription: Drafts a timesheet from git commits. Use when asked for hours worked.\n---\nList them.\n';
const SKILL = '.claude/skills/month-end/SKILL.md';

const [repository, home] = process.argv.slice(2).map((folder) => path.resolve(folder));
if (!home) throw new Error('Usage: pictures.mjs REPOSITORY NEW_HOME');
// This fails if the folder exists, so the clean-up can never remove somebody's files.
fs.mkdirSync(home);
const workspace = path.join(home, 'plugins');
function write(base, name, text) {
  fs.mkdirSync(path.dirname(path.join(base, name)), { recursive: true });
  fs.writeFileSync(path.join(base, name), text);
}
fs.cpSync(repository, workspace, { recursive: true });
write(workspace, SKILL, DRAFT);
for (const name of ['references/checklist.md', 'report.md'])
  write(workspace, path.join(SKILL, '..', name), '# To do\n');
for (const base of [workspace, home]) write(base, '.claude/skills/timesheet/SKILL.md', TIMESHEET);

const settings = {
  'workbench.colorTheme': 'Default Dark Modern',
  'editor.minimap.enabled': false,
  'editor.wordWrap': 'on',
  'skillwright.managedDir': path.join(home, 'managed'),
};
try {
  await drive(
    { home, workspace, file: SKILL, settings },
    async ({ page, input, palette, showTree, row, preview, clickLens }) => {
      const take = async (name) => {
        await page.mouse.move(0, 0);
        await page.waitForTimeout(2000);
        await page.screenshot({ path: `docs/pictures/${name}.png` });
      };
      await page.locator('.monaco-editor .squiggly-warning').first().waitFor();
      await showTree();
      await row('hides project').waitFor();
      await palette('Focus on Problems View');
      // The panel lists the findings of the whole repository, and the picture is about the open skill.
      await page.getByPlaceholder(/^Filter \(e\.g\. text/).fill('**/month-end/**');
      await take('problems');

      await palette('View: Toggle Panel Visibility');
      write(workspace, SKILL, FIXED);
      await page.locator('.view-line', { hasText: 'euros' }).waitFor();
      await palette('Preview assembled prompt');
      await clickLens(preview.getByText(/Arguments…/), input);
      await input.fill('November');
      await input.press('Enter');
      await preview
        .getByText(/November/)
        .first()
        .waitFor();
      await take('preview');

      await palette('View: Close All Editors');
      await palette('Open overview');
      await page.waitForTimeout(3000);
      await take('tree');
    },
  );
} finally {
  fs.rmSync(home, { recursive: true, force: true });
}
