import { expect, it } from 'vitest';
import { skillText } from '../../support/memory';
import { sandbox } from '../../support/sandbox';
import { jsonLines } from '../../support/traces';

const OWN = 'project/.claude/skills/a';
const PERSONAL = 'home/.claude/skills/a';
const SHOP = 'shop/.claude/skills/a';

interface Session {
  cwd: string;
  /** The folder that the skill's text names. */
  from?: string;
  skill?: string;
  /** The prefix of its entries' ids, which a resumed session repeats. */
  ids?: string;
}

/** Every session numbers its calls from the start, as a gateway does. */
function transcript({ cwd, from, skill = 'a', ids }: Session, index: number): [string, string] {
  const text = `Base directory for this skill: {root}/${from}\n\nDo it.`;
  const entries = [
    { type: 'user', message: { content: 'Go' } },
    { type: 'assistant', message: { content: [{ type: 'tool_use', id: 'call-0', name: 'Skill', input: { skill } }] } },
    ...(from ? [{ type: 'user', isMeta: true, sourceToolUseID: 'call-0', message: { content: text } }] : []),
  ].map((entry, line) => ({ ...entry, uuid: `${ids ?? index}-${line}`, sessionId: index, cwd: `{root}/${cwd}` }));
  return [`home/.claude/projects/p/${index}.jsonl`, jsonLines(entries)];
}

function usage(skills: string[], sessions: Session[], more = {}) {
  const files = skills.map((folder) => [`${folder}/SKILL.md`, skillText(`description: Sorts ${folder}.`)]);
  const all = { ...Object.fromEntries([...files, ...sessions.map(transcript)]), ...more };
  return sandbox(all, { gitRoots: ['project', 'project/vendor'] }).json('usage');
}

it.each<[string, string[], Session, number]>([
  ['a session in the project', [OWN], { cwd: 'project' }, 1],
  ['a session in a subfolder', [OWN], { cwd: 'project/src' }, 1],
  ["another project's namesake", [OWN, SHOP], { cwd: 'shop' }, 0],
  ['a deleted project', [OWN], { cwd: 'project-old', from: 'project-old/.claude/skills/a' }, 0],
  ["a subfolder's namesake", [OWN, 'project/web/.claude/skills/a'], { cwd: 'project/web' }, 0],
  ['a repository inside the project', [OWN, 'project/vendor/.claude/skills/a'], { cwd: 'project/vendor' }, 0],
  ['a personal skill in another project', [PERSONAL], { cwd: 'shop' }, 1],
  ['a personal skill that shadows a namesake there', [PERSONAL, SHOP], { cwd: 'shop' }, 1],
  ['that namesake, before it was shadowed', [PERSONAL, SHOP], { cwd: 'shop', from: SHOP }, 0],
  ["the project's skill, before it was shadowed", [PERSONAL, OWN], { cwd: 'project', from: OWN }, 0],
  ['a skill that was moved to another level', [PERSONAL], { cwd: 'project', from: OWN }, 1],
  ['a skill of an added folder', [OWN], { cwd: 'shop', from: OWN }, 1],
])('counts %s', async (_, skills, session, byModel) => {
  expect((await usage(skills, [session])).skills).toMatchObject([{ command: 'a', byModel }]);
});

it('counts a linked work tree as the project', async () => {
  const copy = 'feature/.claude/skills/a';
  const link = { 'feature/.git': 'gitdir: {root}/project/.git/worktrees/feature\n' };
  const counted = await usage([OWN, copy], [{ cwd: 'feature' }, { cwd: 'feature', from: copy }], link);
  expect(counted).toMatchObject({ projectSessions: 2, skills: [{ byModel: 2 }] });
});

it("counts a plugin's skill in every project and version, but not a namesake outside the plugin", async () => {
  const sessions = [
    { cwd: 'shop', skill: 'kit:a', from: 'home/.claude/plugins/cache/m/kit/1.0.0/skills/a' },
    { cwd: 'shop', from: SHOP },
    { cwd: 'shop' },
  ];
  const manifest = { 'project/.claude-plugin/plugin.json': '{ "name": "kit" }' };
  expect((await usage(['project/skills/a', SHOP], sessions, manifest)).skills).toMatchObject([
    { command: 'kit:a', byModel: 1 },
  ]);
});

it('counts sessions with the same call ids apart, and a resumed one once', async () => {
  const sessions = ['first', 'second', 'first'].map((ids) => ({ cwd: 'project', ids }));
  expect((await usage([OWN], sessions)).skills).toMatchObject([{ byModel: 2 }]);
});

it("offers nothing for a project's skill if no session was started there", async () => {
  expect(await usage([OWN], [{ cwd: 'shop' }])).toMatchObject({ projectSessions: 0, skills: [{ offers: [] }] });
});
