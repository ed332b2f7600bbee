import { describe, expect, it } from 'vitest';
import { startServer } from '../support/language-server';
import { needs } from '../support/machine';
import { DESCRIPTION, skillText } from '../support/skills';

const FOLDER = 'project/.claude/skills/invoices';
const SKILL = `${FOLDER}/SKILL.md`;

async function start(text, otherFiles = {}) {
  const server = await startServer({ [SKILL]: text, ...otherFiles });
  const file = server.place(SKILL);
  const preview = (params) => server.request('skillwright/preview', { file, mode: 'invocation', ...params });
  return { ...server, file, preview };
}

const markedTexts = ({ text, marks }, wanted) =>
  marks.filter(({ kind }) => kind === wanted).map(({ start, end }) => text.slice(start, end));

describe('skillwright/preview', () => {
  it('assembles the prompt, and marks the arguments in it', async () => {
    const { preview, place } = await start(skillText('argument-hint: "[customer]"', 'Remind $0 today.'));
    const shown = await preview({ args: 'Acme' });
    expect(shown).toMatchObject({
      text: `Base directory for this skill: ${place(FOLDER)}\n\nRemind Acme today.`,
      argumentHint: '[customer]',
      commands: [],
    });
    expect(markedTexts(shown, 'argument')).toEqual(['Acme']);
  });

  it('warns of a shadowed skill, and names the winner', async () => {
    const winner = 'home/.claude/skills/invoices/SKILL.md';
    const { preview, place } = await start(skillText(), { [winner]: skillText() });
    expect((await preview()).notes).toMatchObject([{ isWarning: true, file: place(winner) }]);
  });

  it("highlights the skill's own line in the listing", async () => {
    const other = { 'project/.claude/skills/quotes/SKILL.md': skillText('description: Drafts quotes.') };
    const { preview } = await start(skillText(), other);
    const listing = await preview({ mode: 'listing' });
    expect(listing.text).toContain('- quotes: Drafts quotes.');
    expect(markedTexts(listing, 'highlight')).toEqual([`- invoices: ${DESCRIPTION}`]);
  });

  it('assembles the prompt of an outheis agent', async () => {
    const outheis = { 'home/.outheis/human/skills/common.md': '## Dates\n\n- Write dates as DD.MM.YYYY\n' };
    const { preview, project } = await start(skillText(), outheis);
    const { text } = await preview({ file: project, mode: 'agent', agent: 'data' });
    expect(text).toContain('- Write dates as DD.MM.YYYY');
  });

  it('runs commands only when trusted, and only those that the user saw', async () => {
    needs('bash');
    const { preview, notify, has } = await start(skillText('allowed-tools: Bash', '!`touch ran && echo done`'));
    const { commands } = await preview();
    await expect(preview({ run: commands })).rejects.toThrow('untrusted workspace');
    await notify('skillwright/trusted');
    await expect(preview({ run: ['echo other'] })).rejects.toThrow('changed');
    expect(has('project/ran')).toBe(false);
    expect((await preview({ run: commands })).text).toMatch(/\n\ndone$/);
  });
});

describe('skillwright/cost', () => {
  it('agrees with the tree and the preview', async () => {
    const { request, preview, file } = await start(skillText());
    const [{ skills }] = await request('skillwright/trees');
    const cost = await request('skillwright/cost', { file });
    expect(cost).toEqual({
      command: 'invoices',
      listing: skills[0].tokens.listing,
      invocation: (await preview()).tokens,
      isOversized: false,
      hostName: 'Claude Code',
      view: 'here',
    });
    expect(cost.listing).toBeGreaterThan(10);
  });

  it('follows unsaved text', async () => {
    const { request, open, file } = await start(skillText());
    await open(file, skillText('', 'Each ledger row needs an amount and a date.\n'.repeat(1000)));
    const { invocation, isOversized } = await request('skillwright/cost', { file });
    expect(invocation).toBeGreaterThan(5000);
    expect(isOversized).toBe(true);
  });

  it('is null for a file that is no skill', async () => {
    const { request, place } = await start(skillText(), { 'project/README.md': '# Billing\n' });
    expect(await request('skillwright/cost', { file: place('project/README.md') })).toBeNull();
  });
});
