import { describe, expect, it } from 'vitest';
import { findingsOf } from '../../server/src/workspace/findings';
import { assemble } from '../../server/src/hosts/claude-code/prompt/assembly';
import { listingOf } from '../../server/src/hosts/claude-code/prompt/listing';
import { runNow } from '../../server/src/base/task';
import { treeOf } from '../../server/src/features/tree/tree';
import { at, viewOf, skillText } from '../support/memory';

const tree = (view) => runNow(treeOf(view));
const rows = (view) => tree(view).skills.map(({ command, level, status }) => `${command} ${level} ${status}`);
const rulesIn = (view, file) => findingsOf(view.project, file).map(({ rule, severity }) => `${rule} ${severity}`);

describe('other systems', () => {
  it('finds the levels on Windows', () => {
    const place = (base) => `${base}\\.claude\\skills\\a\\SKILL.md`;
    const contents = Object.fromEntries(
      ['C:\\Program Files\\ClaudeCode', 'C:\\Users\\me', 'D:\\work'].map((base) => [
        place(base),
        skillText('', '${CLAUDE_SKILL_DIR}/x'),
      ]),
    );
    const view = viewOf(contents, {}, { platform: 'win32', home: 'c:\\Users\\me', folder: 'D:\\work' });
    expect(rows(view)).toEqual(['a enterprise active', 'a personal shadowed', 'a project shadowed']);
    expect(assemble(view.files, view.catalog, view.entryOf(place('D:\\work')), '').prompt.text).toBe(
      'Base directory for this skill: D:\\work\\.claude\\skills\\a\n\nD:/work/.claude/skills/a/x',
    );
  });

  it('finds the enterprise level on macOS, where skill.md loads with a warning', () => {
    const file = '/p/.claude/skills/b/skill.md';
    const view = viewOf(
      {
        [at('a', '/Library/Application Support/ClaudeCode')]: skillText('description: Books trains.'),
        [file]: skillText(),
      },
      {},
      { platform: 'darwin' },
    );
    expect(rows(view)).toEqual(['a enterprise active', 'b project active']);
    expect(rulesIn(view, file)).toEqual(['ignored-file warning']);
  });
});

describe('the tree', () => {
  it('shows what the host does not load, and why', () => {
    const paths = [
      '.claude/skills/loose.md',
      '.claude/skills/README.md',
      '.claude/skills/group/deep/SKILL.md',
      '.claude/skills/ok/SKILL.md',
      '.claude/skills/ok/notes.md',
      '.claude/skills/ok/inner/SKILL.md',
      'web/.claude/skills/ok/SKILL.md',
      'skills/x/SKILL.md',
      'kit/skills/y/SKILL.md',
      'node_modules/z/SKILL.md',
    ];
    const view = viewOf({
      ...Object.fromEntries(paths.map((path) => [`/p/${path}`, skillText()])),
      '/p/kit/.claude-plugin/plugin.json': '{"name":"kit"}',
    });
    expect(rows(view).sort()).toEqual([
      'deep project ignored',
      'inner workspace not-installed',
      'kit:y plugin not-installed',
      'loose project ignored',
      'ok project active',
      'web:ok project conditional',
      'x workspace not-installed',
    ]);
    expect(rulesIn(view, '/p/.claude/skills/ok/inner/SKILL.md')).toEqual([]);
  });

  it('lists each kind of conflict, winner first, and tells the files', () => {
    const view = viewOf({
      [at('a', '/h')]: skillText('disable-model-invocation: true'),
      [at('a')]: skillText(),
      [at('b')]: skillText(
        'name: a\ndescription: Extracts text and tables from PDF forms. Use when a PDF is attached.',
      ),
      [at('init')]: skillText('description: Reads PDF forms and extracts their tables and text. Use when given a PDF.'),
    });
    expect(tree(view).conflicts.map(({ kind, files }) => [kind, ...files])).toEqual([
      ['shadowing', at('a', '/h'), at('a')],
      ['alias', at('a', '/h'), at('b')],
      ['built-in', at('init')],
      ['overlap', at('b'), at('init')],
    ]);
    expect(findingsOf(view.project, at('a'))[0].message).toContain('the listing still shows');
    expect(rulesIn(view, at('b'))).toEqual(['alias-conflict info']);
    expect(rulesIn(view, at('init'))).toEqual(
      expect.arrayContaining(['replaces-command warning', 'overlapping-description warning']),
    );
  });

  it('sees no overlap between skills for different products', () => {
    const triage = (name) => skillText(`description: Triages ${name} Linux servers with systemd and journal logs.`);
    expect(
      tree(viewOf({ [at('debian-triage')]: triage('Debian'), [at('fedora-triage')]: triage('Fedora') })).conflicts,
    ).toEqual([]);
  });
});

describe('explanations', () => {
  it('names the file that turns a skill off, and points into broken JSON', () => {
    const view = viewOf({
      [at('a')]: skillText(),
      '/h/.claude/settings.json': '{"skillOverrides":{"a":"off"}}',
      '/p/.claude/settings.json': '{"model":"x",}',
    });
    expect(findingsOf(view.project, at('a'))).toMatchObject([
      { severity: 'info', message: expect.stringContaining('~/.claude/settings.json') },
    ]);
    expect(findingsOf(view.project, '/p/.claude/settings.json')).toMatchObject([
      { rule: 'invalid-settings', span: { start: 12, end: 13 } },
    ]);
  });

  it.each([
    [45, 'a'],
    [55, 'b'],
  ])('halves a week-old use count of 100, against %i fresh uses', (count, kept) => {
    const week = 7 * 24 * 3600 * 1000;
    const skillUsage = { a: { usageCount: 100, lastUsedAt: 0 }, b: { usageCount: count, lastUsedAt: week } };
    const contents = {
      [at('a')]: skillText(),
      [at('b')]: skillText(),
      '/h/.claude.json': JSON.stringify({ skillUsage }),
    };
    const view = viewOf(contents, {}, { now: week, env: { SLASH_COMMAND_TOOL_CHAR_BUDGET: '6400' } });
    expect(
      listingOf(view.catalog)
        .lines.filter(({ isDropped }) => !isDropped)
        .map(({ entry }) => entry.command),
    ).toEqual([kept]);
    expect(rulesIn(view, at(kept === 'a' ? 'b' : 'a'))).toContain('description-dropped warning');
  });
});

it('counts a problem in the document of an inner skill only once', () => {
  const view = viewOf({
    '/p/.claude/skills/outer/SKILL.md': skillText('', 'Read [the steps](inner/references/steps.md).'),
    '/p/.claude/skills/outer/inner/SKILL.md': skillText('', 'Read [the steps](references/steps.md).'),
    '/p/.claude/skills/outer/inner/references/steps.md': 'Read [the rates](references/rates.md).',
  });
  const outer = tree(view).skills.find(({ command }) => command === 'outer');
  expect(rulesIn(view, '/p/.claude/skills/outer/inner/references/steps.md')).toEqual(['broken-link warning']);
  expect(outer.problems.warnings).toBe(rulesIn(view, outer.file).filter((each) => each.endsWith('warning')).length);
});
