import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { skillText } from '../support/skills';
import { afterSeeing, dismiss, enter, pick, press, runCommand } from './support/commands';
import { activate, previewLenses, replaceText, show, showsFile, showsTab, showsText } from './support/editor';
import { showsRow } from './support/tree';
import { eventually } from './support/until';
import { addSkill, inWorkspace, rereadDisk, skillFile, write } from './support/workspace';

const showsPreview = (pattern: RegExp) => showsText('skillwright-preview', pattern);

async function previewOfNew(name: string, text: string) {
  const { file } = await addSkill(name, text);
  const source = await show(file);
  await runCommand('skillwright.preview');
  const preview = await showsPreview(new RegExp(`^Base directory.*${name}`));
  return { file, source, preview };
}

/** Publishes more descriptions than the listing has room for, and returns the file of the last skill. */
async function publishTooMuch() {
  const fileOf = (index: number) => inWorkspace(`plugins/crowd/skills/zone${index}/SKILL.md`);
  write(inWorkspace('plugins/crowd/.claude-plugin/plugin.json'), '{ "name": "crowd" }');
  for (let index = 10; index < 40; index++)
    write(fileOf(index), skillText(`description: ${`Use when asked about zone ${index}. `.repeat(48)}`));
  await rereadDisk();
  return fileOf(39);
}

