import { expect, it } from 'vitest';
import { sandbox } from '../support/sandbox';

it('lists every command under a task, and gives each an example', async () => {
  const { run } = sandbox({});
  const { stdout } = await run('--help');
  expect(stdout).not.toMatch(/^Commands:/m);
  const names = [...stdout.matchAll(/^ {2}([a-z]+) /gm)].map(([, name]) => name).filter((name) => name !== 'help');
  expect(names.slice(0, 3)).toEqual(['check', 'rules', 'diff']);
  for (const name of names) expect((await run(name, '--help')).stdout).toContain(`Examples:\n  skillwright ${name}`);
}, 60_000);

it("lists a command's own options before the common ones", async () => {
  const { stdout } = await sandbox({}).run('diff', '--help');
  expect(stdout).toMatch(/--base <revision>[^]*"HEAD"[^]*Common options:[^]*--project/);
});
