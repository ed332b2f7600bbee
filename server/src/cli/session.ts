import type { Catalog } from '../catalog/model';
import type { WorkspaceScan } from '../catalog/workspace-scan';
import { FileStore } from '../files/file-store';
import { lineNumberAt } from '../files/source';
import { disk } from '../node/disk';
import { thisSystem } from '../node/system';
import { Project } from '../project/project';
import { runNow } from '../text/task';
import { UserError } from '../text/values';
import { type CommonFlags, optionsOf } from './options';
import { existingPath, showFile } from './paths';

export interface Session {
  readonly project: Project;
  readonly catalog: Catalog;
  readonly files: FileStore;
}

export interface SessionOptions {
  /** Where to look for skills beyond the levels. By default, in the project. */
  readonly roots?: readonly string[];
  readonly ignoresBaseline?: boolean;
  /** Called when the skills have been found, before they are read. */
  readonly onScanned?: (project: Project, scan: WorkspaceScan) => void;
}

export function openSession(flags: CommonFlags, { roots, ignoresBaseline, onScanned }: SessionOptions = {}): Session {
  const folder = existingPath(flags.project ?? '.');
  if (disk.status(folder)?.kind !== 'folder')
    throw new UserError(`--project must be a folder, but ${flags.project} is a file.`);
  const files = new FileStore(disk);
  const project = new Project(files, thisSystem(), folder, optionsOf(flags));
  const fault = [...project.config.problems, ...(ignoresBaseline ? [] : project.baseline.problems)].find(
    ({ severity }) => !severity,
  );
  if (fault) {
    const line = lineNumberAt(files.source(fault.file), fault.span.start);
    throw new UserError(`${showFile(fault.file)}:${line}: ${fault.message}`);
  }
  const loading = project.load(roots ?? [folder], (scan) => onScanned?.(project, scan));
  return { project, files, catalog: runNow(loading) };
}
