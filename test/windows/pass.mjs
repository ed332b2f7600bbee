// What only Windows can show of the command line. It needs no native module, so that it also runs under Wine.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { after, test } from 'node:test';
import writeShim from 'cmd-shim';

const CLI = path.resolve('dist/cli.js');
const OWN = 'project/.claude/skills/tides';
/** libuv's flag to share an open file with nobody. */
const EXCLUSIVE = 0x10000000;
const base = fs.realpathSync.native(fs.mkdtempSync(path.join(tmpdir(), 'skillwright & co ')));
after(() => fs.rmSync(base, { recursive: true, force: true, maxRetries: 10 }));

const skill = (body = 'Read the table.', fields = '') =>
  `---\r\ndescription: Lists tide tables for a harbour. Use when asked about high or low water.\r\n${fields}---\r\n${body}\r\n`;

function sandbox(files) {
  const root = fs.mkdtempSync(path.join(base, 'case'));
  const place = (name) => path.join(root, name);
  for (const [name, content] of Object.entries({ [`${OWN}/SKILL.md`]: skill(), 'home/.keep': '', ...files })) {
    fs.mkdirSync(path.dirname(place(name)), { recursive: true });
    fs.writeFileSync(place(name), content);
  }
  // Only the stand-ins and Node are on the PATH.
  const env = {
    PATH: [place('bin'), path.dirname(process.execPath)].join(';'),
    USERPROFILE: place('home'),
    ComSpec: process.env.ComSpec,
    CLAUDE_CODE_GIT_BASH_PATH: process.env.CLAUDE_CODE_GIT_BASH_PATH,
  };
  async function run(...args) {
    const places = ['--home', place('home'), '--managed-dir', place('managed')];
    const child = spawn(process.execPath, [CLI, ...args, ...places], { cwd: place('project'), env });
    child.stdin.end();
    const ended = new Promise((resolve) => child.on('close', resolve));
    const [stdout, stderr, status] = await Promise.all([text(child.stdout), text(child.stderr), ended]);
    return { stdout, stderr, status };
  }
  async function json(...args) {
    const { stdout, stderr } = await run(...args, '--format', 'json');
    assert.ok(stdout, stderr);
    return JSON.parse(stdout);
  }
  return { place, env, run, json };
}

/** A `claude` as npm installs it, which notes how it was called. */
async function withAgent(files, script = '') {
  const events = [
    { type: 'assistant', message: { role: 'assistant', content: [{ type: 'text', text: 'At noon.' }] } },
    { type: 'result', subtype: 'success', total_cost_usd: 0 },
  ];
  const box = sandbox({
    'bin/agent/cli.js': `#!/usr/bin/env node
      require('fs').writeFileSync(__dirname + '/call.json', JSON.stringify({ pid: process.pid, args: process.argv }));
      console.log(${JSON.stringify(events.map((event) => JSON.stringify(event)).join('\n'))}); ${script}`,
    ...files,
  });
  await writeShim(box.place('bin/agent/cli.js'), box.place('bin/claude'));
  return { ...box, call: () => JSON.parse(fs.readFileSync(box.place('bin/agent/call.json'), 'utf8')) };
}

test('finds a skill once, however its drive is spelt, and shows paths as Windows does', async () => {
  const { json, run, place } = sandbox({ 'home/.claude/skills/tides/SKILL.md': skill() });
  const lowerCase = place('project').replace(/^./, (drive) => drive.toLowerCase());
  const { skills } = await json('tree', '--project', lowerCase);
  assert.deepEqual(
    skills.map(({ file, shadowedBy }) => [file, shadowedBy ?? null]),
    [
      [place('home/.claude/skills/tides/SKILL.md'), null],
      [place(`${OWN}/SKILL.md`), place('home/.claude/skills/tides/SKILL.md')],
    ],
  );
  assert.match((await run('check', lowerCase)).stdout, /^\.claude\\skills\\tides\\SKILL\.md[^]*shadowed-skill/m);
});

test('passes many plugins, line breaks and shell signs to the claude.cmd of npm', async () => {
  const names = Array.from({ length: 100 }, (_, index) => `plugin-number-${index}`);
  const plugins = names.flatMap((name) => [
    [`project/${name}/.claude-plugin/plugin.json`, JSON.stringify({ name })],
    [`project/${name}/skills/a/SKILL.md`, skill()],
  ]);
  const rule = 'Bash(echo "a & b"\n%PATH%)';
  const { json, call } = await withAgent({
    ...Object.fromEntries(plugins),
    [`${OWN}/evals/cases.yaml`]: 'version: 1\ncases:\n  - { id: a, prompt: When, expect: not-loaded }\n',
  });
  const { runs } = await json('eval', 'run', '--skill', 'tides', '--runs', '1', '--model', rule);
  assert.equal(runs[0].outcome, 'pass', runs[0].error);
  assert.equal(call().args.filter((arg) => arg === '--plugin-dir').length, names.length);
  assert.ok(call().args.includes(rule));
});

test('starts any other batch file, but not with an argument that it would cut', async () => {
  const { json, place } = await withAgent({
    'bin/own.cmd': '@node "%~dp0agent\\cli.js"\r\n',
    [`${OWN}/evals/cases.yaml`]: 'version: 1\ncases:\n  - { id: a, prompt: When, expect: not-loaded }\n',
  });
  const runWith = async (model) =>
    (await json('eval', 'run', '--runs', '1', '--claude', place('bin/own.cmd'), '--model', model)).runs[0];
  const { outcome, error } = await runWith('plain');
  assert.equal(outcome, 'pass', error);
  assert.match((await runWith('two\nlines')).error, /is a batch file/);
});

