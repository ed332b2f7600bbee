import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { currentIgnores, privacyIn } from '../../server/src/platform/private-files';
import { commitAll, gitIn } from '../support/git';
import { needs } from '../support/machine';
import { sandbox } from '../support/sandbox';

const SKILL = 'project/.claude/skills/notes';
const NAMES = ['SKILL.md', 'token.json', 'data/a.csv', 'data/keep.csv', 'scripts/run.py', 'scripts/data/b.csv'];

function skillWith(files, gitRoots = ['project']) {
  const box = sandbox(
    { ...Object.fromEntries(NAMES.map((name) => [`${SKILL}/${name}`, 'x'])), ...files },
    { gitRoots },
  );
  const privateNames = (names = NAMES) => names.filter((name) => privacyIn(box.place(SKILL))(name) === 'private');
  return { ...box, privateNames };
}

describe('the private files of a skill', () => {
  it.each([
    [{ [`${SKILL}/.gitignore`]: '\ufeff# login\r\ntoken.json  \r\n' }, ['token.json']],
    [{ [`${SKILL}/.gitignore`]: Buffer.from('\ufefftoken.json\r\n', 'utf16le') }, ['token.json']],
    [{ [`${SKILL}/.gitignore`]: '/data/' }, ['data/a.csv', 'data/keep.csv']],
    [{ [`${SKILL}/scripts/.gitignore`]: 'data' }, ['scripts/data/b.csv']],
    [
      { 'project/.gitignore': '*.csv', [`${SKILL}/data/.gitignore`]: '!keep.csv' },
      ['data/a.csv', 'scripts/data/b.csv'],
    ],
    [{ 'project/.gitignore': 'data/', [`${SKILL}/.gitignore`]: '!/data/' }, ['scripts/data/b.csv']],
    [{ 'project/.gitignore': '.claude/skills/*/token.json' }, ['token.json']],
    [{ 'project/.git/info/exclude': 'token.json' }, ['token.json']],
    [{ '.gitignore': 'token.json' }, []],
    [{ [`${SKILL}/.gitignore`]: '*\n!*/\n!*.md\n!*.csv\n!*.py' }, ['token.json']],
  ])('follow %j', (files, expected) => expect(skillWith(files).privateNames()).toEqual(expected));

  it.each(['.claude/', '.claude/**', '.claude/skills/*', '*', 'notes', '**/notes/*', '/*\n!/.claude/settings.json'])(
    'do not include the whole skill because of %j',
    (pattern) => {
      expect(skillWith({ 'project/.gitignore': `token.json\n${pattern}` }).privateNames()).toEqual(['token.json']);
    },
  );

  it('follow ignore files outside a repository', () => {
    expect(skillWith({ 'project/.gitignore': 'token.json' }, []).privateNames()).toEqual(['token.json']);
  });

  it('include credentials but not their samples, and differ from generated files', () => {
    const privacyOf = privacyIn(skillWith({}).place(SKILL));
    const names = ['.env', '.env.example', 'a/node_modules/b.js', 'evals/results/1.json', 'evals/cases.yaml'];
    expect(names.map((name) => privacyOf(name))).toEqual(['private', undefined, 'generated', 'generated', undefined]);
  });

  it("never include a tracked file, and run nothing from the repository's configuration", () => {
    needs('git');
    const { place, env, privateNames } = skillWith({ [`${SKILL}/.env`]: 'MODE=fast' }, []);
    commitAll(place('project'), env);
    gitIn(place('project'), env, 'config', 'core.fsmonitor', 'touch ran; false');
    fs.writeFileSync(place('project/.gitignore'), 'data/\n');
    expect(privateNames(['.env', 'data', 'data/a.csv', 'data/new.csv'])).toEqual(['data/new.csv']);
    expect(fs.existsSync(place('project/ran'))).toBe(false);
  });

  it('follow the exclude file of a linked work tree', () => {
    const files = {
      'project/.git': 'gitdir: ../main/.git/worktrees/project\n',
      'main/.git/worktrees/project/commondir': '../..\n',
      'main/.git/info/exclude': 'token.json\n',
    };
    expect(skillWith(files, []).privateNames()).toEqual(['token.json']);
  });
});

it('knows the folders that git ignores, also below a folder with brackets in its name', () => {
  const { place } = skillWith({ 'project/.gitignore': '/dist/', 'project/[id]/.gitignore': 'out' });
  const isIgnored = (name) => currentIgnores().isIgnored(place(`project/${name}`), true);
  expect(['dist', 'dist/a', 'src/dist', '[id]/a/out', 'out'].filter(isIgnored)).toEqual([
    'dist',
    'dist/a',
    '[id]/a/out',
  ]);
});
