import { createRequire } from 'node:module';
import type * as V8 from 'node:v8';
import type { Catalog } from '../catalog/model';
import { FileStore } from '../files/file-store';
import { lineNumberAt } from '../files/source';
import { disk } from '../node/disk';
import { thisSystem } from '../node/system';
import { Project } from '../project/project';
import { runNow, type Task } from '../text/task';
import { UserError } from '../text/values';
import { type CommonFlags, optionsOf } from './options';
import { existingPath, showFile } from './paths';

export interface Session {
  readonly project: Project;
  readonly catalog: Catalog;
  readonly files: FileStore;
}

const STEPS_OF_A_LONG_RUN = 300;

/** A check of many skills lasts about a second. Optimised code that is ready soon beats better code that is ready as it ends. */
function* tunedIfLong<T>(task: Task<T>): Task<T> {
  for (let steps = 0; steps < STEPS_OF_A_LONG_RUN; steps++) {
    const step = task.next();
    if (step.done) return step.value;
  }
  (createRequire(__filename)('node:v8') as typeof V8).setFlagsFromString('--no-turbo-inlining');
  return yield* task;
}

interface SessionOptions {
  /** Where to look for skills beyond the levels. By default, in the project. */
  readonly roots?: readonly string[];
  readonly ignoresBaseline?: boolean;
}

export function openSession(flags: CommonFlags, { roots, ignoresBaseline }: SessionOptions = {}): Session {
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
  return { project, files, catalog: runNow(tunedIfLong(project.load(roots ?? [folder]))) };
}