test('writes a baseline that holds on every system', async () => {
  const { run, place } = sandbox({ [`${OWN}/SKILL.md`]: skill('See [it](references/gone.md).') });
  await run('check', '--write-baseline');
  const { files } = JSON.parse(fs.readFileSync(place('project/.skillwright-baseline.json'), 'utf8'));
  assert.deepEqual(Object.keys(files), ['.claude/skills/tides/SKILL.md']);
});

test('ends an agent that takes too long', async () => {
  const cases = { [`${OWN}/evals/cases.yaml`]: 'version: 1\ncases:\n  - { id: a, prompt: When }\n' };
  const { json, call } = await withAgent(cases, 'setTimeout(() => {}, 60_000)');
  const { runs } = await json('eval', 'run', '--runs', '1', '--timeout', '5');
  assert.match(runs[0].error, /stopped after 5 seconds/);
  assert.throws(() => process.kill(call().pid, 0), { code: 'ESRCH' });
});

test('runs commands in Git Bash, and says so where there is none', async () => {
  const { json, run, env, place } = sandbox({ [`${OWN}/SKILL.md`]: skill('!`echo "Flut über Föhr"`') });
  assert.match((await json('preview', '/tides', '--run-commands')).prompt, /Flut über Föhr/);
  Object.assign(env, { CLAUDE_CODE_GIT_BASH_PATH: '', ProgramFiles: place('nowhere') });
  const { stdout, stderr } = await run('preview', '/tides', '--run-commands');
  assert.match(stdout + stderr, /Git Bash was not found/);
});

test("takes run bits from the git on the PATH, never from the repository's own", async () => {
  const index = ['100644 0 0\t.claude/skills/tides/locked.sh', '100755 0 0\t.claude/skills/tides/free.sh'];
  const { json, run, place } = sandbox({
    [`${OWN}/SKILL.md`]: skill('Run `./locked.sh` and `./free.sh`.', 'name: tides\r\n'),
    ...Object.fromEntries(['locked', 'free', 'new'].map((name) => [`${OWN}/${name}.sh`, '#!/bin/sh\n'])),
    'project/.git/HEAD': '',
    'project/git.cmd': '@echo ran > ran',
    'bin/git.js': `#!/usr/bin/env node\nprocess.stdout.write(${JSON.stringify(`${index.join('\0')}\0`)});`,
  });
  await writeShim(place('bin/git.js'), place('bin/git'));
  const { diagnostics } = await json('check');
  assert.equal(diagnostics.length, 1);
  assert.match(diagnostics[0].message, /git update-index --chmod=\+x \S+locked\.sh, or put its interpreter /);
  assert.equal(fs.existsSync(place('project/ran')), false);

  const { stdout } = await run('bundle', place(OWN), '--name', 'kit', '--out', 'kit', '--yes');
  assert.match(stdout, /git add --chmod=\+x" for tides\/free\.sh and tides\/new\.sh/);
  await run('bundle', place(OWN), '--zip', '--out', 'zips', '--yes');
  const zip = fs.readFileSync(place('project/zips/tides.zip'));
  // In the directory at the end of a zip, a file's mode stands six bytes before its name.
  const modeOf = (name) => zip.readUInt16LE(zip.lastIndexOf(`tides/${name}.sh`) - 6) & 0o777;
  assert.deepEqual(['locked', 'free', 'new'].map(modeOf), [0o644, 0o755, 0o755]);
});

test('waits for a file that is held open, and changes nothing if it stays so', async () => {
  const fixable = skill().replace('harbour.', 'harbour #1.');
  const { run, place } = sandbox({ [`${OWN}/SKILL.md`]: fixable });
  // Others may read it, as with a virus scanner, until the rename is tried.
  const holder = `const fs = require('fs'); const { renameSync } = fs; let held;
    fs.renameSync = (from, to) => {
      if (from.endsWith('SKILL.md')) held ??= { descriptor: fs.openSync(from, ${EXCLUSIVE}), since: Date.now() };
      if (held?.descriptor && Date.now() - held.since > process.env.HOLD) held.descriptor = fs.closeSync(held.descriptor);
      renameSync(from, to);
    };`;
  const holding = async (ms) => {
    const box = sandbox({ [`${OWN}/SKILL.md`]: fixable, 'holder.cjs': holder });
    Object.assign(box.env, { HOLD: ms, NODE_OPTIONS: `--require ${JSON.stringify(box.place('holder.cjs'))}` });
    return { ...(await box.run('check', '--fix')), text: fs.readFileSync(box.place(`${OWN}/SKILL.md`), 'utf8') };
  };
  await run('check', '--fix');
  const fixed = fs.readFileSync(place(`${OWN}/SKILL.md`), 'utf8');
  assert.notEqual(fixed, fixable);
  assert.equal((await holding(500)).text, fixed);
  const refused = await holding(60_000);
  assert.match(refused.stderr, /Nothing was changed.*SKILL\.md is read-only or in use/);
  assert.equal(refused.text, fixable);
});

test('moves a skill and restores it', async () => {
  const { run, place } = sandbox({});
  const where = () => [OWN, 'home/.claude/skills/tides'].map((name) => fs.existsSync(place(name)));
  await run('move', '.claude\\skills\\tides', '--to', 'personal', '--yes');
  assert.deepEqual(where(), [false, true]);
  await run('restore', '--yes');
  assert.deepEqual(where(), [true, false]);
});
