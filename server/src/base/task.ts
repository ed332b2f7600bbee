/** Long work that can be paused at each `yield`, so that the server stays responsive while it runs. */
export type Task<T> = Generator<undefined, T, undefined>;

export function runNow<T>(task: Task<T>): T {
  for (;;) {
    const step = task.next();
    if (step.done) return step.value;
  }
}

const SLICE_MS = 3;

/** Reading a request, handling it and writing the answer each take a turn of the event loop or two. */
const TURNS_PER_ANSWER = 6;

let lastPause = Promise.resolve();

/** All running tasks queue here, so that a request waits for one slice, and not for several slices of each task. */
function pauseForRequests(): Promise<void> {
  lastPause = lastPause.then(async () => {
    for (let turn = 0; turn < TURNS_PER_ANSWER; turn++) await new Promise((resume) => setImmediate(resume));
  });
  return lastPause;
}

/** Between the slices it waits for `giveWay`, which lets more urgent things happen. */
export async function runInSlices<T>(task: Task<T>, giveWay?: () => Promise<void>): Promise<T> {
  let pauseAt = performance.now() + SLICE_MS;
  for (;;) {
    const step = task.next();
    if (step.done) return step.value;
    if (performance.now() < pauseAt) continue;
    await giveWay?.();
    await pauseForRequests();
    pauseAt = performance.now() + SLICE_MS;
  }
}

export const sleep = (milliseconds: number): Promise<void> => new Promise((resume) => setTimeout(resume, milliseconds));

/** As `sleep`, for code that must not let anything else happen meanwhile. */
export const pause = (milliseconds: number): void =>
  void Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);

/**
 * A task that runs only once, however many callers wait for it. Whoever runs it next continues where the last one
 * paused.
 */
export function sharedTask<T>(start: () => Task<T>): () => Task<T> {
  let running: Task<T> | undefined;
  let result: { value: T } | undefined;
  return function* () {
    running ??= start();
    while (!result) {
      const step = running.next();
      if (step.done) result = { value: step.value };
      else yield;
    }
    return result.value;
  };
}
