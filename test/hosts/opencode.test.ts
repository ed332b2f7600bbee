import { describe, expect, it } from 'vitest';
import { runNow } from '../../server/src/base/task';
import { invocationPreview, previewWithOutput, resolveTyped } from '../../server/src/features/preview/invocation';
import { sidebarTreeOf } from '../../server/src/features/tree/tree';
import { matchesPattern } from '../../server/src/hosts/opencode/permissions';
import { findingsOf } from '../../server/src/workspace/findings';
import { watchesOf } from '../../server/src/workspace/watching';
import { at, projectOf, skillText, viewOf } from '../support/memory';

const OWN = '/p/.opencode/skills/s/SKILL.md';
const FOLDER_NOTE =
  '\n\nBase directory for this skill: /p/.opencode/skills/s\n' +
  'Relative paths in this skill (e.g., scripts/, references/) are relative to this base directory.';

const named = (body) => `---\nname: s\ndescription: Lists invoices. Use when asked who has not paid.\n---\n${body}\n`;
const messages = (contents, file) => findingsOf(projectOf(contents), file).map(({ message }) => message);
const agentsOf = (contents) => projectOf(contents).targets.agents.map(({ id }) => id);

function typed(input, contents) {
  const view = viewOf(contents, { target: 'opencode' });
  return { view, ...resolveTyped(view, input) };
}

describe('a skill as a command', () => {
  // OpenCode 1.19.5 sent these messages.
  it.each([
    [
      'All $ARGUMENTS, first $1, second $2, zero $0, idx $ARGUMENTS[0] esc \\$1 ${CLAUDE_SKILL_DIR}/x',
      'one "two words" three',
      'All one "two words" three, first one, second two words three, zero undefined, idx one "two words" three[0] esc \\one ${CLAUDE_SKILL_DIR}/x\n' +
        FOLDER_NOTE,
    ],
    ['Body.', 'one two', `Body.\n${FOLDER_NOTE}\n\none two`],
    ['Costs $10 or $2.', 'one two three', `Costs  or two.\n${FOLDER_NOTE}`],
  ])('fills in %s', (body, written, expected) => {
    const { view, entry, args } = typed(`/s ${written}`, { [OWN]: named(body) });
    expect(invocationPreview(view, entry, args).text).toBe(expected);
  });

  it('runs commands only on request, with their arguments, and goes on after a failure', async () => {
    const { view, entry, args } = typed('/s main', { [OWN]: named('Log:!`git log $1`End') });
    expect(invocationPreview(view, entry, args)).toMatchObject({ commands: ['git log main'], hasRun: false });
    const preview = await previewWithOutput(view, entry, args, () => Promise.resolve({ output: 'out\n', status: 3 }));
    expect(preview.text).toBe(`Log:out\nEnd\n${FOLDER_NOTE}`);
  });

  it('starts a skill that is hidden from the model', () => {
    const denied = { [OWN]: named('Body.'), '/p/opencode.json': '{ "permission": { "skill": "deny" } }' };
    for (const contents of [denied, { [OWN]: '---\nname: s\n---\nBody.\n' }]) {
      const { view, entry } = typed('/s', contents);
      expect([entry.file, view.agent.listing(view.catalog).lines]).toEqual([OWN, []]);
    }
  });
});

it('is in use only where a project shows that', () => {
  const shared = { [at('s')]: skillText(), '/p/.agents/skills/t/SKILL.md': named('') };
  expect(agentsOf({ ...shared, '/h/.config/opencode/opencode.json': '{}' })).not.toContain('opencode');
  expect(agentsOf({ ...shared, '/p/opencode.jsonc': '{}' })).toContain('opencode');
  expect(runNow(sidebarTreeOf(projectOf({ [OWN]: named('') }))).hostId).toBe('opencode');
});

it('does not take its own folders for a published collection', () => {
  expect(projectOf({ '/p/.opencode/skill/s/SKILL.md': named('') }).components.packages).toEqual([]);
});

it('says that chance decides between two skills with one name', () => {
  const other = '/p/.opencode/skills/t/SKILL.md';
  expect(messages({ [OWN]: named('One.'), [other]: named('Two.') }, other)).toContainEqual(
    expect.stringMatching(/loads either this skill or .* at random/),
  );
});

it('says what the model gets of a description that goes on after a quote', () => {
  expect(messages({ [OWN]: '---\nname: s\ndescription: "Formats" it: now.\n---\n' }, OWN)).toContainEqual(
    expect.stringContaining('OpenCode shows the model only "Formats"'),
  );
});

it('executes no frontmatter, and expands no aliases without limit', () => {
  const levels = Array.from({ length: 40 }, (_, level) => `k${level + 1}: &a${level + 1} [*a${level}, *a${level}]`);
  const bomb = `---\nk0: &a0 [x]\n${levels.join('\n')}\nname: *a40\ndescription: "a" b: c\n---\n`;
  for (const text of ['---js\n{name: (globalThis.executed = "s")}\n---\n', bomb])
    expect(viewOf({ [OWN]: text }, { target: 'opencode' }).catalog.loaded).toEqual([]);
  expect(globalThis.executed).toBeUndefined();
});

it('matches a pattern with many stars at once', () => {
  expect(matchesPattern(`${'*a'.repeat(40)}b`, 'a'.repeat(200))).toBe(false);
});

it('watches its skills and settings outside the project', () => {
  expect(watchesOf(projectOf({ [OWN]: named('') }))).toEqual(
    expect.arrayContaining([
      { folder: '/h/.config/opencode/skills', pattern: '**/*' },
      { folder: '/h/.config/opencode', pattern: expect.stringContaining('jsonc') },
      { folder: '/h/.opencode', pattern: expect.stringContaining('jsonc') },
    ]),
  );
});
