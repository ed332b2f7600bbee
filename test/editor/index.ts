import Mocha from 'mocha';
import { activate } from './support/editor';
import { resetEditor } from './support/reset';
import { rememberFiles } from './support/workspace';

async function loadSuites() {
  await import('./check.suite');
  await import('./tree.suite');
  await import('./preview.suite');
  await import('./editing.suite');
  await import('./navigation.suite');
  await import('./split.suite');
  await import('./changes.suite');
  await import('./sharing.suite');
  await import('./evals.suite');
  await import('./distill.suite');
}

export async function run() {
  const pattern = process.env.EDITOR_TEST_PATTERN;
  const mocha = new Mocha({ ui: 'bdd', timeout: 90_000, retries: 1, color: false, grep: pattern || undefined });
  mocha.suite.emit('pre-require', globalThis, '', mocha); // defines describe and it for the bundled suites
  before(rememberFiles);
  before(activate);
  afterEach(resetEditor);
  await loadSuites();
  // It judges the whole run, so it comes last, and only when nothing is left out.
  if (!pattern) await import('./all-commands.suite');

  const { passes, failures } = await new Promise<Mocha.Stats>((done) => {
    const runner = mocha.run(() => done(runner.stats!));
    runner.on('retry', (test, error) => console.warn(`Trying again: ${test.fullTitle()}\n${error.stack}`));
  });
  console.log(`editor: ${passes} passed, ${failures} failed`);
  if (failures || !passes) throw new Error('The editor suite failed.');
}
