import { describe, expect, it } from 'vitest';
import { skillText } from '../support/memory';
import { sandbox } from '../support/sandbox';

/** More findings than any pipe holds. */
const MANY = Object.fromEntries(
  Array.from({ length: 100 }, (_, index) => [
    `project/.claude/skills/s${index}/SKILL.md`,
    skillText('effort: nine', Array.from({ length: 50 }, (_, line) => `See [it](gone-${line}.md).\n`).join('')),
  ]),
);

describe('output', () => {
  it('ends quietly, with the status of the check, when the reader has gone', async () => {
    const { start, finish } = sandbox(MANY);
    const child = start('check');
    child.stdout.once('data', () => child.stdout.destroy());
    expect(await finish(child)).toMatchObject({ stderr: '', status: 1 });
  });

  // Windows has no such pipes.
  it.skipIf(process.platform === 'win32')('waits for a slow reader on a pipe that does not block', async () => {
    const { start, finish, env, write, place } = sandbox(MANY);
    // Setting up Node's stream makes the pipe non-blocking, as another process that shares it might.
    write('preload.cjs', 'process.stdout._handle.setBlocking(false);');
    env.NODE_OPTIONS = `--require ${JSON.stringify(place('preload.cjs'))}`;
    const child = start('check', '--format', 'json');
    await new Promise((resolve) => child.stdout.once('readable', () => setTimeout(resolve, 300)));
    const { diagnostics } = JSON.parse((await finish(child)).stdout);
    expect(diagnostics.filter(({ rule }) => rule === 'broken-link')).toHaveLength(5000);
  });
});
