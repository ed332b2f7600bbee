import { expect, it } from 'vitest';
import { findingsOf } from '../../server/src/workspace/findings';
import { projectOf, skillText, viewOf } from '../support/memory';

const SKILLS = {
  '/p/team/a/SKILL.md': skillText('argument-hint: [file]'),
  '/p/team/b/SKILL.md': skillText(),
  '/p/old/c/SKILL.md': skillText(),
  '/h/mine/d/SKILL.md': skillText(),
};
const SETTINGS = {
  '/p/.vscode/settings.json': '{ // ours\n "chat.agentSkillsLocations": { "team": true, "old": false, }, }',
};

const loaded = (contents, options) =>
  viewOf(contents, { target: 'copilot', ...options }).catalog.loaded.map(({ command, level }) => `${command} ${level}`);

it("adds the folders of the project's settings file and of the editor's settings", () => {
  expect(loaded(SKILLS)).toEqual([]);
  expect(loaded({ ...SKILLS, ...SETTINGS })).toEqual(['b project']);
  expect(loaded(SKILLS, { chatSkillFolders: ['old', '~/mine'] })).toEqual(['c project', 'd personal']);
});

it('checks the skills in an added folder for Copilot', () => {
  const findings = findingsOf(projectOf({ ...SKILLS, ...SETTINGS }), '/p/team/a/SKILL.md');
  expect(findings.map(({ message }) => message)).toContainEqual(
    expect.stringContaining('Copilot CLI drops this skill'),
  );
});
