import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { ownBash } from '../../server/src/platform/shells';
import { commitAll, gitIn } from '../support/git';
import { skillText } from '../support/memory';
import { sandbox } from '../support/sandbox';

it.each(['claude-code', 'codex', 'copilot', 'gemini', 'opencode', 'spec'])(
  'ships a skill that is clean for %s',
  async (target) => {
    const file = 'skills/checking-skills/SKILL.md';
    const { json } = sandbox({ [`project/${file}`]: readFileSync(file, 'utf8') });
    expect((await json('check', '--strict', '--target', target)).diagnostics).toEqual([]);
  },
);

describe('the GitHub action', () => {
  /** Runs on a shallow clone, whose last commit adds a skill with this text. */
  function act(text, inputs = {}) {
    const { env, place, write, read } = sandbox({ 'origin/.claude/skills/old/SKILL.md': skillText(), summary: '' });
    const base = commitAll(place('origin'), env);
    write('origin/.claude/skills/fresh/SKILL.md', text);
    commitAll(place('origin'), env);
    gitIn(place(''), env, 'clone', '-q', '--depth=1', pathToFileURL(place('origin')).href, 'clone');
    const runner = { GITHUB_ACTION_PATH: process.cwd(), GITHUB_STEP_SUMMARY: place('summary') };
    const { status, stdout } = spawnSync(ownBash(), [`${process.cwd()}/scripts/action.sh`], {
      cwd: place('clone'),
      env: { ...env, ...runner, PROJECT: '.', STRICT: 'false', BASE: base, ...inputs },
      encoding: 'utf8',
    });
    return { status, stdout, summary: read('summary') };
  }
  const TIDES = 'description: Lists tide tables for a harbour. Use when asked about high or low water.';

  it('annotates an error, fails, and sums up against a base that it has to fetch', () => {
    const { status, stdout, summary } = act(skillText(`${TIDES}\ncontext: [fork`));
    expect(status).toBe(1);
    expect(stdout).toMatch(/^::error file=\.claude\/skills\/fresh\/SKILL\.md/m);
    expect(summary).toContain('fresh');
  });

  it('passes without a summary where the base cannot be had', () => {
    const { status, stdout } = act(skillText(TIDES), { BASE: 'no-such-branch' });
    expect([status, stdout.includes('::warning::There is no summary')]).toEqual([0, true]);
  });
});
