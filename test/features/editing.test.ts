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
