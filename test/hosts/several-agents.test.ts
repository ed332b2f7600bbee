import { describe, expect, it } from 'vitest';
import { findingsOf } from '../../server/src/workspace/findings';
import { applyEdits } from '../../server/src/base/span';
import { runNow } from '../../server/src/base/task';
import { hoverAt } from '../../server/src/features/editing/hover';
import { invocationPreview } from '../../server/src/features/preview/invocation';
import { listingPreview } from '../../server/src/features/preview/listing';
import { sidebarTreeOf, treeOf } from '../../server/src/features/tree/tree';
import { at, projectOf, viewOf, skillText } from '../support/memory';

const SHARED = '/p/.agents/skills/s/SKILL.md';
const COPILOT_SIGN = { '/p/.github/copilot-instructions.md': '' };
const named = (fields = '', body) => skillText(`name: s\n${fields}`.trim(), body);
const messages = (contents, file, options) =>
  findingsOf(projectOf(contents, options), file).map(({ severity, message }) => `${severity}: ${message}`);

describe('quick fixes', () => {
  it('offers a fix that satisfies all', () => {
    for (const text of [named('argument-hint: [file]'), skillText(), named('user-invocable: "false"')]) {
      const [{ fixes }] = findingsOf(projectOf({ [SHARED]: text }), SHARED);
      expect(messages({ [SHARED]: applyEdits(text, fixes[0].edits) }, SHARED)).toEqual([]);
    }
  });

  it('makes a manual-only skill manual-only for Codex', () => {
    const contents = { [SHARED]: named('disable-model-invocation: true') };
    const [{ message, fixes }] = findingsOf(projectOf(contents), SHARED);
    expect(message).toMatch(/Codex and Gemini CLI let the model start the skill anyway\./);
    const fixed = { ...contents, [fixes[0].append.file]: fixes[0].append.text };
    expect(messages(fixed, SHARED, { target: 'codex' })).toEqual([]);
    expect(messages(fixed, SHARED)).toEqual([expect.stringMatching(/^info: .* Gemini CLI lets the model start/)]);
  });
});

describe('the tree', () => {
  it('takes copies for several agents for one skill, with a column for each agent', () => {
    const view = viewOf({ [SHARED]: named(), [at('s')]: named(), ...COPILOT_SIGN });
    for (const agent of view.project.targets.agents)
      expect(runNow(treeOf(view.project.viewOf(agent))).conflicts).toEqual([]);
    const row = runNow(treeOf(view)).skills.find(({ file }) => file === at('s'));
    expect(Object.values(row.agents).map(({ state }) => state)).toEqual(['loads', 'name only', 'loads', 'loads']);
    expect(findingsOf(view.project, at('s'))).toEqual([]);
  });

  it('starts on the agent that the workspace uses, and shows nothing new to a user of one', () => {
    const treeFor = (contents, options) => runNow(sidebarTreeOf(projectOf(contents, options)));
    expect(treeFor({ [SHARED]: named(), '/p/.gemini/settings.json': '{}' }).hostId).toBe('gemini');
    expect(treeFor({ [SHARED]: named() }, { shownAgents: { '/p': 'copilot' } }).hostId).toBe('copilot');
    const alone = treeFor({ [at('s')]: named(), '/h/.agents/skills/t/SKILL.md': named() });
    expect([alone.hostId, alone.agents, alone.skills.length]).toEqual(['claude-code', undefined, 1]);
  });
});

it('says on hover which agents support a field', () => {
  const text = named('disable-model-invocation: false');
  expect(hoverAt(projectOf({ [SHARED]: text }), SHARED, text.indexOf('disable')).markdown).toContain(
    'Claude Code and Copilot CLI support it; Codex and Gemini CLI ignore it.',
  );
});

it("says in Codex's preview that it sends no descriptions", () => {
  const { text, notes } = listingPreview(viewOf({ [SHARED]: named() }, { target: 'codex' }), {});
  expect(text).toMatch(/^- s: \(file: r\d\/s\/SKILL\.md\)$/m);
  expect(notes.map(({ title }) => title)).toContain('By default Codex sends no descriptions');
});

/** As recorded on the real agents. */
describe('the prompt on invocation', () => {
  const folder = '/p/.agents/skills/demo';
  const body = '# Title\n\nUse $ARGUMENTS & !`date`.';
  const text = `---\nname: demo\ndescription: Formats invoices.\n---\n\n${body}\n\n`;
  const others = ['.hidden', 'b.md', 'references/a.md', 'references/deep/r.md', 'scripts/x.py'];
  const files = ['SKILL.md', ...others, 'node_modules/m.js'].map((name) => [`${folder}/${name}`, text]);
  const tree =
    '├───.hidden\n├───b.md\n├───SKILL.md\n├───node_modules/...\n├───references/\n│   ├───a.md\n│   └───deep/\n│       └───r.md\n└───scripts/\n    └───x.py';
  const limit =
    'Showing up to 200 items (files + folders). Folders or files indicated with ... contain more items not shown, were ignored, or the display limit (200 items) was reached.';

  it.each([
    ['codex', `<skill>\n<name>demo</name>\n<path>${folder}/SKILL.md</path>\n${text}\n</skill>`],
    [
      'copilot',
      `<skill-context name="demo">\nBase directory for this skill: ${folder}\n\nRelated files (use view tool to read):\n` +
        `${others.map((name) => `  - ${folder}/${name}\n`).join('')}\n${body}\n\n\n</skill-context>`,
    ],
    [
      'gemini',
      `<activated_skill name="demo">\n  <instructions>\n    ${body}\n  </instructions>\n\n  <available_resources>\n` +
        `    ${limit}\n\n${folder}/\n${tree}\n  </available_resources>\n</activated_skill>`,
    ],
  ])('%s', (target, recorded) => {
    const view = viewOf(Object.fromEntries(files), { target });
    expect(invocationPreview(view, view.entryOf(`${folder}/SKILL.md`), 'some args').text).toBe(recorded);
  });
});
