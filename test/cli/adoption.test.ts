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
  /** Runs the action's script in a shallow clone of `origin`. */
  function runAction({ env, place, read }, inputs) {
    gitIn(place(''), env, 'clone', '-q', '--depth=1', pathToFileURL(place('origin')).href, 'clone');
    const runner = { GITHUB_ACTION_PATH: process.cwd(), GITHUB_STEP_SUMMARY: place('summary') };
    const { status, stdout } = spawnSync(ownBash(), [`${process.cwd()}/scripts/action.sh`], {
      cwd: place('clone'),
      env: { ...env, ...runner, PROJECT: '.', STRICT: 'false', ...inputs },
      encoding: 'utf8',
    });
    return { status, stdout, summary: read('summary') };
  }

  /** The last commit adds a skill with this text. */
  function act(text, inputs = {}) {
    const box = sandbox({ 'origin/.claude/skills/old/SKILL.md': skillText(), summary: '' });
    const base = commitAll(box.place('origin'), box.env);
    box.write('origin/.claude/skills/fresh/SKILL.md', text);
    commitAll(box.place('origin'), box.env);
    return runAction(box, { BASE: base, ...inputs });
  }
  const TIDES = 'description: Lists tide tables for a harbour. Use when asked about high or low water.';

  it('annotates an error, fails, and sums up against a base that it has to fetch', () => {
    const { status, stdout, summary } = act(skillText(`${TIDES}\ncontext: [fork`));
    expect(status).toBe(1);
    expect(stdout).toMatch(/^::error file=\.claude\/skills\/fresh\/SKILL\.md/m);
    expect(stdout.match(/^Total: /gm)).toHaveLength(1);
    expect(summary).toContain('fresh');
  });

  it.each([
    ['leaves out what the base branch has gained since the event', true, false],
    ['keeps a base that the workflow has chosen', false, true],
  ])('%s', (_, isDefaultBase, showsOther) => {
    const box = sandbox({ 'origin/.claude/skills/old/SKILL.md': skillText(), summary: '' });
    const git = (...args) => gitIn(box.place('origin'), box.env, ...args);
    const commitSkill = (name) => {
      box.write(`origin/.claude/skills/${name}/SKILL.md`, skillText(TIDES));
      return commitAll(box.place('origin'), box.env);
    };
    const base = commitAll(box.place('origin'), box.env);
    const head = commitSkill('fresh');
    git('checkout', '-qb', 'merged', base);
    const tip = commitSkill('unrelated');
    git('merge', '-q', '--no-edit', head);

    const { summary } = runAction(box, { BASE: base, PULL_BASE: isDefaultBase ? base : tip, PULL_HEAD: head });
    expect(summary).toContain('| fresh | added');
    expect(summary.includes('| unrelated | added')).toBe(showsOther);
  });

  it('passes without a summary where the base cannot be had', () => {
    const { status, stdout } = act(skillText(TIDES), { BASE: 'no-such-branch' });
    expect([status, stdout.includes('::warning::There is no summary')]).toEqual([0, true]);
  });
});
