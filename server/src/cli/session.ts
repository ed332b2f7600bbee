import { createRequire } from 'node:module';
import type * as V8 from 'node:v8';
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

const MANY_SKILLS = 300;

/** A run on many skills lasts about a second. Optimised code that is ready soon beats better code that is ready as it ends. */
function preferQuickCompilation(): void {
  (createRequire(__filename)('node:v8') as typeof V8).setFlagsFromString('--no-turbo-inlining');
}

export interface SessionOptions {
  /** Where to look for skills beyond the levels. By default, in the project. */
  readonly roots?: readonly string[];
  readonly ignoresBaseline?: boolean;
  /** Called if the search finds many skills, before they are read. */
  readonly onManySkills?: (project: Project, scan: WorkspaceScan) => void;
}

export function openSession(
  flags: CommonFlags,
  { roots, ignoresBaseline, onManySkills }: SessionOptions = {},
): Session {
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
  const loading = project.load(roots ?? [folder], (scan) => {
    if (scan.skillFiles.size < MANY_SKILLS) return;
    onManySkills?.(project, scan);
    preferQuickCompilation();
  });
  return { project, files, catalog: runNow(loading) };
}
