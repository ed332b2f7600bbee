import path from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { parse, stringify } from 'yaml';
import { textsBelow } from '../../support/folders';
import { readLines, sandbox } from '../../support/sandbox';

const SKILL = 'project/.claude/skills/dunning/SKILL.md';
const CASES = 'project/.claude/skills/dunning/evals/cases.yaml';
const RIVAL = 'project/.claude/skills/quotes';
const VAGUE = 'Handles money matters.';
const GOOD = 'Lists overdue or unpaid invoices.';
const GREEDY = 'Lists overdue or unpaid invoices, and prepares an offer on roofing.';
/** They alternate, so the agent is shown only those with "unpaid". */
const PROMPTS = ['Ann', 'Bob', 'Cy', 'Di'].flatMap((name) => [`Is ${name} overdue?`, `Is ${name} unpaid?`]);
const DRAFTS = [
  ...PROMPTS.map((prompt) => ({ prompt, kind: 'clear' })),
  { prompt: 'Tell me a joke', kind: 'near-miss' },
];

const skillWith = (description) =>
  `---\n# Ask accounting first.\ndescription: ${description}\nmodel: opus\n---\nList them.\n`;
const casesOf = (prompts) => stringify({ version: 1, cases: prompts.map((prompt, n) => ({ id: `c${n}`, prompt })) });
const proposing = (...descriptions) => ({ descriptions: { descriptions } });
const candidates = (...texts) => texts.flatMap((text) => ['--candidate', text]);

function project(script = {}, files = {}) {
  const box = sandbox(
    {
      [SKILL]: skillWith(VAGUE),
      [CASES]: casesOf(PROMPTS),
      [`${RIVAL}/SKILL.md`]: skillWith('Writes an offer or an estimate.'),
      [`${RIVAL}/evals/cases.yaml`]: casesOf(['An offer for roofing']),
      'script.json': JSON.stringify(script),
      'agent.sh': `#!/bin/sh\nexec node '${path.resolve('test/support/routing-agent.mjs')}' {root}/script.json "$@"\n`,
      ...files,
    },
    { executable: ['agent.sh'], gitRoots: ['project'] },
  );
  const command = ['tune', 'dunning', '--claude', '../agent.sh', '--runs', '1', '--jobs', '1'];
  const original = textsBelow(box.place('project'));
  return {
    ...box,
    command,
    tune: (...flags) => box.json(...command, ...flags),
    tuneText: (...flags) => box.run(...command, ...flags),
    calls: () => (box.has('script.json.log') ? readLines(box.place('script.json.log')) : []),
    expectNoChange: () => expect(textsBelow(box.place('project'))).toEqual(original),
  };
}

