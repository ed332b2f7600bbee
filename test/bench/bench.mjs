// Measures the figures of docs/figures.md. Usage: bench.mjs [PART...] [--on FOLDER]... [--peer FILE]; see PARTS.
// Without --on, the skills are generated. --peer names the program of skill-check, which `peer` compares with.
import { spawn, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { SymbolKind } from 'vscode-languageserver/node';
import { connect, uriOf } from '../support/lsp-client.mjs';

const { values: flags, positionals } = parseArgs({
  options: { on: { type: 'string', multiple: true }, peer: { type: 'string' } },
  allowPositionals: true,
});
const CLI = path.resolve('dist/cli.js');
const root = fs.mkdtempSync(path.join(tmpdir(), 'skillwright-bench-'));
const PLACES = ['--home', path.join(root, 'home'), '--managed-dir', path.join(root, 'managed')];
const env = { PATH: process.env.PATH, HOME: path.join(root, 'home') };

let seed = 1;
const random = (below) => (seed = (seed * 48271) % 2147483647) % below;
const word = () => Array.from({ length: 2 + random(2) }, () => 'bdfglmprst'[random(10)] + 'aeiou'[random(5)]).join('');
const words = (count) => Array.from({ length: count }, word).join(' ');

function skillText(lines) {
  const body = Array.from({ length: lines }, (_, index) =>
    index % 25 === 0
      ? `## ${words(2)}`
      : index % 25 === 20
        ? '```sh\nls -l\n```'
        : `- Check the \`${word()}\` and ${words(6)}.`,
  );
  return `---\ndescription: Converts ${words(8)} to ${words(3)}. Use when the user asks for ${words(6)}.\n---\n${body.join('\n')}\n`;
}

/** So that every skill stands in the Problems panel. */
const A_WARNING = 'See [the table](references/missing.md).\n';

/** With `hasCalls`, each skill calls the next one. */
function project(count, hasCalls = false) {
  const folder = path.join(root, `${count}${hasCalls ? '-calls' : ''}`);
  for (let index = fs.existsSync(folder) ? count : 0; index < count; index++) {
    const call = hasCalls ? `Then run /s${(index + 1) % count}.\n` : '';
    fs.mkdirSync(path.join(folder, `.claude/skills/s${index}`), { recursive: true });
    fs.writeFileSync(path.join(folder, `.claude/skills/s${index}/SKILL.md`), skillText(150) + A_WARNING + call);
  }
  return folder;
}

/** The folders that were given, or else a generated project of each size. */
const foldersOr = (...counts) => flags.on?.map((each) => path.resolve(each)) ?? counts.map((count) => project(count));

const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)];
const ms = (value) => `${value.toFixed(value < 100 ? 1 : 0)} ms`;
const pause = (time) => new Promise((resolve) => setTimeout(resolve, time));

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Runs Node. The status 1 only says that there are findings. */
function run(args, cwd) {
  const result = spawnSync(process.execPath, args, { env, cwd, encoding: 'utf8', maxBuffer: Infinity });
  if (result.status !== 0 && result.status !== 1) throw new Error(`${args.join(' ')} failed: ${result.stderr}`);
  return result;
}

/** The median times of several commands, which are run in turn in a folder. */
async function medians(rounds, folder, ...commands) {
  const times = commands.map(() => []);
  for (let round = 0; round < rounds; round++)
    for (const [index, args] of commands.entries()) times[index].push(await timed(() => run(args, folder)));
  return times.map((each) => percentile(each, 0.5));
}

function peakMemory(args, folder) {
  const probe = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';
  const kilobytes = run(['--import', probe, ...args], folder)
    .stderr.trimEnd()
    .split('\n')
    .at(-1);
  return `${Math.round(kilobytes / 1024)} MB`;
}

const command = (...args) => [CLI, ...args, '--format', 'json', ...PLACES];
const resultOf = (args, folder) => JSON.parse(run(args, folder).stdout);

/** The files of a folder's skills, from the smallest to the largest. */
const skillFilesIn = (folder) =>
  resultOf(command('tree'), folder)
    .skills.filter(({ kind }) => kind === 'skill')
    .map(({ file }) => file)
    .sort((a, b) => fs.statSync(a).size - fs.statSync(b).size);

