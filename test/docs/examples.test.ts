// Runs the marked `console` blocks of the manual, and compares each page with what the commands print today.
// `npm run docs` rewrites the blocks. docs/development.md explains the marks.
import { spawnSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { CLI } from '../support/sandbox';

const MARKED_BLOCK =
  /^<!-- (?<action>run|write): (?<name>\S+)(?: (?<file>\S+))? -->\n\n(?<fence>`{3,})\w*\n(?<body>.*?)^\k<fence>$/gms;
const MARK = /^<!-- (?:run|write):/gm;
const TIME_IN_FILE_NAME = /\d{4}-\d\d-\d\dT[\d-]{12}Z/g;
const COULD_NOT_RUN = 2;

/**
 * Token estimates and line breaks depend on the paths in a prompt or message. So unlike `mkdtemp` in the system's
 * temporary folder, this gives a path of the same length and the same kinds of characters each time.
 */
function temporaryRoot() {
  const root = `/tmp/${randomInt(1e8, 1e9)}`;
  fs.mkdirSync(root, { mode: 0o700 });
  onTestFinished(() => fs.rmSync(root, { recursive: true, force: true }));
  return root;
}

/** A temporary copy of a scenario, with a shell in its project folder. */
function openScenario(name: string) {
  const root = temporaryRoot();
  const [bin, home, managed, project] = ['bin', 'home', 'managed', 'project'].map((folder) => `${root}/${folder}`);
  for (const folder of [bin, home, managed, project]) fs.mkdirSync(folder);
  const addProgram = (program: string, line: string) =>
    fs.writeFileSync(`${bin}/${program}`, `#!/bin/sh\n${line}\n`, { mode: 0o755 });
  // examples/ names its own home and managed folder.
  const folders = name === 'examples' ? '' : `--home ${home} --managed-dir ${managed}`;
  addProgram('skillwright', `exec "${process.execPath}" "${CLI}" "$@" ${folders}`);
  // This hides any real agent on the PATH. A scenario can replace it with a stand-in.
  addProgram('claude', 'echo "This scenario has no stand-in for claude." >&2; exit 1');
  if (name === 'examples') fs.cpSync('examples', project, { recursive: true });
  else fs.cpSync(`test/docs/scenarios/${name}`, root, { recursive: true });

  const times = new Map<string, string>();
  function fixedTime(time: string) {
    if (!times.has(time)) times.set(time, `2026-03-12T09-${10 + times.size}-00-000Z`);
    return times.get(time);
  }

  const env = { PATH: `${bin}:${process.env.PATH}`, HOME: home, TZ: 'UTC', TEST_SUPPORT: path.resolve('test/support') };
  function run(command: string) {
    const options = { cwd: project, env, encoding: 'utf8' } as const;
    const { status, stdout } = spawnSync('bash', ['-o', 'pipefail', '-c', `exec 2>&1; ${command}`], options);
    expect(status, `${command}\n${stdout}`).toBeLessThan(COULD_NOT_RUN);
    return stdout
      .replaceAll(home, '/home/ada')
      .replaceAll(root, '/home/ada')
      .replace(TIME_IN_FILE_NAME, fixedTime)
      .replace(/[ \t]+$/gm, '')
      .replace(/\n*$/, stdout ? '\n' : '');
  }
  function write(file: string, text: string) {
    fs.mkdirSync(path.dirname(path.join(project, file)), { recursive: true });
    fs.writeFileSync(path.join(project, file), text);
  }
  if (fs.existsSync(`${root}/setup.sh`)) run(`bash -e ../setup.sh || exit ${COULD_NOT_RUN}`);
  return { run, write };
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

// The pages show the paths of Linux.
describe.runIf(process.platform === 'linux')('the manual', () => {
  it.for(pages)('shows current output in $file', { timeout: 180_000 }, async ({ file, text }) => {
    expect(text.match(MARKED_BLOCK)?.length, 'Each mark needs a blank line and a code block after it.').toBe(
      text.match(MARK).length,
    );
    await expect(withCurrentOutput(text)).toMatchFileSnapshot(path.resolve(file));
  });
});
