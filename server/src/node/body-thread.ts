import path from 'node:path';
import type * as Threads from 'node:worker_threads';
import type { WorkspaceScan } from '../catalog/workspace-scan';
import { ancestors } from '../files/paths';
import { lintBody } from '../lint/lint-body';
import { lintAllButBody, placeOf } from '../lint/lint-skill';
import type { Project } from '../project/project';
import { basisOf, type BodyQueue, type BodyResult, takeJobs } from './body-queue';

function resultsOfWorker(queue: BodyQueue): Promise<BodyResult[]> {
  // Loaded here, so that a small check does not pay for it.
  const { Worker } = module.require('node:worker_threads') as typeof Threads;
  return new Promise((resolve, reject) => {
    new Worker(path.join(__dirname, 'body-worker.js'), {
      workerData: queue,
      resourceLimits: { maxYoungGenerationSizeMb: 12 },
    })
      .on('message', resolve)
      .on('error', reject)
      .on('exit', reject);
  });
}

/**
 * A second thread that checks the skills' bodies while the first builds the catalog and runs the other rules.
 * It only saves time: whatever it fails to deliver, the first thread does itself.
 */
export class BodyThread {
  private readonly queue: BodyQueue;
  private readonly results: Promise<BodyResult[]>;

  constructor(
    private readonly project: Project,
    { skillFiles, pluginRoots }: WorkspaceScan,
  ) {
    const pluginOf = (file: string): string[] =>
      pluginRoots.size === 0
        ? []
        : ancestors(path, file)
            .filter((folder) => pluginRoots.has(folder))
            .slice(0, 1);
    this.queue = {
      jobs: [...skillFiles].map((file) => ({
        file,
        place: { baseDir: path.dirname(file), roots: [...pluginOf(file), project.folder] },
      })),
      options: project.lintOptions,
      taken: new Int32Array(new SharedArrayBuffer(4)),
    };
    this.results = resultsOfWorker(this.queue).catch(() => []);
  }

  /** Runs the other rules, helps with the bodies that are left, and hands the findings to the project. */
  async finish(chosen: readonly string[]): Promise<void> {
    const { project } = this;
    const pending = new Map(
      chosen
        .filter((file) => project.holdsSkill(file))
        .map((file) => project.lintContextOf(project.files.source(file)))
        .map((context) => [context.skill.file, { context, found: lintAllButBody(context) }]),
    );
    const complete = (file: string, result?: BodyResult): void => {
      const { context, found } = pending.get(file) ?? {};
      if (!context || !found) return;
      const place = placeOf(context);
      const holds = result?.basis === basisOf(context.skill, place);
      project.settle(context.skill.source, found.concat(holds ? result.findings : lintBody({ ...context, place })));
      pending.delete(file);
    };
    for (const { file } of takeJobs(this.queue)) complete(file);
    for (const result of await this.results) complete(result.file, result);
    for (const file of pending.keys()) complete(file);
  }
}
