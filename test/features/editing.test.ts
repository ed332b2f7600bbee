import { describe, expect, it } from 'vitest';
import { findingsOf } from '../../server/src/workspace/findings';
import { codeActionsAt } from '../../server/src/features/editing/code-actions';
import { completionsAt } from '../../server/src/features/editing/completion';
import { hoverAt } from '../../server/src/features/editing/hover';
import { afterChanges, at, projectOf, viewOf, skillText } from '../support/memory';

const FILE = at('s');
const FOLDER = '/p/.claude/skills/s';

/** ‸ marks the cursor. */
function atCursor(marked) {
  const contents = { [FILE]: marked.replace('‸', ''), [`${FOLDER}/docs/a.md`]: '', '/p/.claude/agents/tester.md': '' };
  const view = viewOf(contents);
  const offset = marked.indexOf('‸');
  const action = (title) =>
    codeActionsAt(view, FILE, { start: offset, end: offset }).find((each) => each.title === title);
  return { contents, action, args: [view.project, FILE, offset] };
}

describe('completion and hover', () => {
  it.each([
    [skillText('eff‸'), 'effort'],
    ['---\n‸', 'description'],
    [skillText('effort: ‸'), 'xhigh'],
    [skillText('allowed-tools:\n  - Read\n  - G‸'), 'Grep'],
    [skillText('agent: ‸'), 'tester'],
    [skillText('hooks:\n  ‸'), 'PreToolUse'],
    [skillText('hooks:\n  Stop:\n    - hooks:\n        - type: ‸'), 'command'],
    [skillText('arguments: issue', 'Fix $‸'), '$issue'],
    [skillText('', '[a](docs/‸)'), 'a.md'],
  ])('completes %j', (marked, wanted) =>
    expect(completionsAt(...atCursor(marked).args).map(({ label }) => label)).toContain(wanted),
  );

  it.each([skillText('description: Lists in‸'), skillText('', 'Plain te‸')])('offers nothing in prose', (marked) => {
    expect(completionsAt(...atCursor(marked).args)).toEqual([]);
  });

  it.each([
    [skillText('con‸text: fork'), 'subagent'],
    [skillText('effort: lo‸w'), 'fastest'],
    [skillText('', '# Ti‸tle\nText'), '100% of the body'],
  ])('explains %j', (marked, wanted) => expect(hoverAt(...atCursor(marked).args).markdown).toContain(wanted));
});

describe('the fix that creates a missing file', () => {
  const titlesAt = (body: string) => {
    const [project, file, offset] = atCursor(skillText('', body)).args;
    return codeActionsAt(project.primary, file, { start: offset, end: offset }).map(({ title }) => title);
  };

  it("is offered only inside the skill's folder", () => {
    expect(titlesAt('Read [the rates](docs/ra‸tes.md).')).toContain('Create docs/rates.md');
    expect(titlesAt('Read [the rates](../ra‸tes.md).').join()).toMatch(/^Silence broken-link/);
  });
});

describe('refactorings', () => {
  it('moves a section, and repairs the links on both sides', () => {
    const { contents, action } = atCursor(
      skillText('', '# Top\nSee [fees](#fees).\n\n## Fe‸es\nIt is \\$1. [a](docs/a.md), [up](#top)\n\n## End\n'),
    );
    const after = afterChanges(contents, action('Move section to references/').changes);
    expect(after[`${FOLDER}/references/fees.md`]).toBe('## Fees\nIt is $1. [a](../docs/a.md), [up](../SKILL.md#top)\n');
    expect(after[FILE]).toContain(
      '(#fees).\n\n## Fees\n\nRead [references/fees.md](references/fees.md) in full. It is part of these instructions.\n\n## End\n',
    );
  });

  it.each(['$ARGUMENTS', '${CLAUDE_SKILL_DIR}', '!`date`'])('refuses to move a section with %s', (live) => {
    expect(atCursor(skillText('', `# A‸\n${live}\n`)).action('Move section to references/').changes).toContain(
      'stop working',
    );
  });

  it('silences a line through the configuration, leaving the skill alone', () => {
    const { contents, action } = atCursor(skillText('description: Helps ‸with stuff'));
    const after = afterChanges(contents, action('Silence vague-description on this line').changes);
    expect(after[FILE]).toBe(contents[FILE]);
    expect(findingsOf(projectOf(after), FILE)).toEqual([]);
  });
});

