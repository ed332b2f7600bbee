import path from 'node:path';
import { expect, it } from 'vitest';
import { findingsOf } from '../../server/src/workspace/findings';
import { runNow } from '../../server/src/base/task';
import { disk } from '../../server/src/platform/disk';
import { FileStore } from '../../server/src/platform/file-store';
import { recordedRunBits } from '../../server/src/platform/git';
import { Project } from '../../server/src/workspace/project';
import { gitIn } from '../support/git';
import { sandbox } from '../support/sandbox';
import { skillText } from '../support/skills';

it('asks git for the run bits where the disk has none, and says nothing of a script that git does not know', () => {
  const folder = 'project/.claude/skills/a';
  const names = ['frei', 'zü', 'neu'];
  const { place, env } = sandbox({
    [`${folder}/SKILL.md`]: skillText('', names.map((name) => `Run \`./${name}.sh\`.`).join('\n')),
    ...Object.fromEntries(names.map((name) => [`${folder}/${name}.sh`, '#!/bin/sh\n'])),
  });
  gitIn(place('project'), env, 'init', '-q');
  gitIn(place(folder), env, 'add', '--chmod=+x', 'frei.sh');
  gitIn(place(folder), env, 'add', '--chmod=-x', 'zü.sh');

  const system = { platform: process.platform, home: place('home'), env: {}, now: Date.now };
  const files = new FileStore({ ...disk, recordedRunBits });
  const project = runNow(
    new Project(files, system, place('project'), { managedDir: place('managed') }).load([place('project')]),
  );
  expect(findingsOf(project, place(`${folder}/SKILL.md`)).map(({ message }) => message)).toEqual([
    expect.stringContaining(
      `Run git update-index --chmod=+x ${path.join('.claude/skills/a/zü.sh')}, or put its interpreter before it in the command.`,
    ),
  ]);
  expect(files.hasRunBit(place(`${folder}/frei.sh`))).toBe(true);
  expect(files.hasRunBit(place(`${folder}/neu.sh`))).toBeUndefined();
});
