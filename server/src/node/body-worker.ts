import { parentPort, workerData } from 'node:worker_threads';
import { FileStore } from '../files/file-store';
import { decodeSource } from '../files/source';
import { lintBody } from '../lint/lint-body';
import { readBodyAlone } from '../skill/skill';
import { LIMITS } from '../text/limits';
import { basisOf, type BodyQueue, type BodyResult, takeJobs } from './body-queue';
import { disk } from './disk';

// The second thread of a large check. It reads the files itself, and keeps none of them.
const queue = workerData as BodyQueue;
const files = new FileStore(disk);
const results: BodyResult[] = [];
for (const { file, place } of takeJobs(queue)) {
  const skill = readBodyAlone(decodeSource(file, disk.read(file, LIMITS.fileBytes)));
  results.push({
    file,
    basis: basisOf(skill, place),
    findings: lintBody({ skill, files, options: queue.options, place }),
  });
}
parentPort!.postMessage(results);