async function withServer(folder, use, nodeFlags = []) {
  const child = spawn(process.execPath, [...nodeFlags, CLI, 'lsp', '--stdio', ...PLACES], { env });
  const client = await connect(child, [folder]);
  try {
    return await use(client, path.join(folder, '.claude/skills/s0/SKILL.md'), child);
  } finally {
    client.close();
  }
}

/** Asks again and again while `work` goes on. */
async function longestWait(request, work) {
  let isDone = false;
  const waits = [];
  const whole = timed(work).finally(() => (isDone = true));
  while (!isDone) waits.push(await timed(() => request('ping').catch(() => undefined)));
  return { whole: await whole, wait: Math.max(...waits) };
}

/** Waits for the tree, and for the findings of each file in which `check` has any. */
const openingOf = (folder) => {
  const { diagnostics: findings, summary } = resultOf(command('check'), folder);
  const files = [...new Set(findings.map(({ file }) => file))];
  const opening = ({ request, diagnostics }) =>
    Promise.all([request('skillwright/trees'), ...files.map((file) => diagnostics(file))]);
  return { opening, skills: summary.skills };
};

const PARTS = {
  async open() {
    for (const folder of foldersOr(100, 5000)) {
      const { opening, skills } = openingOf(folder);
      const [times, waits] = [[], []];
      for (let round = 0; round < 5; round++) {
        times.push(await timed(() => withServer(folder, opening)));
        const asking = (client) => longestWait(client.request, () => opening(client));
        waits.push((await withServer(folder, asking)).wait);
      }
      console.log(
        `${skills} skills: ${ms(percentile(times, 0.5))} from the server's start to the tree and all problems, longest wait for an answer ${ms(percentile(waits, 0.5))}`,
      );
    }
  },
  async navigate() {
    const folder = flags.on ? path.resolve(flags.on[0]) : project(80, true);
    await withServer(folder, async ({ request }) => {
      await request('skillwright/trees');
      const symbols = await request('workspace/symbol', { query: '' });
      const skills = symbols.filter(({ kind }) => kind === SymbolKind.Function).map(({ location }) => location);
      const at = ({ uri, range }) => ({
        textDocument: { uri },
        position: range.start,
        context: { includeDeclaration: false },
      });
      const [references, definitions] = [[], []];
      // As in the editor, where the lens of the first skill that is opened reads the files in the background.
      await request('codeLens/resolve', (await request('textDocument/codeLens', at(skills[0])))[0]);
      for (const skill of skills) {
        let uses;
        references.push(await timed(async () => (uses = await request('textDocument/references', at(skill)))));
        for (const use of uses ?? []) definitions.push(await timed(() => request('textDocument/definition', at(use))));
      }
      const summary = (times) => [0.5, 0.95, 1].map((share) => ms(percentile(times, share))).join(', ');
      console.log(
        `${skills.length} skills and commands with ${definitions.length} uses (median, p95, slowest): references ${summary(references)}; definition ${summary(definitions)}`,
      );
    });
  },
  async one() {
    for (const folder of foldersOr(1)) {
      const [bare, own] = await medians(21, folder, ['-e', '0'], command('check'));
      console.log(
        `check on one skill, Node ${process.versions.node}: ${ms(own)}, ${(own / bare).toFixed(2)} times a bare node (${ms(bare)})`,
      );
    }
  },
  async changed() {
    for (const folder of foldersOr(1000)) {
      const files = skillFilesIn(folder);
      const [one, all] = await medians(7, folder, command('check', files[files.length >> 1]), command('check'));
      console.log(`check on one of ${files.length} skills: ${ms(one)}, ${(one / all).toFixed(2)} of all (${ms(all)})`);
    }
  },
  async peer() {
    if (!flags.peer) return console.log('To compare with skill-check, install it and name its program with --peer.');
    const peer = [path.resolve(flags.peer), 'check', '.', '--no-security-scan', '--format', 'json'];
    for (const folder of foldersOr(1000)) {
      const [own, other] = await medians(7, folder, command('check'), peer);
      console.log(`check: ${ms(own)}, ${(own / other).toFixed(2)} times skill-check (${ms(other)})`);
    }
  },
  async many() {
    for (const folder of foldersOr(1000, 16_000)) {
      const { skills } = resultOf(command('check'), folder).summary;
      const [check, tree] = await medians(3, folder, command('check'), command('tree'));
      console.log(
        `${skills} skills: check ${ms(check)}; tree ${ms(tree)}, ${(tree / check).toFixed(2)} times check, ${ms(tree / skills)} for each skill, ${peakMemory(command('tree'), folder)}`,
      );
    }
  },
  async edits() {
    for (const folder of foldersOr(10, 5000)) {
      const files = skillFilesIn(folder);
      // Of real skills, it takes one that is larger than nine in ten.
      const file = files[Math.floor(files.length * 0.9)];
      const text = flags.on ? fs.readFileSync(file, 'utf8') : skillText(500);
      const { opening } = openingOf(folder);
      await withServer(folder, async (client) => {
        const { open, change, request } = client;
        const first = await timed(() => open(file, text));
        const scan = await timed(() => request('skillwright/cost', { file }));
        await opening(client);
        const ask = (method, line, character) =>
          timed(() => request(method, { textDocument: { uri: uriOf(file) }, position: { line, character } }));
        const lines = text.split('\n');
        const description = lines.findIndex((line) => line.startsWith('description:'));
        const times = { 'edit to diagnostics': [], completion: [], hover: [] };
        for (let index = 0; index < 300; index++) {
          // The first half of the edits type a call at the end of the body, and the others change the description.
          const isInBody = index < 150;
          const edited = isInBody
            ? `${text}\nRun /s${index}`
            : text.replace(/^description:[ >|"'-]*\s*\w+/m, `$& ${index}`);
          times['edit to diagnostics'].push(await timed(() => change(file, edited)));
          const position = isInBody ? [lines.length, 'Run /s'.length] : [description, 1];
          times.completion.push(await ask('textDocument/completion', ...position));
          times.hover.push(await ask('textDocument/hover', ...position));
          await pause(index % 30 === 0 ? 200 : 10);
        }
        const slow = Object.entries(times).map(([name, each]) => `${name} ${ms(percentile(each, 0.95))}`);
        console.log(
          `${files.length} skills around: first diagnostics ${ms(first)} (the scan ends ${ms(scan)} later); p95: ${slow.join(', ')}`,
        );
      });
    }
  },
  async scan() {
    const folder = project(2);
    for (let index = 0; index < 200_000; index++) {
      const below = path.join(folder, index % 2 ? 'node_modules' : 'src', String(index % 4000));
      if (index < 4000) fs.mkdirSync(below, { recursive: true });
      fs.writeFileSync(path.join(below, `${index}.js`), '');
    }
    const scan = ({ request }, file) => longestWait(request, () => request('skillwright/cost', { file }));
    const rounds = [];
    for (let round = 0; round < 5; round++) rounds.push(await withServer(folder, scan));
    const median = (key) =>
      ms(
        percentile(
          rounds.map((each) => each[key]),
          0.5,
        ),
      );
    console.log(`200,000 other files: scan ${median('whole')}, longest wait for an answer ${median('wait')}`);
  },
  async memory() {
    const probe = 'data:text/javascript,process.on("SIGUSR2",()=>{gc();console.error(process.memoryUsage().heapUsed)})';
    const text = skillText(500);
    const edit = async ({ open, change }, file, child) => {
      const heap = () =>
        new Promise(
          (resolve) =>
            child.stderr.once('data', (data) => resolve((Number(data) / 2 ** 20).toFixed(1))) && child.kill('SIGUSR2'),
        );
      await open(file, text);
      const sizes = [];
      for (let index = 1; index <= 10_000; index++) {
        await change(file, text.replace('Converts', `Converts ${index}`));
        if (index === 1000 || index === 10_000) sizes.push(await heap());
      }
      console.log(`heap after 1,000 edits: ${sizes[0]} MB; after 10,000: ${sizes[1]} MB`);
    };
    await withServer(project(10), edit, ['--expose-gc', '--import', probe]);
  },
};

try {
  for (const part of positionals.length > 0 ? positionals : Object.keys(PARTS)) await PARTS[part]();
} finally {
  fs.rmSync(root, { recursive: true, force: true });
}
