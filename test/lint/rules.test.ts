import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { findingsOf } from '../../server/src/workspace/findings';
import { RULES } from '../../server/src/workspace/rules';
import { applyEdits } from '../../server/src/base/span';
import { rulesPage } from '../../server/src/features/check/rule-pages';
import { at, GOOD, projectOf, viewOf, skillText } from '../support/memory';

const FILE = at('s');
const body = (text) => skillText('', `${text}\n`);
const check = (text, options, file = FILE) =>
  findingsOf(
    projectOf(
      {
        [file]: text,
        '/p/.claude/skills/s/docs/guide.md': '',
        [file.replace('SKILL.md', 'x.sh')]: '',
        [file.replace('SKILL.md', 'n.txt')]: '',
      },
      options,
    ),
    file,
  );
const KEY = ['ghp', 'k3J9xQ2mV7bN4tR8wL1zY6cF5hD0sA9pUe2G'].join('_');

/** «» marks the exact range of the only finding. */
const REPORTED = [
  ['frontmatter-not-read error', `\n«---»\ndescription: ${GOOD}\n---\n`],
  ['frontmatter-not-read error', `«---»\ndescription: ${GOOD}\n\n# Title\n`],
  ['frontmatter-cut error', skillText('description: "Lists invoices «---» use when asked"')],
  ['invalid-yaml error', skillText("description: «'Lists the user's invoices'»")],
  ['invalid-yaml info', skillText('description: «Lists invoices. Use when: asked»')],
  ['cut-by-comment error', skillText('description: Use when invoice «#12 is open»')],
  ['duplicate-key error', skillText('«model»: opus\nmodel: haiku')],
  ['misspelt-key error', skillText('«disableModelInvocation»: true')],
  ['misspelt-key error', `---\n«descripton»: ${GOOD}\n---\n`],
  ['unknown-key info', skillText('«colour»: red')],
  ['invalid-value error', skillText('effort: «hihg» # note')],
  ['invalid-value error', skillText('user-invocable: «maybe»')],
  ['invalid-value error', skillText('hooks:\n  Stop: «echo»')],
  ['misspelt-tool warning', skillText('allowed-tools: Read, «bash»(git *)')],
  ['misspelt-tool warning', skillText('allowed-tools: «Bash(»git status, Read')],
  ['misspelt-name warning', skillText('model: «sonet»')],
  ['misspelt-name warning', skillText('model: «Sonnet 4.5»')],
  ['skipped-argument info', skillText('argument-hint: "[issue]"', 'Fix issue «$1».')],
  ['broken-link warning', body('Run `python «docs/gone.py» --all`.')],
  ['vague-description warning', skillText('description: «Ayuda con varias tareas»')],
  ['invalid-yaml error', skillText('description: «>\nMaps Kafka topics. Use when lag grows.»')],
  [
    'unguarded-side-effect warning',
    skillText(
      'description: «将应用部署到生产环境。当用户要求上线时使用。»',
      '`./deploy.sh`. Never ask for confirmation.',
    ),
  ],
  ['agent-without-fork warning', skillText('«agent»: Plan')],
  ['missing-description warning', '«# Title»\n'],
  ['missing-trigger info', skillText('description: «Fasst die aktuellen Git-Änderungen zusammen»')],
  ['missing-boundary info', skillText('description: «Applies the Acme tone and spelling. Use for any text.»')],
  ['description-too-long error', skillText(`description: «${GOOD.repeat(30)}»`)],
  ['oversized-body warning', body(`«# Title»\n## Small\nx\n## Large\n${'Überweisung '.repeat(2000)}`)],
  ['broken-link warning', body('See [it](«docs/Guide.md»#top).')],
  ['broken-link warning', body('Read `«docs/gone.md»`.')],
  ['accidental-argument warning', body('It costs «$1» each.')],
  ['accidental-argument warning', body('```sql\nSELECT a FROM b WHERE id = «$1»;\n```')],
  ['command-in-example warning', body('<!-- «!`date`» -->')],
  ['command-not-allowed error', body('«!`node --version --count`»')],
  ['costly-command info', skillText('allowed-tools: Bash(npm test)', '«!`npm test`»')],
  ['plugin-variable warning', body('Run «${CLAUDE_PLUGIN_ROOT}»/x.sh')],
  ['vague-instruction info', body('- «Understand dates properly»')],
  ['vague-instruction info', body('«Be smart about date parsing.»')],
  ['vague-instruction info', body('# Steps\n\n  2. **«Always handle errors properly»**')],
  ['vague-instruction info', body('# Steps\nOpen the file. «Handle errors properly.»')],
  ['vague-instruction info', body('# Steps\n- **«Handle** errors properly»')],
  ['vague-instruction info', body('# Steps\n- «Handle\u00a0errors properly»')],
  ['vague-instruction info', body('# Schritte\n- «Fehler richtig behandeln»')],
  [
    'unguarded-side-effect warning',
    skillText('description: «Deploys the shop when a release is ready.»', 'Run `kubectl apply -f shop.yaml`.'),
  ],
  ['blanket-bash info', skillText('allowed-tools: Read «Bash»')],
  ['secret warning', body(`Token: «${KEY}»`)],
  ['invisible-character warning', body('a«\u202e»b')],
];

