import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { skillText } from '../support/skills';
import { pick, runCommand } from './support/commands';
import { executeCommand, finding, findings, replaceText, show, showsText } from './support/editor';
import { afterThisTest } from './support/reset';
import { showsRow } from './support/tree';
import { until } from './support/until';
import { addSkill, besideSkill, inWorkspace, read, rereadDisk, skillFile, workspace, write } from './support/workspace';

describe('check', () => {
  it('underlines a vague description and links a shadowed skill to its winner', async () => {
    const file = skillFile('schreibstil');
    const document = await show(file);
    const shadowed = await until(() => finding(file, 'shadowed-skill'), 'shadowed-skill');
    assert.equal(shadowed.relatedInformation[0].location.uri.fsPath, skillFile('schreibstil', 'Personal'));
    assert.equal(document.getText(finding(file, 'vague-description').range), 'Hilft beim Schreiben');
  });

  it('follows unsaved edits in the diagnostics and the tree', async () => {
    const { file } = await addSkill('misspelt', skillText('allowed_tools: Read'));
    const document = await show(file);
    await until(() => finding(file, 'misspelt-key'), 'misspelt-key');
    await replaceText(document, 'allowed_tools: Read', 'disable-model-invocation: true');
    await until(() => findings(file).length === 0, 'no diagnostics');
    await showsRow(/^Project > misspelt: ~\d+ · manual-only$/);
  });

  it('lists the findings of closed files, keeps them current, and limits them on request', async () => {
    const setScope = (scope) => vscode.workspace.getConfiguration('skillwright').update('problems', scope, true);
    afterThisTest(() => setScope(undefined));
    const guide = besideSkill('closed', 'guide.md');
    write(guide, 'See [the rates](rates.md).');
    const personal = await addSkill('private', skillText('description: Helps with stuff'), 'Personal');
    await addSkill('closed', skillText('', 'Read [the guide](guide.md).'));
    await until(() => finding(guide, 'broken-link'), 'the finding in the closed file');
    assert.deepEqual(findings(personal.file), []);

    await setScope('open-files');
    await until(() => !finding(guide, 'broken-link'), 'the limit');
    await setScope(undefined);
    await until(() => finding(guide, 'broken-link'), 'the finding again');
    write(besideSkill('closed', 'rates.md'), 'Rates');
    await until(() => !finding(guide, 'broken-link'), 'the mended link');
  });

  it('silences through one entry that asks for the scope', async () => {
    const { file } = await addSkill('silenced', skillText('description: Helps with stuff'));
    const { uri } = await show(file);
    const { range } = await until(() => finding(file, 'vague-description'), 'vague-description');
    const actions = await executeCommand('vscode.executeCodeActionProvider', uri, range, 'quickfix');
    const silencing = actions.filter(({ title }) => title.startsWith('Silence'));
    assert.equal(silencing.length, 1);

    const { command, arguments: args } = silencing[0].command;
    await runCommand(command, { on: args[0], answers: [pick('In this file')] });
    await until(() => !finding(file, 'vague-description'), 'silence');
    assert.deepEqual(JSON.parse(read(inWorkspace('.skillwright.json'))).suppress, [
      { file: '.claude/skills/silenced/SKILL.md', rule: 'vague-description' },
    ]);
  });

  it('accepts the current findings as the baseline, and reports new ones', async () => {
    const { file } = await addSkill('accepted', skillText('description: Helps with stuff'));
    const document = await show(file);
    await until(() => finding(file, 'vague-description'), 'vague-description');
    const { message } = await runCommand('skillwright.writeBaseline', { answers: [pick('Apply')] });
    assert.match(message, /The baseline accepts \d+ findings/);
    assert.match(read(inWorkspace('.skillwright-baseline.json')), /skills\/accepted\/SKILL\.md/);
    await until(() => findings(file).length === 0, 'no findings');

    await replaceText(document, 'Follow the steps.', 'Read [the steps](steps.md).');
    await until(() => finding(file, 'broken-link'), 'the new finding');
  });

  for (const [name, key] of [
    ['shop/.codex-plugin/plugin.json', 'skills'],
    ['shop/.plugin/plugin.json', 'skills'],
    ['shop/.claude-plugin/plugin.json', 'skills'],
    ['shop/.claude-plugin/marketplace.json', 'plugins'],
    ['gemini-extension.json', 'contextFileName'],
  ])
    it(`reports a wrong value in ${name} once, and still completes and explains its keys`, async () => {
      const file = inWorkspace(name);
      write(file, '{ "x": 1, "x": 1, "name": 5 }');
      await rereadDisk();
      const document = await show(file);
      const all = () => vscode.languages.getDiagnostics(document.uri);
      // VS Code's warning about the repeated key shows that it has validated this text.
      await until(() => all().some(({ message }) => /Duplicate/.test(message)), "VS Code's validation");
      const value = document.positionAt(document.getText().indexOf('5'));
      await until(() => findings(file).some(({ range }) => range.contains(value)), 'the finding');
      const sources = all().flatMap(({ range, source }) => (range.contains(value) ? [source] : []));
      assert.deepEqual(sources, ['skillwright']);

      const hovers = await executeCommand('vscode.executeHoverProvider', document.uri, value);
      assert.match(hovers.flatMap(({ contents }) => contents.map((each) => each.value)).join(), /\w+ \w+/);
      const { items } = await executeCommand(
        'vscode.executeCompletionItemProvider',
        document.uri,
        document.positionAt(1),
      );
      assert.ok(items.some(({ label }) => label === key));
    });

  it("shows the server's log", async () => {
    await showsRow(/^Project:/);
    await runCommand('skillwright.showLog');
    const log = await showsText('output', /skillwright \S+ serves /);
    assert.ok(log.getText().includes(workspace));
  });
});
