import fs from 'node:fs';
import { availableParallelism } from 'node:os';
import { expect, it } from 'vitest';
import { skillText } from '../support/memory';
import { sandbox } from '../support/sandbox';

const BODY = 'See [a](gone.md) and [b](docs/shared.md).\nHandle errors properly.\na\u202eb\n';
const skillsIn = (folder) =>
  Array.from({ length: 150 }, (_, index) => [
    [`project/${folder}/s${index}/SKILL.md`, skillText('effort: 9', BODY + 'Word '.repeat(index))],
    [`project/${folder}/s${index}/references/unused.md`, ''],
  ]).flat();

/** The second thread cannot know of the plugin that only the marketplace names, and so misjudges its links. */
const FILES = {
  ...Object.fromEntries([...skillsIn('a/skills'), ...skillsIn('b/skills')]),
  'project/a/.claude-plugin/plugin.json': '{"name":"a"}',
  'project/.claude-plugin/marketplace.json':
    '{"name":"m","owner":{"name":"o"},"plugins":[{"name":"b","source":"./b"}]}',
  'project/a/docs/shared.md': '',
  'project/b/docs/shared.md': '',
};
const LIMIT = ['--max-body-tokens', '100'];

it('finds the same in two threads as in one', async () => {
  const { json } = sandbox(FILES);
  const [whole, a, b] = await Promise.all([[], ['a'], ['b']].map((paths) => json('check', ...paths, ...LIMIT)));
  expect(whole.diagnostics).toEqual([...a.diagnostics, ...b.diagnostics]);
  expect(whole.diagnostics.filter(({ rule }) => rule === 'broken-link')).toHaveLength(300);
  expect(whole.diagnostics.map(({ rule }) => rule)).toEqual(
    expect.arrayContaining(['oversized-body', 'unused-reference', 'vague-instruction', 'invisible-character']),
  );
});

it('loses nothing when the second thread fails', async () => {
  const { json, env, write, place } = sandbox(FILES);
  const sound = await json('check');
  const failing = `if (!require('worker_threads').isMainThread) {
    const { workerData } = require('worker_threads');
    Atomics.add(workerData.taken, 0, 20);
    require('fs').writeFileSync(${JSON.stringify(place('failed'))}, '');
    throw new Error('out of memory');
  }`;
  write('preload.cjs', failing);
  env.NODE_OPTIONS = `--require ${JSON.stringify(place('preload.cjs'))}`;
  expect(await json('check')).toEqual(sound);
  expect(fs.existsSync(place('failed'))).toBe(availableParallelism() > 1);
});
