import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { startLangfuse } from '../support/langfuse';
import { loads, sessionFile, skillText } from '../support/skills';
import { bash, jsonLines, turn } from '../support/traces';
import { afterSeeing, dismiss, enter, pick, press, runCommand } from './support/commands';
import { executeCommand, extension, reviewShows, show, showsFile, showsTab } from './support/editor';
import { afterThisTest } from './support/reset';
import { showsRow } from './support/tree';
import { eventually } from './support/until';
import { addSkill, besideSkill, inHome, inWorkspace, read, rereadDisk, workspace, write } from './support/workspace';

const STORED_EVALS = path.join(extension.extensionPath, 'test/released/4cfb1d5/project/.claude/skills/invoices/evals');

/** A skill with one case, which passed in the older run and was skipped in the newer. */
function addEvaluatedSkill(name: string) {
  fs.cpSync(STORED_EVALS, besideSkill(name, 'evals'), { recursive: true });
  return addSkill(name);
}

async function useAgent(script: string) {
  const agent = inWorkspace('agent.sh');
  write(agent, `#!/bin/sh\n${script}\n`);
  fs.chmodSync(agent, 0o755);
  const settings = vscode.workspace.getConfiguration('skillwright.evals');
  afterThisTest(() => settings.update('claude', undefined, true));
  await settings.update('claude', agent, true);
}

const useAgentThatLoads = (skill: string) =>
  useAgent(`cat <<'END'\n${jsonLines(turn('Any debtors?', [loads(skill)]))}END`);

const storeKey = (name: string, value: string) =>
  runCommand('skillwright.storeKey', { answers: [pick(name), enter(value)] });

async function langfuseWithStoredKeys() {
  const langfuse = await startLangfuse();
  afterThisTest(langfuse.close);
  for (const [name, value] of Object.entries(langfuse.keys)) {
    afterThisTest(() => storeKey(name, ''));
    await storeKey(name, value);
  }
  return langfuse;
}

