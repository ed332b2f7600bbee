import { describe, expect, it } from 'vitest';
import { startServer } from '../support/language-server';
import { skillText } from '../support/skills';

const PROJECT = 'project/.claude/skills/notes';
const PERSONAL = 'home/.claude/skills/notes';
const PROJECT_TEXT = skillText('', 'The project wording.\n');
const PERSONAL_TEXT = skillText('', 'The personal wording.\n');

/** `overwrite` asks to replace the personal copy of a skill with the project's. */
async function start() {
  const server = await startServer({
    [`${PROJECT}/SKILL.md`]: PROJECT_TEXT,
    [`${PERSONAL}/SKILL.md`]: PERSONAL_TEXT,
    [`${PERSONAL}/references/terms.md`]: '# Terms\n',
  });
  const overwrite = { kind: 'copy', file: server.place(`${PROJECT}/SKILL.md`), level: 'personal' };
  return { ...server, overwrite };
}

describe('skillwright/plan', () => {
  it('shows what would be replaced, and writes nothing', async () => {
    const { request, overwrite, place, read } = await start();
    const plan = await request('skillwright/plan', overwrite);
    expect(plan).toMatchObject({ paths: [place(PERSONAL)], replaces: true });
    expect(plan.files).toEqual([
      { label: expect.stringMatching(/SKILL\.md$/), before: PERSONAL_TEXT, after: PROJECT_TEXT },
      { label: expect.stringMatching(/terms\.md$/), before: '# Terms\n' },
    ]);
    expect(read(`${PERSONAL}/SKILL.md`)).toBe(PERSONAL_TEXT);
  });

  it('refuses to restore when nothing was replaced', async () => {
    const { request, project } = await start();
    await expect(request('skillwright/plan', { kind: 'restore', file: project })).rejects.toThrow('no backup');
  });
});

describe('skillwright/applyPlan', () => {
  it('writes the plan, with a backup that brings the whole folder back', async () => {
    const { carryOut, overwrite, project, place, read, has } = await start();
    const { backup } = await carryOut(overwrite);
    expect(backup).toContain(place('home/.skillwright'));
    expect(read(`${PERSONAL}/SKILL.md`)).toBe(PROJECT_TEXT);
    expect(has(`${PERSONAL}/references`)).toBe(false);

    await carryOut({ kind: 'restore', file: project });
    expect(read(`${PERSONAL}/SKILL.md`)).toBe(PERSONAL_TEXT);
    expect(read(`${PERSONAL}/references/terms.md`)).toBe('# Terms\n');
  });

  it('refuses a plan that a later one has superseded', async () => {
    const { request, overwrite, read } = await start();
    const { id } = await request('skillwright/plan', overwrite);
    await request('skillwright/plan', { ...overwrite, level: 'enterprise' });
    await expect(request('skillwright/applyPlan', { id })).rejects.toThrow('nothing was written');
    expect(read(`${PERSONAL}/SKILL.md`)).toBe(PERSONAL_TEXT);
  });

  it('refuses when a file has changed since the plan was shown', async () => {
    const { request, overwrite, write, read } = await start();
    const { id } = await request('skillwright/plan', overwrite);
    write(`${PERSONAL}/SKILL.md`, 'Edited meanwhile.');
    await expect(request('skillwright/applyPlan', { id })).rejects.toThrow('has changed');
    expect(read(`${PERSONAL}/SKILL.md`)).toBe('Edited meanwhile.');
  });
});
