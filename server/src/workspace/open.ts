import { UserError } from '../base/errors';
import { runNow } from '../base/task';
import type { ShowPath } from '../catalog/model';
import { FileStore } from '../platform/file-store';
import type { FileSystem } from '../platform/file-system';
import { lineNumberAt } from '../platform/source';
import type { System } from '../platform/system';
import type { Options } from '../protocol/common';
import { ownFileProblems } from './file-kinds';
import { Project } from './project';

export interface OpenOptions {
  /** Where to look for skills besides the agents' own folders. By default, in the project. */
  readonly roots?: readonly string[];
  readonly ignoresBaseline?: boolean;
  /** Shortens the path in an error. */
  readonly show: ShowPath;
}

/** Reads a project once, for the command line. A configuration that cannot be used is an error. */
export function openProject(
  disk: FileSystem,
  system: System,
  folder: string,
  given: Options,
  { roots = [folder], ignoresBaseline, show }: OpenOptions,
): Project {
  const project = new Project(new FileStore(disk), system, folder, given);
  const error = ownFileProblems(project).find(
    ({ severity, file }) => severity === 'error' && !(ignoresBaseline && file === project.baseline.file),
  );
  if (error) {
    const line = lineNumberAt(project.files.source(error.file), error.span.start);
    throw new UserError(`${show(error.file)}:${line}: ${error.message}`);
  }
  return runNow(project.load(roots));
}