describe('evals', () => {
  it('creates starter cases, and opens them', async () => {
    const { row } = await addSkill('starter');
    await runCommand('skillwright.initCases', { on: row });
    const cases = await showsFile(besideSkill('starter', 'evals/cases.yaml'));
    assert.equal(cases.getText().match(/^ *- id:/gm).length, 5);
  });

  it('saves a recent turn as a case', async () => {
    const session = jsonLines(turn('Who is late?'), turn('Tell me a joke', [bash('fortune')]));
    write(inHome(sessionFile(workspace)), session);
    const { row } = await addSkill('recorded');
    await runCommand('skillwright.addCase', {
      on: row,
      answers: [pick('Tell me a joke'), pick('Save: the skill should not load')],
    });
    const cases = await showsFile(besideSkill('recorded', 'evals/cases.yaml'));
    assert.match(cases.getText(), /prompt: Tell me a joke\n\s+expect: not-loaded\n[^]*called Bash/);
  });

  it('runs cases from the Test Explorer', async () => {
    const settings = vscode.workspace.getConfiguration('skillwright.evals');
    for (const [name, value] of Object.entries({ runs: 1, claude: inWorkspace('no-such-program') })) {
      afterThisTest(() => settings.update(name, undefined, true));
      await settings.update(name, value, true);
    }
    const cases = besideSkill('explored', 'evals/cases.yaml');
    write(cases, 'version: 1\ncases:\n  - id: late\n    prompt: Who is late?\n');
    write(inWorkspace('trace.jsonl'), jsonLines(turn('Who is late?', [loads('explored')])));
    await addSkill('explored', skillText());
    await show(cases);

    // Until the Test Explorer knows the case, the command finds nothing to run.
    const results = besideSkill('explored', 'evals/results');
    const { runs } = await eventually(async () => {
      if (!fs.existsSync(results)) await executeCommand('testing.runCurrentFile');
      const stored = JSON.parse(
        read(
          path.join(
            results,
            fs.readdirSync(results).find((name) => name.endsWith('.json')),
          ),
        ),
      );
      assert.equal(stored.stopped, undefined);
      return stored;
    });
    assert.deepEqual(
      runs.map((run) => `${run.case}: ${run.outcome}`),
      ['late: pass'],
    );
  });

  it('shows the report of the newest run', async () => {
    const { row } = await addEvaluatedSkill('reported');
    const { html } = await runCommand('skillwright.showReport', { on: row });
    await showsTab(/^Eval report$/);
    assert.match(html, /which-invoices-are-overdue[^]*skipped-skill/);
  });

  it('compares the last two runs', async () => {
    const { row } = await addEvaluatedSkill('compared');
    const { html } = await runCommand('skillwright.compareRuns', { on: row });
    await showsTab(/^Eval comparison$/);
    assert.match(html, /<h1>It is not clear yet[^]*0\/1 .*1\/1 /);
  });

  it('tries a prompt, and saves it for the skill that fired', async () => {
    await useAgentThatLoads('tried');
    await addSkill('tried');
    await runCommand('skillwright.try', { answers: [enter('Any debtors?'), pick('tried should load')] });
    const cases = await showsFile(besideSkill('tried', 'evals/cases.yaml'));
    assert.match(cases.getText(), /prompt: Any debtors\?\n\s+expect: loaded/);
  });

  it('names a personal and a project copy with their levels after trying a prompt', async () => {
    await useAgentThatLoads('doubled');
    await addSkill('doubled');
    await addSkill('doubled', skillText(), 'Personal');
    const { dialogs } = await runCommand('skillwright.try', {
      answers: [enter('Any debtors?'), dismiss('quick pick')],
    });
    assert.match(dialogs[1].text, /^doubled \(personal\) loaded/);
    assert.deepEqual(
      dialogs[1].labels.filter((label) => /^(doubled|Loaded|Did not|Shadowed)/.test(label)),
      [
        'Loaded',
        'doubled (personal) should load',
        'doubled (personal) should not load',
        'Did not load',
        'Shadowed, so it cannot load',
        'doubled (project) should load',
      ],
    );
  });

  it('tunes a description from its code action, with drafted cases', async () => {
    const better = 'Lists the tides of a harbour. Use when asked about tides.';
    const prompts = ['today', 'tomorrow', 'in Kiel', 'in Hull', 'at noon', 'at dusk'].map(
      (when) => `Any tides ${when}?`,
    );
    const cases = [...prompts, 'Tell me a joke'].map((prompt) => ({ prompt, kind: 'clear' }));
    const script = inWorkspace('script.json');
    write(script, JSON.stringify({ cases: { cases }, descriptions: { descriptions: [better] } }));
    await useAgent(`exec node '${extension.extensionPath}/test/support/routing-agent.mjs' '${script}' "$@"`);
    const { file } = await addSkill('tuned', skillText('description: Handles marine matters.'));
    await show(file);
    const actions = await executeCommand<vscode.CodeAction[]>(
      'vscode.executeCodeActionProvider',
      vscode.Uri.file(file),
      new vscode.Range(1, 15, 1, 15),
    );
    const { command } = actions.find(({ title }) => title === 'Tune description…')!;

    const { dialogs } = await runCommand(command!.command, {
      on: command!.arguments![0],
      answers: [
        pick('Improve it'),
        press('Start'),
        pick(...prompts),
        afterSeeing(() => reviewShows('after', /Better\. It fails 0 of 3[^]*won +"Any tides today\?"/), pick('Apply')),
      ],
    });
    assert.match(dialogs[1].text, /at most \d+ runs/);
    assert.equal(read(file), skillText(`description: ${better}`));
    assert.deepEqual(read(besideSkill('tuned', 'evals/cases.yaml')).match(/(?<=prompt: ).*/g), prompts);
  });

  it("says whose usage it counts, and how to turn off a plugin's skill", async () => {
    const json = (name: string, value: object) => write(inHome(`.claude/${name}.json`), JSON.stringify(value));
    const [installPath, installLocation] = ['cache/box', 'marketplaces/shop'].map((name) =>
      inHome(`.claude/plugins/${name}`),
    );
    json('settings', { enabledPlugins: { 'box@shop': true } });
    json('plugins/installed_plugins', { plugins: { 'box@shop': [{ installPath }] } });
    json('plugins/known_marketplaces', { shop: { installLocation } });
    json('plugins/marketplaces/shop/.claude-plugin/marketplace', {
      name: 'shop',
      plugins: [{ name: 'box', source: './box' }],
    });
    json('plugins/cache/box/.claude-plugin/plugin', { name: 'box' });
    for (const name of ['idle', 'spare']) write(path.join(installPath, 'skills', name, 'SKILL.md'), skillText());
    write(inWorkspace('.github/skills/piloted/SKILL.md'), skillText());
    write(inHome(sessionFile(workspace)), jsonLines(turn('Tell me a joke')));
    await rereadDisk();
    await showsRow(/box > idle/);

    const { dialogs, message } = await runCommand('skillwright.usage', {
      answers: [pick('box:idle'), pick('Copy the command that turns its plugin off')],
    });
    assert.match(dialogs[0].text, /Only the sessions of Claude Code are counted\. Uses in Copilot CLI cannot be read/);
    assert.match(dialogs[0].labels.join('\n'), /^Not counted\n[^]*^piloted$/m);
    assert.match(message, /claude plugin disable box@shop$/);
    assert.equal(vscode.window.activeTextEditor, undefined);
  });

  it('makes a skill that never fired manual-only', async () => {
    write(inHome(sessionFile(workspace)), jsonLines(turn('Tell me a joke')));
    await addSkill('unpicked');
    await runCommand('skillwright.usage', { answers: [pick('unpicked'), pick('Make it manual-only'), pick('Apply')] });
    assert.match(read(besideSkill('unpicked', 'SKILL.md')), /^---\ndisable-model-invocation: true\n/);
  });

  it('exports cases and scores with the stored keys', async () => {
    const langfuse = await langfuseWithStoredKeys();
    const { row } = await addEvaluatedSkill('exported');
    const { message } = await runCommand('skillwright.exportCases', { on: row, answers: [pick('Langfuse')] });
    assert.equal(
      message,
      "Sent 1 case and 2 scores to skillwright-exported. The checks are stored as each item's expected output. The service does not run them.",
    );
    assert.match(JSON.stringify(langfuse.received('dataset-items')), /Which invoices are overdue\?/);
    assert.equal(langfuse.received('scores').length, 2);
  });

  it('forgets a key that is stored empty', async () => {
    await langfuseWithStoredKeys();
    const { row } = await addEvaluatedSkill('keyless');
    await storeKey('LANGFUSE_SECRET_KEY', '');
    await runCommand('skillwright.exportCases', {
      on: row,
      answers: [pick('Langfuse')],
      refusal: /needs .*LANGFUSE_SECRET_KEY/,
    });
  });
});
