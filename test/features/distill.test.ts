import { describe, expect, it } from 'vitest';
import { skillText } from '../support/memory';
import { sandbox } from '../support/sandbox';
import { jsonLines, LOAD, turn } from '../support/traces';

describe('distill', () => {
  const [FEEDBACK, SKILLS] = ['memory/feedback', 'skills/common'].map((name) => `home/.outheis/human/${name}.md`);
  const memory = (...entries) => sandbox({ [FEEDBACK]: entries.map((entry) => `- ${entry}\n`).join('') });
  const PARAPHRASES = ['Keep answers short', 'User prefers brief replies', 'Wants concise responses in the morning'];
  const NOISE = [
    'Mentioned the garden shed',
    'Talked about the garden shed',
    'Mentioned the garden shed again',
    'Likes tables for train times',
  ];

  it('finds a pattern among paraphrases, writes only when told to, and proposes nothing twice', async () => {
    const { json, run, read, has } = memory(...PARAPHRASES, ...NOISE);
    expect((await json('distill')).proposals).toMatchObject([{ text: 'Keep answers short', evidence: PARAPHRASES }]);
    expect([(await run('distill', '--apply')).status, has(SKILLS)]).toEqual([1, false]);
    await run('distill', '--apply', '--yes');
    expect(read(SKILLS)).toContain('- Keep answers short\n');
    expect(read(FEEDBACK)).toContain('brief replies');
    expect((await json('distill')).proposals).toEqual([]);
  });

  it('removes memory entries only on request', async () => {
    const { run, read } = memory(...PARAPHRASES, NOISE[3]);
    await run('distill', '--apply', '--yes', '--remove-memory');
    expect(read(FEEDBACK)).toBe(`- ${NOISE[3]}\n`);
  });

  it('shows a change of mind as a conflict, and writes neither side even with --yes', async () => {
    const entries = ['Use emojis', 'Use emojis', 'Use emojis', 'No more emojis'];
    const { json, run, read, has } = memory(...entries);
    expect(await json('distill', '--apply', '--yes', '--remove-memory')).toMatchObject({
      proposals: [],
      conflicts: [{ evidence: entries, options: [{ text: 'Use emojis' }, { text: 'No more emojis' }] }],
    });
    expect((await run('distill')).stdout).toMatch(/Which one applies\?\n(?: +Use emojis\n){3} +No more emojis\n/);
    expect([has(SKILLS), read(FEEDBACK).split('\n').length]).toEqual([false, 5]);
  });

  it('does not go back to the older wish once the newer one has been written and removed from the memory', async () => {
    const newer = ["Don't use emojis", 'No emojis', 'Stop using emojis'];
    const { json, run, read } = memory(...Array(3).fill('Use emojis'), ...newer);
    await run('distill', '--apply', '--yes', '--remove-memory');
    expect(newer.filter((entry) => read(FEEDBACK).includes(entry))).toHaveLength(1);
    expect(await json('distill')).toEqual({ proposals: [], conflicts: [] });
  });

  it('keeps the memory entries that disagree with the line, or say more than it', async () => {
    const kept = ['Use emojis', 'No emojis or exclamation marks'];
    const { run, read } = memory(...kept, ...Array(3).fill("Don't use emojis"), 'Too many emojis');
    await run('distill', '--apply', '--yes', '--remove-memory');
    expect(read(SKILLS)).toContain("- Don't use emojis\n");
    expect(read(FEEDBACK)).toBe(kept.map((entry) => `- ${entry}\n`).join(''));
  });

  it.each([
    ['user', 1],
    ['agent', 0],
    ['external', 0],
  ])('weighs one strong preference from source %s', async (source, count) => {
    expect(
      (await memory(`Never book meetings on Fridays <!-- 2026-01-01 source:${source} -->`).json('distill')).proposals,
    ).toHaveLength(count);
  });

  it.each([
    ['project', true],
    ['managed', false],
  ])('credits corrections to the active skill at the %s level', async (level, isWritten) => {
    const corrections = [
      'No, write dates as DD.MM.YYYY.',
      'Dates should be DD.MM.YYYY',
      'Wrong, I said DD.MM.YYYY for the date',
    ];
    const file = `${level}/.claude/skills/invoices/SKILL.md`;
    const { json, read } = sandbox({
      [file]: skillText(),
      'project/t.jsonl': jsonLines(...corrections.map((text) => [...turn('Who is late?', [LOAD]), ...turn(text)])),
    });
    expect((await json('distill', 't.jsonl', '--apply', '--yes')).proposals).toMatchObject([
      { skill: 'invoices', evidence: corrections },
    ]);
    expect(read(file).includes('DD.MM.YYYY')).toBe(isWritten);
  });
});

describe('a prohibition', () => {
  const NEVER = "Don't use emojis";
  async function proposed(body, ...prompts) {
    const session = jsonLines(turn('Who is late?', [LOAD]), ...prompts.map((prompt) => turn(prompt)));
    const { json, place } = sandbox({
      'project/.claude/skills/invoices/SKILL.md': skillText('', body),
      'session.jsonl': session,
    });
    return (await json('distill', place('session.jsonl'))).proposals.map(({ text }) => text);
  }

  it.each([
    ['said three times', 'List them.', [NEVER, NEVER, NEVER], [NEVER]],
    ['after the opposite', 'List them.', ['Always use emojis in headings', NEVER, NEVER, NEVER], [NEVER]],
    ['against the skill', 'Use emojis.', [NEVER, NEVER, NEVER], [NEVER]],
    ['that the skill has', 'Never use emojis.', [NEVER, NEVER, NEVER], []],
    ['in German', 'List them.', Array(3).fill('Keine Emojis bitte'), ['Keine Emojis bitte']],
  ])('keeps its meaning when it is %s', async (_, body, prompts, lines) => {
    expect(await proposed(body, ...prompts)).toEqual(lines);
  });
});
