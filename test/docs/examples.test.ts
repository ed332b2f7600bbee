// Runs the marked `console` blocks of the manual, and compares each page with what the commands print today.
// `npm run docs` rewrites the blocks. docs/development.md explains the marks.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { isWindows } from '../support/machine';
import { CLI, sandbox } from '../support/sandbox';

const MARKED_BLOCK =
  /^<!-- (?<action>run|write): (?<name>\S+)(?: (?<file>\S+))? -->\n\n(?<fence>`{3,})\w*\n(?<body>.*?)^\k<fence>$/gms;
const MARK = /^<!-- (?:run|write):/gm;
const COULD_NOT_RUN = 2;

const script = (line: string) => `#!/bin/sh\n${line}\n`;

/** A temporary copy of a scenario, with a shell in its project folder. */
function openScenario(name: string) {
  // examples/ names its own home and managed folder.
  const folders = name === 'examples' ? '' : '--home "$HOME" --managed-dir "$HOME/../managed"';
  const programs = {
    'bin/skillwright': script(`exec "${process.execPath}" "${CLI}" "$@" ${folders}`),
    // This hides any real agent on the PATH. A scenario can replace it with a stand-in.
    'bin/claude': script('echo "This scenario has no stand-in for claude." >&2; exit 1'),
  };
  const box = sandbox(programs, { executable: Object.keys(programs) });
  if (name === 'examples') fs.cpSync('examples', box.place('project'), { recursive: true });
  else fs.cpSync(`test/docs/scenarios/${name}`, box.root, { recursive: true });

  const env = { ...box.env, PATH: `${box.place('bin')}:${box.env.PATH}`, TZ: 'UTC' };
  function run(command: string) {
    const options = { cwd: box.place('project'), env, encoding: 'utf8' } as const;
    const { status, stdout } = spawnSync('bash', ['-o', 'pipefail', '-c', `exec 2>&1; ${command}`], options);
    expect(status, `${command}\n${stdout}`).toBeLessThan(COULD_NOT_RUN);
    return stdout
      .replaceAll(box.place('home'), '/home/ada')
      .replaceAll(box.root, '/home/ada')
      .replace(/[ \t]+$/gm, '')
      .replace(/\n*$/, stdout ? '\n' : '');
  }
  if (box.has('setup.sh')) run(`bash -e ../setup.sh || exit ${COULD_NOT_RUN}`);
  return { run, write: (file: string, text: string) => box.write(path.join('project', file), text) };
}

/** The page with today's output in its blocks. Blocks that name the same scenario share its files, in page order. */
function withCurrentOutput(page: string) {
  const scenarios = new Map<string, ReturnType<typeof openScenario>>();
  return page.replace(MARKED_BLOCK, (block, ...match) => {
    const { action, name, file, fence, body } = match.at(-1);
    if (!scenarios.has(name)) scenarios.set(name, openScenario(name));
    const scenario = scenarios.get(name);
    if (action === 'write') {
      scenario.write(file, body);
      return block;
    }
    const commands = body.split('\n').filter((line) => line.startsWith('$ '));
    const output = commands.map((line) => `${line}\n${scenario.run(line.slice(2))}`).join('');
    return block.slice(0, -(body + fence).length) + output + fence;
  });
}

const pages = ['README.md', ...fs.readdirSync('docs').map((name) => `docs/${name}`)]
  .filter((file) => file.endsWith('.md'))
  .map((file) => ({ file, text: fs.readFileSync(file, 'utf8') }))
  .filter(({ text }) => text.match(MARK));

// The pages show a POSIX shell and its paths.
describe.skipIf(isWindows)('the manual', () => {
  it.for(pages)('shows current output in $file', { timeout: 180_000 }, async ({ file, text }) => {
    expect(text.match(MARKED_BLOCK)?.length, 'Each mark needs a blank line and a code block after it.').toBe(
      text.match(MARK).length,
    );
    await expect(withCurrentOutput(text)).toMatchFileSnapshot(path.resolve(file));
  });
});
