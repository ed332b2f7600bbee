import { describe, expect, it } from 'vitest';
import { startServer } from '../support/language-server';
import { correctedSession, CORRECTIONS, sessionFile, skillText } from '../support/skills';

const MEMORY = 'home/.outheis/human/memory/feedback.md';
const SKILLS = 'home/.outheis/human/skills/common.md';
const PARAPHRASES = ['Keep answers short', 'User prefers brief replies', 'Wants concise responses in the morning'];
const UNRELATED = 'Likes tables for train times';

const listOf = (entries) => entries.map((entry) => `- ${entry}\n`).join('');
const MEMORY_TEXT = listOf([...PARAPHRASES, UNRELATED]);

describe('skillwright/proposals', () => {
  it('finds a lesson among paraphrases in the memory', async () => {
    const { request, project, place } = await startServer({ [MEMORY]: MEMORY_TEXT });
    expect((await request('skillwright/proposals', { file: project })).proposals).toMatchObject([
      {
        text: 'Keep answers short',
        file: place(SKILLS),
        evidence: PARAPHRASES,
        replaces: PARAPHRASES.map((text) => ({ file: place(MEMORY), text })),
      },
    ]);
  });

  it("credits the corrections in the project's sessions to the skill that was active", async () => {
    const skill = 'project/.claude/skills/invoices/SKILL.md';
    const { request, project, place, write } = await startServer({ [skill]: skillText() });
    write(`home/${sessionFile(project)}`, correctedSession('invoices'));
    expect((await request('skillwright/proposals', { file: project })).proposals).toMatchObject([
      { text: expect.stringContaining('DD.MM.YYYY'), file: place(skill), skill: 'invoices', evidence: CORRECTIONS },
    ]);
  });
});

describe('skillwright/plan', () => {
  it.each([
    ['keeps', false, MEMORY_TEXT],
    ['removes', true, listOf([UNRELATED])],
  ])('writes a lesson once, and %s its memory entries', async (_, removesMemory, memoryAfterwards) => {
    const { request, carryOut, project, read } = await startServer({ [MEMORY]: MEMORY_TEXT });
    const { proposals } = await request('skillwright/proposals', { file: project });
    await carryOut({ kind: 'distill', file: project, proposals, removesMemory });
    expect(read(SKILLS)).toContain('- Keep answers short\n');
    expect(read(MEMORY)).toBe(memoryAfterwards);
    expect((await request('skillwright/proposals', { file: project })).proposals).toEqual([]);
  });

  it('removes no memory entry once the line has been edited into its opposite', async () => {
    const { request, carryOut, project, read } = await startServer({ [MEMORY]: MEMORY_TEXT });
    const { proposals } = await request('skillwright/proposals', { file: project });
    const edited = [{ ...proposals[0], text: 'Give long answers' }];
    await carryOut({ kind: 'distill', file: project, proposals: edited, removesMemory: true });
    expect([read(SKILLS).includes('- Give long answers'), read(MEMORY)]).toEqual([true, MEMORY_TEXT]);
  });
});