describe('preview', () => {
  it('holds exactly the prompt, runs nothing, and follows typing', async () => {
    const body = '# Status\n\n!`git status --short`\n\nGive three points.\n';
    const { file, source, preview } = await previewOfNew('typed', skillText('', body));
    assert.equal(
      preview.getText().trimEnd(),
      `Base directory for this skill: ${path.dirname(file)}\n\n${body}`.trimEnd(),
    );

    await replaceText(source, 'three points', 'four points');
    await showsPreview(/Give four points/);
  });

  it('asks which skill when none is open', async () => {
    await runCommand('skillwright.preview', { answers: [pick('deploy')] });
    await showsPreview(/# Deploy/);
    await showsFile(skillFile('deploy'));
  });

  it("shows an outheis agent's prompt from its row", async () => {
    await runCommand('skillwright.preview', { on: await showsRow(/^outheis > data:/) });
    await showsPreview(/Always respond in German/);
  });

  it('lists at start-up what the model may invoke', async () => {
    await runCommand('skillwright.previewListing');
    const listing = await showsPreview(/^- changes: Fasst die aktuellen Git-Änderungen zusammen/m);
    assert.doesNotMatch(listing.getText(), /^- deploy/m);
  });

  it('switches between invocation and start-up', async () => {
    const { preview } = await previewOfNew('switched', skillText());
    await runCommand('skillwright.switchPreview', { on: preview.uri });
    const listing = await showsPreview(/^- switched: Lists overdue invoices/m);

    await runCommand('skillwright.switchPreview', { on: listing.uri });
    await showsPreview(/Follow the steps/);
  });

  it('follows the active skill unless it is locked, and survives a rename', async () => {
    const { preview } = await previewOfNew('followed', skillText('', 'The first.\n'));
    const second = await addSkill('follower', skillText('', 'The second.\n'));
    await show(second.file);
    await showsPreview(/The second/);

    await runCommand('skillwright.lockPreview', { on: preview.uri });
    await showsTab(/^follower on invocation/);
    await show(skillFile('followed'));
    await runCommand('skillwright.rename', { on: second.row, answers: [enter('leader')] });
    await showsTab(/^leader on invocation/);
    const locked = await showsPreview(/leader\n\nThe second/);

    await runCommand('skillwright.unlockPreview', { on: locked.uri });
    await show(skillFile('deploy'));
    await showsPreview(/# Deploy/);
  });

  it('changes over between two long skills, and keeps the status bar current while it has the focus', async () => {
    const longText = (word: string) =>
      skillText('', Array.from({ length: 300 }, (_, line) => `${word} ${line}\n`).join(''));
    const { preview } = await previewOfNew('lengthy', longText('North'));
    const source = await show((await addSkill('wordy', longText('South'))).file);
    await showsPreview(/South 299/);

    await vscode.window.showTextDocument(preview, vscode.ViewColumn.Two);
    await replaceText(source, 'description:', 'disable-model-invocation: true\ndescription:');
    const { statusBar } = await activate();
    await eventually(() => assert.match(statusBar.text, / 0 always/));
  });

  it('follows a rename from its row or in a terminal, with its arguments', async () => {
    const { preview } = await previewOfNew('hello', skillText('', 'Welcome $0.\n'));
    await runCommand('skillwright.setArguments', { on: preview.uri, answers: [enter('Ada')] });
    await runCommand('skillwright.rename', { on: await showsRow(/^Project > hello:/), answers: [enter('hallo')] });
    await showsPreview(/hallo\n\nWelcome Ada\./);
    await showsRow(/^Project > hallo:/);

    fs.renameSync(path.dirname(skillFile('hallo')), path.dirname(skillFile('salut')));
    await showsPreview(/salut\n\nWelcome Ada\./);
    assert.doesNotMatch(await previewLenses(preview.uri), /Not installed/);
    await showsFile(skillFile('salut'));

    fs.rmSync(path.dirname(skillFile('salut')), { recursive: true });
    await showsPreview(/salut.SKILL\.md was deleted or moved/);
  });

  it('gives a published skill whose description is dropped the same figures as the tree and the status bar', async () => {
    const file = await publishTooMuch();
    const row = await showsRow(/^Published > crowd > zone39: .*description dropped/);
    const { tree, statusBar } = await activate();
    const [listing, invocation] = tree.resolveTreeItem(row, row).tooltip.value.match(/(?<=\| )\d+(?= \|)/g);
    assert.ok(Number(listing) < 12);
    assert.ok(row.description.startsWith(`~${invocation} `));

    await show(file);
    await eventually(() => assert.match(statusBar.text, new RegExp(`~${listing} always · ~${invocation} on`)));
    await runCommand('skillwright.preview', { on: row });
    const { uri } = await showsPreview(/zone39/);
    assert.match(await previewLenses(uri), new RegExp(`~${invocation} tokens`));

    await show(skillFile('schreibstil'));
    await eventually(() => assert.match(statusBar.text, / 0 always/));
  });

  it('says what an overflowing listing needs and what is allowed, as the tree does', async () => {
    await publishTooMuch();
    const row = await showsRow(/^Published > Listing overflows/);
    await runCommand('skillwright.previewListing', { on: row });
    const { uri } = await showsPreview(/^- crowd:zone39$/m);
    const [percent] = /\d+%/.exec(row.description)!;
    assert.match(
      await previewLenses(uri),
      new RegExp(`[45]\\d,\\d{3} characters needed, 30,000 allowed \\(${percent}\\)`),
    );
  });

  it('refuses commands that would not be allowed before it asks, and offers no way to run them', async () => {
    const { preview } = await previewOfNew('refused', skillText('', 'State: !`touch ran.txt`\n'));
    await showsPreview(/touch ran/);
    await runCommand('skillwright.runCommands', { on: preview.uri, refusal: /was not run/ });
    const lenses = await previewLenses(preview.uri);
    assert.match(lenses, /is not allowed/);
    assert.doesNotMatch(lenses, /Run…/);
  });

  it('puts in the arguments', async () => {
    const { preview } = await previewOfNew('greeting', skillText('', 'Greet $0 in $1.\n'));
    await runCommand('skillwright.setArguments', { on: preview.uri, answers: [enter('Ada French')] });
    await showsPreview(/Greet Ada in French\./);
  });

  it('runs injected commands only once the user has seen them and agreed', async () => {
    const command = 'touch ran.txt && echo finished';
    const { preview } = await previewOfNew('injected', skillText('allowed-tools: Bash', `State: !\`${command}\`\n`));
    await runCommand('skillwright.runCommands', { on: preview.uri, answers: [dismiss('message')] });
    assert.ok(!fs.existsSync(inWorkspace('ran.txt')));

    const namesCommand = ({ text }) => assert.ok(text.includes(command));
    await runCommand('skillwright.runCommands', {
      on: preview.uri,
      answers: [afterSeeing(namesCommand, press('Run'))],
    });
    await showsPreview(/State: finished/);
    assert.ok(fs.existsSync(inWorkspace('ran.txt')));
  });
});