describe('subagents', () => {
  const SUBAGENT = '/p/.claude/agents/clerk.md';
  const subagentText = (fields: string) => `---\nname: clerk\n${fields}\n---\nList them.\n`;
  const argsAt = (marked: string, file = SUBAGENT) =>
    [projectOf({ [FILE]: skillText(), [file]: marked.replace('‸', '') }), file, marked.indexOf('‸')] as const;
  const labelsAt = (marked: string, file?: string) => completionsAt(...argsAt(marked, file)).map(({ label }) => label);

  it.each([
    ['max‸', 'maxTurns'],
    ['memory: ‸', 'project'],
    ['tools: Read, G‸', 'Grep'],
    ['skills:\n  - ‸', 's'],
    ['hooks:\n  Stop:\n    - hooks:\n        - type: ‸', 'command'],
  ])('completes %j', (fields, wanted) => expect(labelsAt(subagentText(fields))).toContain(wanted));

  it("offers neither a skill's keys in a subagent, nor a subagent's keys elsewhere", () => {
    expect(labelsAt(subagentText('al‸'))).not.toContain('allowed-tools');
    expect(labelsAt(subagentText('max‸'), '/p/docs/agents/clerk.md')).toEqual([]);
  });

  it('explains a key', () =>
    expect(hoverAt(...argsAt(subagentText('too‸ls: Read'))).markdown).toContain('The only tools'));

  it('checks unsaved text without waiting for a new catalog', () => {
    const project = projectOf({ [SUBAGENT]: subagentText('description: Finds unpaid invoices.') });
    expect(findingsOf(project, SUBAGENT)).toEqual([]);
    project.files.setUnsaved(SUBAGENT, subagentText('model: haiku'));
    expect(findingsOf(project, SUBAGENT).map(({ rule }) => rule)).toEqual(['broken-subagent']);
  });
});

describe('quick fixes for subagents, hooks, servers and manifests', () => {
  const hooks = (hook: object, matcher?: string) =>
    JSON.stringify({ hooks: { PreToolUse: [{ matcher, hooks: [{ type: 'command', command: 'make', ...hook }] }] } });
  const uv = (folder: string) => JSON.stringify({ ledger: { command: 'uv', args: ['run', `--project=${folder}`] } });
  const subagent = (fields: string, body = '') => `---\nname: clerk\n${fields}\n---\n${body}`;

  it.each([
    ['hooks/hooks.json', hooks({ timeout: 5000 }), hooks({ timeout: 5 })],
    ['hooks/hooks.json', hooks({}, 'mcp__mail'), hooks({}, 'mcp__mail__.*')],
    [
      'hooks/hooks.json',
      hooks({ command: "grep 'a' <<< b" }),
      hooks({ command: String.raw`bash -c 'grep '\''a'\'' <<< b'` }),
    ],
    ['hooks/hooks.json', hooks({ command: "/bin/sh -c 'source a'" }), hooks({ command: "bash -c 'source a'" })],
    [
      '.mcp.json',
      '{ "a": { "url": "https://a.example/sse" } }',
      '{ "a": { "type": "sse", "url": "https://a.example/sse" } }',
    ],
    [
      '.mcp.json',
      '{ "a": {\r\n  "url": "https://a.example"\r\n} }',
      '{ "a": {\r\n  "type": "http",\r\n  "url": "https://a.example"\r\n} }',
    ],
    ['.mcp.json', uv('server'), uv('${CLAUDE_PLUGIN_ROOT}/server')],
    [
      '.claude-plugin/plugin.json',
      '{ "name": "shop", "commands": "./commands/a.md" }',
      '{ "name": "shop", "commands": ["./commands/a.md", "./commands/b.md"] }',
    ],
    ['.claude/agents/clerk.md', '---\ndescription: Counts.\n---\n', subagent('description: Counts.')],
    [
      'agents/clerk.md',
      subagent('description: Counts. Examples:\n\n<example>\nuser: "How many?"\n</example>\ntools: Read'),
      subagent('description: |\n  Counts. Examples:\n\n  <example>\n  user: "How many?"\n  </example>\ntools: Read'),
    ],
    [
      'agents/clerk.md',
      subagent('description: Counts.\ntools: [Read]', 'Run `git log`.'),
      subagent('description: Counts.\ntools: [Read, Bash]', 'Run `git log`.'),
    ],
  ])('corrects %s: %j', (name, before, after) => {
    const file = `/p/${name}`;
    const plugin = {
      '/p/.claude-plugin/plugin.json': '{ "name": "shop" }',
      '/p/commands/a.md': 'Open the month.',
      '/p/commands/b.md': 'Close the month.',
      '/p/server/pyproject.toml': '',
    };
    const contents = { ...plugin, [file]: before };
    const [{ changes }] = codeActionsAt(viewOf(contents), file, { start: 0, end: before.length });
    expect(afterChanges(contents, changes)[file]).toBe(after);
    expect(findingsOf(projectOf({ ...plugin, [file]: after }), file)).toEqual([]);
  });
});
