/** Long work that can be paused at each `yield`, so that the server stays responsive while it runs. */
export type Task<T> = Generator<undefined, T, undefined>;

export function runNow<T>(task: Task<T>): T {
  for (;;) {
    const step = task.next();
    if (step.done) return step.value;
  }
}

const SLICE_MS = 8;

export async function runInSlices<T>(task: Task<T>): Promise<T> {
  let pauseAt = performance.now() + SLICE_MS;
  for (;;) {
    const step = task.next();
    if (step.done) return step.value;
    if (performance.now() < pauseAt) continue;
    await new Promise((resume) => setImmediate(resume));
    pauseAt = performance.now() + SLICE_MS;
  }
}
