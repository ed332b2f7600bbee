import assert from 'node:assert/strict';
import fs from 'node:fs';
import * as vscode from 'vscode';
import { skillText } from '../support/skills';
import { afterSeeing, dismiss, pick, runCommand } from './support/commands';
import { executeCommand, finding, replaceText, reviewShows, show, showsTab } from './support/editor';
import { eventually, until } from './support/until';
import { addSkill, besideSkill, read, write } from './support/workspace';

const lines = (count: number) => 'Each zone has a rate of its own, which the table gives.\n'.repeat(count);
const OVERSIZED = skillText(
  '',
  `Start.\n\n## Request\nAnswer $ARGUMENTS.\n${lines(180)}\n## Steps\n${lines(20)}\n## Rate examples\n${lines(170)}`,
);
const SPLIT = [pick('Rate examples'), pick('Apply')];

async function addOversized(name: string) {
  const { file, row } = await addSkill(name, OVERSIZED);
  const references = besideSkill(name, 'references');
  const newFiles = () => (fs.existsSync(references) ? fs.readdirSync(references) : []);
  const hasFiles = (...names: string[]) => eventually(() => assert.deepEqual(newFiles(), names));
  return { file, row, references, hasFiles };
}

const sizesIn = (text: string) => text.match(/(?<=~)[\d,]*\d/g)!;

describe('split', () => {
  it('shows the costs in place, with the figures of the rule and of the list', async () => {
    const { file } = await addOversized('hinted');
    const document = await show(file);
    const { message } = await until(() => finding(file, 'oversized-body'), 'oversized-body');
    const whole = new vscode.Range(0, 0, document.lineCount, 0);
    const hints = await executeCommand('vscode.executeInlayHintProvider', document.uri, whole);
    const hintAt = (line: string) => hints.find(({ position }) => document.lineAt(position).text === line).label;
    assert.ok(message.includes(`estimated ${sizesIn(hintAt('---'))[0]} tokens`));
    assert.ok(hints.some(({ label }) => label.includes('compaction cuts')));

    function compare({ list }) {
      for (const { label, description } of list.items)
        assert.ok(description.startsWith(hintAt(`## ${label.replace('$(lock) ', '')}`)));
    }
    await runCommand('skillwright.split', { answers: [afterSeeing(compare, dismiss('quick pick'))] });
  });

  it('ticks the safe sections, and shows the size as the selection changes', async () => {
    const { file, row, hasFiles } = await addOversized('ticked');
    let promised;
    async function tickMore({ list }) {
      assert.deepEqual(
        list.selectedItems.map(({ label }) => label),
        ['Rate examples'],
      );
      const first = list.title;
      assert.match(first, /within the limit of 5,000/);
      list.selectedItems = list.items;
      await until(() => list.title !== first && list.selectedItems.length === 2, 'a new size, without "Request"');
      promised = sizesIn(list.title);
    }
    const { message } = await runCommand('skillwright.split', {
      on: row,
      answers: [
        afterSeeing(tickMore, pick('Steps', 'Rate examples')),
        afterSeeing(() => reviewShows('after', /^## Steps\nEach zone/), pick('Apply')),
      ],
    });
    assert.deepEqual(sizesIn(message), promised);
    await hasFiles('rate-examples.md', 'steps.md');
    await until(() => !finding(file, 'oversized-body'), 'the body to fit');
  });

  it('writes nothing if it is cancelled at any step', async () => {
    const { file, row, hasFiles } = await addOversized('hesitant');
    for (const answers of [
      [dismiss('quick pick')],
      [pick('Steps'), pick('Discard')],
      [pick('Steps'), dismiss('quick pick')],
    ])
      await runCommand('skillwright.split', { on: row, answers });
    assert.equal(read(file), OVERSIZED);
    await hasFiles();
  });

  it('is taken back by one Undo, new files included, and done again by Redo', async () => {
    const { file, row, references, hasFiles } = await addOversized('undone');
    await runCommand('skillwright.split', { on: row, answers: SPLIT });
    const split = read(file);
    await executeCommand('undo');
    await until(() => !fs.existsSync(references), 'the folder to go');
    assert.equal(read(file), OVERSIZED);

    await executeCommand('redo');
    await hasFiles('rate-examples.md');
    assert.equal(read(file), split);

    await executeCommand('undo');
    await hasFiles();
    await runCommand('skillwright.split', { on: row, answers: SPLIT });
    await hasFiles('rate-examples.md');
  });

  it('is taken back after the tab was closed and opened again', async () => {
    const { file, row, hasFiles } = await addOversized('reopened');
    await runCommand('skillwright.split', { on: row, answers: SPLIT });
    await executeCommand('workbench.action.closeAllEditors');
    await show(file);
    await executeCommand('undo');
    await hasFiles();
    assert.equal(read(file), OVERSIZED);
  });

  it('splits unsaved text, which Undo then brings back', async () => {
    const { file, references, hasFiles } = await addOversized('retyped');
    const document = await show(file);
    await replaceText(document, '## Rate examples\n', '## Rate examples\nFreshly typed.\n');
    const typed = document.getText();
    await runCommand('skillwright.split', { answers: SPLIT });
    assert.match(read(`${references}/rate-examples.md`), /Freshly typed/);
    await executeCommand('undo');
    await hasFiles();
    assert.equal(read(file), typed);
  });

  it('asks before Undo removes a new file that has been edited since', async () => {
    const { file, row, references } = await addOversized('reworked');
    await runCommand('skillwright.split', { on: row, answers: SPLIT });
    write(`${references}/rate-examples.md`, 'Reworked.');
    await executeCommand('undo');
    await showsTab(/^Review: restore/);
    await reviewShows('before', /Reworked/);
    await executeCommand('skillwright.discardChanges');
    assert.equal(read(`${references}/rate-examples.md`), 'Reworked.');
    assert.equal(read(file), OVERSIZED);
  });

  it('moves one section from its heading, and its links still work', async () => {
    const section = '# Rollback\n\nRestore [the archive]({baseDir}/archive.md) by [the plan](plan.md).\n';
    const { file } = await addSkill('sections', skillText('', `${section}\n# Deploy\n\nCopy the build.\n`));
    const document = await show(file);
    const start = document.positionAt(document.getText().indexOf(section));
    const heading = new vscode.Range(start, start);
    const actions = () => executeCommand('vscode.executeCodeActionProvider', document.uri, heading, 'refactor.extract');
    const { command } = await until(
      async () => (await actions()).find(({ title }) => title === 'Move section to references/'),
      'the refactoring',
    );

    const isTicked = ({ list }) =>
      assert.deepEqual(
        list.selectedItems.map(({ label }) => label),
        ['Rollback'],
      );
    await runCommand(command.command, {
      on: command.arguments[0],
      answers: [afterSeeing(isTicked, pick('Rollback')), pick('Apply')],
    });
    assert.match(document.getText(), /\(references\/rollback\.md\)/);
    assert.equal(read(besideSkill('sections', 'references/rollback.md')), section.replace('(plan', '(../plan'));
  });
});
