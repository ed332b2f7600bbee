import Mocha from 'mocha';

export async function run() {
  const mocha = new Mocha({ ui: 'bdd', timeout: 90_000, color: false });
  mocha.suite.emit('pre-require', globalThis, '', mocha); // defines describe and it for the bundled suite
  await import('./suite');
  const { passes, failures } = await new Promise<Mocha.Stats>((done) => {
    const runner = mocha.run(() => done(runner.stats!));
  });
  console.log(`editor: ${passes} passed, ${failures} failed`);
  if (failures || !passes) throw new Error('The editor suite failed.');
}
