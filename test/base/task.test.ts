import { expect, test } from 'vitest';
import { pause, runInSlices } from '../../server/src/base/task';

test('several turns of the event loop pass between two slices, however many tasks run', async () => {
  let turns = 0;
  let timer = setImmediate(function count() {
    turns++;
    timer = setImmediate(count);
  });
  const turnsAtSlices: number[] = [];
  function* slow() {
    for (let step = 0; step < 4; step++) {
      // The first slice of a task runs at once.
      if (step > 0) turnsAtSlices.push(turns);
      pause(5);
      yield;
    }
  }
  await Promise.all([runInSlices(slow()), runInSlices(slow())]);
  clearImmediate(timer);
  const gaps = turnsAtSlices.slice(1).map((each, index) => each - turnsAtSlices[index]);
  expect(gaps).toHaveLength(5);
  expect(Math.min(...gaps)).toBeGreaterThan(3);
});
