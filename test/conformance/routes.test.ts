import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { runNow } from '../../server/src/base/task';
import { installsOf } from '../../server/src/features/installs/installs';
import { AGENTS } from '../../server/src/hosts';
import { disk } from '../../server/src/platform/disk';
import { openProject } from '../../server/src/workspace/open';
import { withSlashes } from '../support/machine';
import { readLines } from '../support/sandbox';
import { recordedSandbox } from './recorded';

describe.each(['route-cases', 'further-route-cases'])('the installs in %s', (name) => {
  it.each(readLines(`test/conformance/${name}.jsonl`))('$id', ({ files, expect: recorded, ...layout }) => {
    const { root, place } = recordedSandbox(files, layout);
    const system = { platform: 'linux', home: place('home'), env: {}, now: () => 0 };
    const project = openProject(disk, system, place('project'), { managedDir: place('managed') }, { show: String });
    const sorted = (skills) => skills.map(({ name, file }) => `${name} ${file}`).sort();
    const asRecorded = (name, file) => ({ name, file: withSlashes(path.relative(root, project.files.realPath(file))) });
    const { routes } = runNow(installsOf(project));
    const isBareCollection = !Object.keys(files).some((file) => /(?:plugin|marketplace|extension)\.json$/.test(file));

    for (const { route, skills, lost } of routes.filter(({ route }) => route in recorded.routes)) {
      const got = skills.map(({ name, file }) => asRecorded(name, file));
      expect(sorted(got), route).toEqual(sorted(recorded.routes[route].skills));
      for (const { reason } of lost) expect(reason).toMatch(/\w.*\.$/);

      const agent = AGENTS.find(({ id }) => id === route);
      if (!agent || isBareCollection) continue;
      const loaded = project
        .viewOf(agent)
        .catalog.asInstalled()
        .loaded.filter(({ shadowedBy }) => !shadowedBy);
      expect(sorted(loaded.map(({ command, file }) => asRecorded(command, file))), `${route} as installed`).toEqual(
        sorted(got),
      );
    }
    expect(routes.map(({ route }) => route)).toEqual(expect.arrayContaining(Object.keys(recorded.routes)));
  });
});
