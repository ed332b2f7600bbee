import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { skillText } from '../support/skills';
import { executeCommand, show } from './support/editor';
import { eventually } from './support/until';
import { addSkill, besideSkill, inWorkspace, rereadDisk, write } from './support/workspace';

const positionOf = (document: vscode.TextDocument, text: string) =>
  document.positionAt(document.getText().indexOf(text) + text.length - 1);

const filesOf = (locations) => locations.map(({ uri, targetUri }) => (targetUri ?? uri).fsPath).sort();

describe('navigation', () => {
  it('goes from a subagent and from the settings to a skill, and counts them in its lens', async () => {
    const [subagent, settings] = ['.claude/agents/porter.md', '.claude/settings.local.json'].map(inWorkspace);
    write(subagent, '---\nname: porter\ndescription: Carries.\nskills: freight\n---\n');
    write(settings, '{ "permissions": { "allow": ["Skill(freight)"] } }');
    const { file } = await addSkill('freight', skillText('name: freight'));
    for (const user of [subagent, settings]) {
      const document = await show(user);
      const definitions = () =>
        executeCommand('vscode.executeDefinitionProvider', document.uri, positionOf(document, 'freight'));
      await eventually(async () => assert.deepEqual(filesOf(await definitions()), [file]));
    }

    const skill = await show(file);
    const found = await executeCommand('vscode.executeReferenceProvider', skill.uri, positionOf(skill, 'freight'));
    assert.deepEqual(filesOf(found), [subagent, settings, file].sort());
    await eventually(async () => {
      const lenses = await executeCommand('vscode.executeCodeLensProvider', skill.uri, 10);
      assert.ok(lenses.some(({ command }) => command.title === '2 references'));
    });
    const symbols = await executeCommand('vscode.executeWorkspaceSymbolProvider', 'porter');
    assert.ok(symbols.some(({ location }) => location.uri.fsPath === subagent));
  });

  it("lists a link once, together with VS Code's own results", async () => {
    write(besideSkill('tolls', 'rates.md'), '# Rates\n');
    const { file } = await addSkill('tolls', skillText('', 'Read [this](rates.md), or `./rates.md`.\n'));
    const skill = await show(file);
    await eventually(async () => {
      const found = await executeCommand('vscode.executeReferenceProvider', skill.uri, positionOf(skill, '(rates'));
      assert.deepEqual(found.map(({ range }) => skill.getText(range)).sort(), ['./rates.md', 'rates.md']);
    });
  });

  // VS Code updates links in the second folder, and skips the hidden one.
  for (const folder of ['.claude/skills/ferry', 'skills/barge'])
    it(`edits each path once on a move in ${folder}, if VS Code is set to update links too`, async () => {
      const text = (name) => skillText('', `Read [this](${name}), or \`./${name}\`.\n`);
      const [file, from, to] = ['SKILL.md', 'times.md', 'more/times.md'].map((name) =>
        inWorkspace(`${folder}/${name}`),
      );
      write(from, '[Back](SKILL.md)\n');
      write(file, text('times.md'));
      await rereadDisk();
      const skill = await show(file);
      const settings = vscode.workspace.getConfiguration('markdown.updateLinksOnFileMove');
      await settings.update('enabled', 'always', true);
      try {
        await executeCommand('vscode.executeLinkProvider', skill.uri);
        const edit = new vscode.WorkspaceEdit();
        edit.renameFile(vscode.Uri.file(from), vscode.Uri.file(to));
        await vscode.workspace.applyEdit(edit);
        const moved = await vscode.workspace.openTextDocument(to);
        await eventually(() =>
          assert.deepEqual([skill.getText(), moved.getText()], [text('more/times.md'), '[Back](../SKILL.md)\n']),
        );
      } finally {
        await settings.update('enabled', undefined, true);
      }
    });
});
