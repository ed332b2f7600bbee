import { expect, it, vi } from 'vitest';
import { checkAndRelease, findingsOf } from '../../server/src/workspace/findings';
import { checkedRoutes } from '../../server/src/workspace/route-checks';
import { projectOf, skillText } from '../support/memory';

vi.mock(import('../../server/src/base/limits'), async (original) => {
  const { LIMITS } = await original();
  return { LIMITS: { ...LIMITS, searchedFolders: 10 as never } };
});

/** Two skills, with so many folders between them that the search visits `count` in all. */
const skillsIn = (folder, count) => ({
  [`${folder}/a/SKILL.md`]: skillText('name: a'),
  ...Object.fromEntries(Array.from({ length: count - 3 }, (_, n) => [`${folder}/data-${n}/x.txt`, ''])),
  [`${folder}/z/SKILL.md`]: skillText('name: z'),
});

const problemsIn = (project) =>
  checkAndRelease(project, ['/p'])
    .flatMap((file) => findingsOf(project, file))
    .filter(({ rule, severity }) => severity !== 'info' && rule !== 'overlapping-description');

const stoppedIn = (file) => [
  { file, severity: 'warning', message: expect.stringContaining('stopped after 10 folders') },
];
const AGENTS = { '/p/.skillwright.json': '{ "targets": ["codex", "copilot", "gemini", "opencode"] }' };

it('says once that the search stopped, and does not call the remaining skills misplaced', () => {
  const project = projectOf({ ...AGENTS, ...skillsIn('/p/.agents/skills', 11) });
  expect(problemsIn(project)).toMatchObject(stoppedIn('/p/.agents/skills'));
});

it('is silent at the limit', () => {
  expect(problemsIn(projectOf({ ...AGENTS, ...skillsIn('/p/.agents/skills', 10) }))).toEqual([]);
});

it('says so for the skills of a plugin', () => {
  const project = projectOf({ '/p/.codex-plugin/plugin.json': '{ "name": "shop" }', ...skillsIn('/p/skills', 11) });
  expect(problemsIn(project)).toMatchObject(stoppedIn('/p/skills'));
  expect(checkedRoutes(project)[0].lost).toMatchObject([{ loss: { kind: 'unfinished-search' } }]);
});
