import { execFileSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { needs } from '../support/machine';
import { skillText } from '../support/memory';
import { sandbox } from '../support/sandbox';

const skill = (name, level = 'project') => `${level}/.claude/skills/${name}/SKILL.md`;
const VAGUE = skillText('description: Helps with stuff');

describe('check', () => {
  it('reports on the project, and on the other levels with --all', async () => {
    const { json, run, place } = sandbox({
      [skill('a')]: VAGUE,
      [skill('b', 'home')]: skillText('effort: nine'),
      'project/skills/c/SKILL.md': skillText(),
    });
    expect(await json('check')).toMatchObject({
      diagnostics: [
        {
          file: place(skill('a')),
          line: 2,
          column: 14,
          endLine: 2,
          endColumn: 30,
          rule: 'vague-description',
          severity: 'warning',
          fixable: false,
        },
      ],
      summary: { skills: 2, errors: 0, warnings: 1, infos: 0 },
    });
    const statuses = await Promise.all(
      [[], ['--strict'], ['--all'], ['gone'], ['--bogus']].map(async (flags) => (await run('check', ...flags)).status),
    );
    expect(statuses).toEqual([0, 1, 1, 2, 2]);
  });

  it('fixes in place, keeping the byte order mark and the line ends, and leaves Latin-1 alone', async () => {
    const latin = Buffer.from(skillText('description: Übung #1'), 'latin1');
    const { run, read } = sandbox({
      [skill('a')]: '\ufeff\r\n---\r\ndescription: Use for invoice #12\r\n---\r\n',
      [skill('b')]: latin,
    });
    await run('check', '--fix');
    expect(read(skill('a'))).toBe('\ufeff---\r\ndescription: "Use for invoice #12"\r\n---\r\n');
    expect(read(skill('b'))).toBe(latin.toString());
    expect((await run('check', '--fix')).stderr).toContain('Nothing was fixed');
  });

  it('reports only new findings after a baseline', async () => {
    const { run, json, write } = sandbox({ [skill('a')]: VAGUE });
    await run('check', '--write-baseline');
    write(skill('a'), VAGUE.replace('description', 'effort: nine\ndescription'));
    expect((await json('check')).diagnostics.map(({ rule }) => rule)).toEqual(['invalid-value']);
    expect((await json('check', '--no-baseline')).diagnostics).toHaveLength(2);
  });

  it('stops at a bad configuration, and names the place', async () => {
    const { run } = sandbox({ 'project/.skillwright.json': '{\n"maxBodyToken": 1}' });
    expect(await run('check')).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/\.skillwright\.json:2: .*"maxBodyTokens"/),
    });
  });

  it('writes SARIF and annotations, and keeps a skill from steering the terminal', async () => {
    const { run } = sandbox({ [skill('a,b')]: '# \x1b[2J 100%\n' });
    const [sarif, github, text] = await Promise.all(
      ['sarif', 'github', 'text'].map(async (format) => (await run('check', '--format', format)).stdout),
    );
    expect(JSON.parse(sarif).runs[0].results[0].locations[0].physicalLocation.artifactLocation.uri).toBe(
      '.claude/skills/a%2Cb/SKILL.md',
    );
    expect(github).toMatch(/^::warning file=\.claude\/skills\/a%2Cb\/SKILL\.md,line=1,.*100%25/);
    expect(github + text + (await run('preview', '/a,b')).stdout).not.toContain('\x1b');
  });

  it.skipIf(process.platform === 'win32')('gets past pipes, loops, bombs and huge files', async () => {
    const bomb = [
      'a: &a [1,1,1,1,1,1,1,1,1]',
      ...'bcdefgh'.split('').map((key, index) => `${key}: &${key} [${Array(9).fill(`*${'abcdefg'[index]}`)}]`),
    ].join('\n');
    const files = {
      [skill('good')]: VAGUE,
      [skill('huge')]: 'x'.repeat(3e6),
      [skill('bomb')]: skillText(bomb),
      [skill('deep')]: skillText(`a: ${'['.repeat(9000)}`),
      'project/.claude/skills/pipe/x': '',
    };
    const { json, place } = sandbox(files, { links: { 'project/loop': '.', 'project/.claude/commands/loop': '.' } });
    execFileSync('mkfifo', [place(skill('pipe'))]);
    const found = (await json('check')).diagnostics.map(({ file, rule }) => `${file.split('/').at(-2)} ${rule}`);
    expect(found).toEqual([
      'bomb invalid-yaml',
      'deep invalid-yaml',
      'good vague-description',
      'huge unreadable-file',
      'pipe unreadable-file',
    ]);
  });

  it('ends quietly when its reader has gone', async () => {
    const { start, finish } = sandbox();
    const child = start('rules');
    child.stdout.destroy();
    expect(await finish(child)).toMatchObject({ status: 0, stderr: '' });
  });
});

describe('tree and preview', () => {
  it('show the winner, the listing and the prompt', async () => {
    const { json, run, place } = sandbox({
      [skill('a')]: skillText('', '$0 !`echo ran`'),
      [skill('a', 'home')]: skillText('description: Mine', 'Mine: $0'),
    });
    expect((await json('tree')).skills[1]).toMatchObject({
      command: 'a',
      level: 'project',
      status: 'shadowed',
      shadowedBy: place(skill('a', 'home')),
    });
    expect((await run('tree')).stdout).toContain('shadowed by personal');
    expect((await json('preview')).listing).toBe('- a: Mine');
    expect((await json('preview', '/a x')).prompt).toMatch(/Mine: x$/);
    expect((await json('preview', '.claude/skills/a', '--args', 'y')).prompt).toMatch(/y !`echo ran`$/);
    expect(await json('preview', '/b')).toMatchObject({ refused: 'unknown' });
    needs('bash');
    expect((await json('preview', '.claude/skills/a', '--run-commands')).prompt).toMatch(/\$0 ran$/);
  });

  it('runs no command if one of them is not allowed', async () => {
    const { json, has } = sandbox({
      [skill('a')]: skillText('allowed-tools: Bash(touch *)', '!`touch ran` !`perl -e 1`'),
    });
    expect(await json('preview', '/a', '--run-commands')).toMatchObject({ refused: 'command-not-allowed' });
    expect(has('project/ran')).toBe(false);
  });
});
