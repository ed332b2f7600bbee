import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { startServer } from '../support/language-server';
import { skillText } from '../support/skills';

const PROJECT = 'project/.claude/skills/invoices';
const PERSONAL = 'home/.claude/skills/invoices';
const IN_PROJECT = { [`${PROJECT}/SKILL.md`]: skillText() };

describe('skillwright/outlook', () => {
  it.each([
    ['a free name', 'project', 'quotes', /will run the project skill\.$/, { isConflict: false, exists: false }],
    ['a name that is taken', 'personal', 'invoices', /will run the personal skill\.$/, { exists: true }],
    ['a name that loses', 'project', 'invoices', /will be shadowed/, { isConflict: true, exists: false }],
    ['a name that wins', 'enterprise', 'invoices', /shadows the personal skill/, { isConflict: true, exists: false }],
    ['an invalid name', 'project', 'No Good', /name/, { isConflict: true, isRefused: true }],
  ])('judges %s', async (_, level, name, text, verdict) => {
    const { request, project } = await startServer({ [`${PERSONAL}/SKILL.md`]: skillText() });
    const answer = await request('skillwright/outlook', { file: project, level, name });
    expect(answer).toMatchObject({ ...verdict, text: expect.stringMatching(text) });
  });
});

describe('skillwright/plan', () => {
  it('creates a skill that passes every check', async () => {
    const { carryOut, request, project, place } = await startServer({});
    const plan = await carryOut({
      kind: 'new',
      file: project,
      level: 'project',
      name: 'invoices',
      template: 'knowledge',
      does: 'Lists overdue invoices',
      when: 'a customer has not paid',
      not: 'quotes',
    });
    expect(plan).toMatchObject({ paths: [place(PROJECT)], replaces: false });
    expect(plan.backup).toContain('backups');
    expect((await request('skillwright/trees'))[0].skills).toMatchObject([
      {
        command: 'invoices',
        description: expect.stringMatching(/Lists overdue invoices.*a customer has not paid.*quotes/),
        problems: { errors: 0, warnings: 0 },
      },
    ]);
  });

  it.each([
    ['move', false],
    ['copy', true],
  ])('can %s a skill to another level', async (kind, keepsOriginal) => {
    const { carryOut, place, read, has } = await startServer(IN_PROJECT);
    const { notes } = await carryOut({ kind, file: place(`${PROJECT}/SKILL.md`), level: 'personal' });
    expect(notes[0]).toContain('/invoices will run the personal skill');
    expect(read(`${PERSONAL}/SKILL.md`)).toBe(skillText());
    expect(has(PROJECT)).toBe(keepsOriginal);
  });

  it('bundles skills as a plugin with a marketplace file', async () => {
    const { carryOut, project, place, read } = await startServer(IN_PROJECT);
    await carryOut({
      kind: 'bundle',
      file: project,
      skills: [place(`${PROJECT}/SKILL.md`)],
      out: place('office'),
      name: 'office',
      version: '1.2.0',
      marketplace: true,
    });
    const manifest = (name) => JSON.parse(read(`office/.claude-plugin/${name}.json`));
    expect(read('office/skills/invoices/SKILL.md')).toContain('Follow the steps.');
    expect(manifest('plugin')).toMatchObject({ name: 'office', version: '1.2.0' });
    expect(manifest('marketplace').plugins).toMatchObject([{ name: 'office', source: './' }]);
  });
});

describe('skillwright/drift', () => {
  it('finds copies that differ, until they are synced', async () => {
    const older = `${PERSONAL}/SKILL.md`;
    const { request, carryOut, project, place, read } = await startServer({
      ...IN_PROJECT,
      [older]: skillText('', 'The older wording.\n'),
    });
    fs.utimesSync(place(older), new Date('2020-01-01'), new Date('2020-01-01'));
    const drift = () => request('skillwright/drift', { file: project });

    const { groups, plugins } = await drift();
    expect(groups).toMatchObject([
      { name: 'invoices', identical: false, differing: ['SKILL.md'], newest: place(PROJECT) },
    ]);
    expect(groups[0].copies.toSorted()).toEqual([place(PERSONAL), place(PROJECT)]);
    expect(plugins).toEqual([]);

    await carryOut({ kind: 'sync', file: project, from: place(PROJECT), to: place(PERSONAL) });
    expect(read(older)).toBe(skillText());
    expect((await drift()).groups).toMatchObject([{ name: 'invoices', identical: true, differing: [] }]);
  });
});