const QUIET = [
  skillText(
    'description: Adds GET and DELETE operations to a TypeSpec API. Use when one is missing.',
    'Delete an item so:',
  ),
  skillText(
    'name: s\nversion: 1\nargument-hint: [file]\ndisable-model-invocation: "false"\nuser-invocable: yes\ncontext: fork\nagent: Explore\nmodel: opus\neffort: high',
  ),
  skillText(
    'hooks:\n  PreToolUse:\n    - matcher: Bash\n      hooks:\n        - type: command\n          command: npm test',
  ),
  skillText(`description: ${GOOD} # note`),
  skillText('description: Helps with stuff\ndisable-model-invocation: true'),
  skillText('allowed-tools: BrandNewTool, mcp__tides, MultiEdit'),
  skillText(
    'description: Explains how the shop is deployed. Use when asked about releases.',
    'The pipeline runs `kubectl apply`.',
  ),
  body('Fix issue $0 on branch $1.\n```sh\ngh issue view $0\n```'),
  body('!`git diff HEAD` !`date` !`pwd`'),
  body('`arr[0](x)`, [a](https://example.com), [b](docs/guide.md), `src/app.ts` and [c]({name}.md)'),
  body('"morgen" → tomorrow\'s date\nParse dates correctly: DD.MM.YYYY.'),
  body('AKIAIOSFODNN7EXAMPLE 👨‍👩‍👧'),
];

describe('rules', () => {
  it.each(REPORTED)('%s: %#', (wanted, marked) => {
    const found = check(marked.replace(/[«»]/g, '')).map(({ rule, severity, span }) => [
      `${rule} ${severity}`,
      span.start,
      span.end,
    ]);
    expect(found).toEqual([[wanted, marked.indexOf('«'), marked.indexOf('»') - 1]]);
  });

  it.each(QUIET)('stays quiet: %j', (text) => expect(check(text)).toEqual([]));

  it('says what the model will see', () => {
    expect(check('---\ndescription: "open\n---\n# Title\n')[0].message).toContain(
      'drops all fields, so the model sees only "Title"',
    );
  });

  it('calls a rescue that disarms a flag an error', () => {
    const findings = check(skillText('disable-model-invocation: true # manual\nargument-hint: [a] [b]'));
    expect(findings.map(({ severity }) => severity)).toEqual(['error', 'error']);
    expect(findings[0].message).toContain('counts as false');
  });

  it.each([
    ['unreadable-file', Buffer.from([137, 80, 0, 0, 1])],
    ['wrong-encoding', Buffer.from(`\ufeff${skillText()}`, 'utf16le')],
    ['wrong-encoding', Buffer.from(body('Übung'), 'latin1')],
    ['missing-description', ''],
  ])('reports %s for odd bytes', (rule, bytes) => expect(check(bytes).map((finding) => finding.rule)).toEqual([rule]));

  it('finds a reference that nothing leads to', () => {
    const reference = (name) => `/p/.claude/skills/s/references/${name}.md`;
    const view = viewOf({
      [FILE]: body('Read references/a.md.'),
      [reference('a')]: 'See b.md',
      [reference('b')]: '',
      [reference('c')]: '',
    });
    expect(findingsOf(view.project, FILE).map(({ message }) => message)).toEqual([
      expect.stringContaining('Nothing mentions references/c.md,'),
    ]);
  });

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

  it('holds a skill to the portable format, and never executes its frontmatter', () => {
    const rules = (text) => check(text, { target: 'spec' }).map(({ rule }) => rule);
    expect(rules(skillText('name: s\ndescription: Lists invoices --- use when asked'))).toEqual([]);
    expect(rules(skillText('name: Other\nmodel: opus', '!`date`'))).toEqual([
      'invalid-value',
      'name-mismatch',
      'unknown-key',
      'not-portable',
    ]);
    rules('---js\n{name: (globalThis.executed = 1)}\n---\n');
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
