// `diff` loads the project twice: from the working tree, and from a disk that shows the base revision. `pairing.ts` pairs
// the skills and subagents of the two. Each other file answers one question of a reviewer, and `compare.ts` joins them.
import { UserError } from '../../base/errors';
import { runNow } from '../../base/task';
import { FileStore } from '../../platform/file-store';
import { PastDisk } from '../../platform/past-disk';
import { isInside } from '../../platform/paths';
import { type Differences, differencesFrom } from '../../platform/revision';
import type { AgentView } from '../../workspace/project';

export interface Revisions {
  readonly past: AgentView;
  readonly now: AgentView;
  readonly differences: Differences;
  /** The project's files that were added, edited or deleted, by their paths below its folder. */
  readonly changedFiles: readonly string[];
}

export async function loadRevisions(now: AgentView, revision: string): Promise<Revisions> {
  const { files, project } = now;
  const root = files.gitRoot(project.folder);
  if (!root)
    throw new UserError(`${project.folder} is not in a git repository, so there is nothing to compare it with.`);
  const differences = await differencesFrom(files.realPath(root), revision);
  const past = runNow(project.load([project.folder], new FileStore(new PastDisk(differences)))).viewOf(now.agent);
  const realFolder = files.realPath(project.folder);
  const changedFiles = [...differences.keys()]
    .filter((file) => isInside(files.path, realFolder, file))
    .map((file) => files.path.join(project.folder, files.path.relative(realFolder, file)));
  return { past, now, differences, changedFiles };
}
