import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { listedSkills } from '../../server/src/features/preview/listing';
import { disk } from '../../server/src/platform/disk';
import { openProject } from '../../server/src/workspace/open';
import { needs, withSlashes } from '../support/machine';
import { readLines } from '../support/sandbox';
import { recordedSandbox } from './recorded';

// Three recordings were left out. A name with ": " cannot be read back from Codex's listing, Codex's budget depends on the
// length of the temporary folder's path, and OpenCode lists a skill inside a loop of links under a path that repeats the loop.
describe.each(['agent-cases', 'further-agent-cases', 'opencode-cases', 'further-opencode-cases'])(
  'the listings in %s',
  (name) => {
    it.each(readLines(`test/conformance/${name}.jsonl`))('$id', ({ agent, files, expect: recorded, ...layout }) => {
      // Codex counts each skill's path against its budget.
      if (layout.id.startsWith('codex/budget/')) needs('Linux file names');
      const { root, place } = recordedSandbox(files, layout);
      const system = { platform: 'linux', home: place('home'), env: {}, now: () => 0 };
      const options = { target: agent, managedDir: place('managed') };
      const project = openProject(disk, system, place(layout.cwd ?? 'project'), options, {
        show: (file) => file,
      }).primary;
      const skills = listedSkills(project, 'here').map((skill) => ({
        ...skill,
        file: withSlashes(path.relative(root, skill.file)),
      }));
      // Gemini CLI's order changes from run to run.
      if (agent === 'gemini') skills.sort((a, b) => (a.file < b.file ? -1 : 1));
      expect(skills).toEqual(recorded.skills);
    });
  },
);
