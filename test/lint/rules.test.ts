import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { findingsOf } from '../../server/src/workspace/findings';
import { RULES } from '../../server/src/workspace/rules';
import { applyEdits } from '../../server/src/base/span';
import { rulesPage } from '../../server/src/features/check/rule-pages';
import { at, projectOf, viewOf, skillText } from '../support/memory';

const FILE = at('s');
const body = (text) => skillText('', `${text}\n`);
const check = (text, options, file = FILE) =>
  findingsOf(
    projectOf(
      {
        [file]: text,
        [file.replace('SKILL.md', 'x.sh')]: '',
        [file.replace('SKILL.md', 'n.txt')]: '',
      },
      options,
    ),
    file,
  );

describe('rules', () => {
  it.each([
    ['', '!`gh pr view $0`', 'allowed-tools: Bash(gh pr view *)'],
    ['allowed-tools:\n  - Read', '!`sh ${CLAUDE_SKILL_DIR}/x.sh`', '  - Read\n  - Bash(sh ${CLAUDE_SKILL_DIR}/x.sh)'],
    ['allowed-tools: Grep # note', '!`cat ${CLAUDE_SKILL_DIR}/n.txt`', 'Grep, Read(/${CLAUDE_SKILL_DIR}/n.txt) # note'],
  ])('offers the narrowest rule that works: %j %s', (fields, command, wanted) => {
    const [text, file] = [skillText(fields, command), at('s', '/h')];
    const fixed = applyEdits(
      text,
      check(text, {}, file).find(({ rule }) => rule === 'command-not-allowed').fixes[0].edits,
    );
    expect(fixed).toContain(wanted);
    expect(check(fixed, {}, file).filter(({ severity }) => severity !== 'info')).toEqual([]);
  });

  it('never executes frontmatter', () => {
    check('---js\n{name: (globalThis.executed = 1)}\n---\n', { target: 'spec' });
    expect(globalThis.executed).toBeUndefined();
  });

  it('can be silenced inline, for a line, a file or a glob', () => {
    const vague = skillText('description: Helps with stuff');
    const count = (config, text = vague) =>
      findingsOf(projectOf({ [FILE]: text, '/p/.skillwright.json': JSON.stringify(config) }), FILE).length;
    const entry = { file: '.claude/skills/s/SKILL.md', rule: 'vague-description' };
    expect(count({ suppress: [{ ...entry, line: 'another line' }] })).toBe(1);
    expect(count({ suppress: [{ ...entry, line: 'description: Helps with stuff' }] })).toBe(0);
    expect(count({ overrides: [{ files: ['.claude/**'], rules: { 'vague-description': 'off' } }] })).toBe(0);
    expect(
      count({}, vague.replace('description', '# skillwright-disable-next-line vague-description\ndescription')),
    ).toBe(0);
    expect(count({}, `${vague}<!-- skillwright-disable secret -->`)).toBe(1);
  });

  it.each([
    [
      ['vendor/**', '!vendor/ours/**'],
      ['own', 'vendor/ours/a'],
    ],
    [['!vendor/ours/**', 'vendor'], ['own']],
    [['**', '!vendor', 'vendor/theirs'], ['vendor/ours/a']],
    [['!own'], ['own', 'vendor/ours/a', 'vendor/theirs/b']],
  ])('lets the last matching glob of %j decide', (globs, reported) => {
    const folders = ['own', 'vendor/ours/a', 'vendor/theirs/b'];
    const skills = folders.map((folder) => [`/p/${folder}/SKILL.md`, body('See [it](references/gone.md).')]);
    for (const config of [{ ignore: globs }, { overrides: [{ files: globs, rules: { 'broken-link': 'off' } }] }]) {
      const view = viewOf({ ...Object.fromEntries(skills), '/p/.skillwright.json': JSON.stringify(config) });
      expect(folders.filter((folder) => findingsOf(view.project, `/p/${folder}/SKILL.md`).length > 0)).toEqual(
        reported,
      );
    }
  });

  it('has its page up to date, and distinct names', () => {
    expect(readFileSync('docs/rules.md', 'utf8')).toBe(rulesPage());
    expect(new Set(RULES.map(({ id }) => id)).size).toBe(RULES.length);
  });
});