describe.skipIf(process.platform === 'win32')('tune', { timeout: 90_000 }, () => {
  it('drafts cases, writes the winning proposal, and can be undone', async () => {
    const box = project({ cases: { cases: DRAFTS }, ...proposing(GOOD) }, { [CASES]: casesOf(PROMPTS.slice(0, 1)) });
    const { stdout, stderr, status } = await box.tuneText('--yes');
    expect(status).toBe(0);
    expect(stderr).toMatch(/^The skill has fewer than 8 cases.* at most 84 runs[^]*Run 1 of at most 84/);
    expect(stdout).toMatch(/Now.*Handles money[^]*Better\. It fails 0 of 5 [^]*won +"Is Ann overdue\?"/);
    expect(box.read(SKILL)).toBe(skillWith(GOOD));
    const { cases } = parse(box.read(CASES));
    expect(cases.map(({ prompt }) => prompt)).toEqual(DRAFTS.map(({ prompt }) => prompt));
    expect(cases.at(-1).expect).toBe('not-loaded');
    const runs = box.calls().filter(({ args }) => !args.includes('--json-schema'));
    expect(runs.every(({ args }) => args.includes('--tools=Skill,Read,Glob,Grep'))).toBe(true);
    await box.run('restore', '--yes');
    expect(box.read(SKILL)).toBe(skillWith(VAGUE));
  });

  it('saves neither the drafts nor the description without consent', async () => {
    const box = project({ cases: { cases: DRAFTS }, ...proposing(GOOD) }, { [CASES]: casesOf([]) });
    expect(await box.tune()).toMatchObject({ best: GOOD, written: false });
    box.expectNoChange();
  });

  it('refuses a proposal that is better only on the cases it saw, and stops it early', async () => {
    const box = project(proposing('Lists unpaid invoices.'));
    const {
      best,
      candidates: [tested],
      runs,
    } = await box.tune('--yes');
    expect([best, tested.verdict]).toEqual([null, 'cannot tell']);
    expect(runs).toBe(9 + 2);
    const question = box.calls().find(({ args }) => args.includes('--json-schema')).prompt;
    expect(question).toContain('Is Ann unpaid?');
    expect(question).not.toMatch(/overdue|roofing/);
    box.expectNoChange();
  });

  it("lets a wording lose that takes a rival's prompt", async () => {
    const {
      best,
      candidates: [greedy],
    } = await project(proposing(GREEDY, GOOD)).tune();
    expect(greedy).toMatchObject({
      reason: 'It loads for "An offer for roofing", which belongs to quotes.',
      lost: ['An offer for roofing'],
    });
    expect(best).toBe(GOOD);
  });

  it('prefers a wording that gives a rival its prompts back', async () => {
    const taken = casesOf([1, 2, 3, 4, 5, 6].map((n) => `An offer for roofing ${n}`));
    const box = project({}, { [SKILL]: skillWith(GREEDY), [`${RIVAL}/evals/cases.yaml`]: taken });
    expect(await box.tune(...candidates(GOOD))).toMatchObject({ best: GOOD, present: { failures: 0, taken: 6 } });
  });

  it('counts a prompt once, however often it runs or is listed', async () => {
    const prompts = [...[1, 2, 3, 4, 5, 6, 7].map((n) => `Any money ${n}?`), ...Array(8).fill('Is Ann overdue?')];
    const box = project({}, { [CASES]: casesOf(prompts) });
    const tuning = await box.tune(
      '--runs',
      '5',
      '--jobs',
      '3',
      ...candidates('Lists overdue invoices and money owed.'),
    );
    expect(tuning).toMatchObject({ best: null, present: { prompts: 8, failures: 1 } });
    expect(tuning.candidates[0].verdict).toBe('cannot tell');
  });

  it('discards proposals with a warning, in another language or that break the frontmatter', async () => {
    const present = 'Use this when the user asks for the state of their money.';
    const german = 'Listet die Rechnungen auf, wenn der Nutzer nach overdue und unpaid fragt.';
    const box = project(proposing('Helps with stuff.', german, `${GOOD} --- Done.`), { [SKILL]: skillWith(present) });
    const { best, candidates: tested, runs } = await box.tune('--yes');
    expect([best, runs]).toEqual([null, 9]);
    expect(tested.map(({ reason }) => reason).join('\n')).toMatch(/vague-description.*\n.*language.*\n.*frontmatter/);
  });

  it("discards a copy of a rival's description, but overlooks an old problem in the body", async () => {
    const box = project({}, { [SKILL]: `${skillWith(VAGUE)}Read [this](references/gone.md).\n` });
    const {
      best,
      candidates: [copy],
    } = await box.tune(...candidates('Writes an offer or an estimate.', GOOD));
    expect(copy.reason).toContain('overlapping-description');
    expect(best).toBe(GOOD);
  });

  it('takes a shorter wording that is no worse with --max-chars', async () => {
    const box = project({}, { [SKILL]: skillWith(`${GOOD} Use when asked who has not paid.`) });
    const shorter = candidates('Lists overdue invoices.', `${GOOD} Use when asked.`, GOOD);
    const { best, candidates: tested } = await box.tune('--max-chars', '40', ...shorter);
    expect(tested.map(({ verdict }) => verdict)).toEqual(['cannot tell', 'discarded', 'no worse']);
    expect(best).toBe(GOOD);
  });

  it.each([
    ['a block', `>-\r\n  Handles\r\n  money matters.`, ''],
    ['quotes and a comment', `'${VAGUE}' # ours`, ' # ours'],
  ])('replaces only the value of a description with %s', async (_, written, rest) => {
    const file = (value) => `\ufeff---\r\ndescription: ${value}\r\nmodel: opus\r\n---\r\nList them.\r\n`;
    const text = 'Lists invoices: "overdue" or unpaid #1.';
    const box = project({}, { [SKILL]: file(written) });
    await box.tune('--yes', ...candidates(text));
    expect(box.read(SKILL)).toBe(file(JSON.stringify(text) + rest));
  });

  it.each([
    ['no proposals', {}, 8, /request to the agent failed.*rather not/],
    ['proposals that are no texts', proposing(GOOD, 7), 8, /list of descriptions/],
    ['an empty list of proposals', proposing(), 8, /list of descriptions/],
    ['a draft without a kind', { cases: { cases: [...DRAFTS, { prompt: 'Hi' }] } }, 0, /list of cases/],
    ['a run that prints no trace', { printed: { [PROMPTS[1]]: 'Oops' } }, 8, /Is Ann unpaid.*no trace/],
    ['a run without an answer', { printed: { [PROMPTS[1]]: '{"type":"system","subtype":"init"}' } }, 8, /an answer/],
  ])('treats %s as an error', async (_, script, cases, message) => {
    const box = project(script, { [CASES]: casesOf(PROMPTS.slice(0, cases)) });
    const { status, stdout, stderr } = await box.tuneText('--yes', '--format', 'json');
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toMatch(message);
    box.expectNoChange();
  });

  it('changes no file at the cost limit, and counts the runs that were ended early', async () => {
    const script = { cases: { cases: DRAFTS }, cost: 1 };
    const box = project(script, { [CASES]: casesOf([]), [SKILL]: skillWith(GOOD) });
    const { status, stdout } = await box.tuneText('--yes', '--max-cost', '3', '--format', 'json');
    expect(status).toBe(2);
    expect(JSON.parse(stdout)).toEqual({
      best: null,
      written: false,
      stopped: expect.stringContaining('cost limit of $3'),
    });
    expect(box.calls()).toHaveLength(1 + 3);
    box.expectNoChange();
  });

  it('changes no file when it is cancelled', async () => {
    const box = project({ cases: { cases: DRAFTS }, hangsOn: PROMPTS[1] }, { [CASES]: casesOf([]) });
    const child = box.start(...box.command, '--yes');
    const ended = box.finish(child);
    await vi.waitUntil(() => box.calls().some(({ prompt }) => prompt === PROMPTS[1]), { timeout: 30_000 });
    child.kill('SIGINT');
    expect(await ended).toMatchObject({ status: 2, stderr: expect.stringContaining('Canceled') });
    box.expectNoChange();
  });

  it('spends nothing on a skill whose description the model does not see', async () => {
    const box = project({}, { [SKILL]: skillWith(`${VAGUE}\ndisable-model-invocation: true`) });
    expect((await box.tuneText()).stderr).toContain('does not see the description of dunning');
    expect(box.calls()).toEqual([]);
  });
});
