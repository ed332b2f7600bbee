// Shows what a change to the rules does on real repositories: the findings that appear and disappear, by rule.
// Usage: npm run ecosystem -- DIR [--base REVISION] [--rule RULE] [--infos]
// DIR holds one checkout per subfolder. Nothing in them is run.
import { execFile, execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { base: { type: 'string', default: 'HEAD' }, rule: { type: 'string' }, infos: { type: 'boolean' } },
});
if (positionals.length !== 1) {
  console.error('Usage: npm run ecosystem -- DIR [--base REVISION] [--rule RULE] [--infos]');
  process.exit(2);
}

const run = (program, args, cwd) => execFileSync(program, args, { cwd, encoding: 'utf8' }).trim();

/** Builds a revision with today's packages. The build is kept in the temporary folder for the next comparison. */
function buildRevision(revision) {
  const commit = run('git', ['rev-parse', '--verify', `${revision}^{commit}`]);
  const folder = path.join(tmpdir(), 'skillwright-ecosystem', commit);
  const cli = path.join(folder, 'dist', 'cli.js');
  if (fs.existsSync(cli)) return cli;
  fs.rmSync(folder, { recursive: true, force: true });
  fs.mkdirSync(folder, { recursive: true });
  run('git', ['archive', '--output', path.join(folder, 'source.tar'), commit]);
  run('tar', ['-xf', 'source.tar'], folder);
  fs.symlinkSync(fs.realpathSync('node_modules'), path.join(folder, 'node_modules'), 'junction');
  run(process.execPath, ['esbuild.mjs'], folder);
  return cli;
}

/** The findings of one build by their place. An empty home keeps this machine's own skills out of the result. */
function findingsOf(cli, repository, home) {
  const args = [cli, 'check', '--project', repository, '--home', home, '--managed-dir', home, '--format', 'json'];
  return new Promise((resolve, reject) => {
    execFile(process.execPath, args, { maxBuffer: 2 ** 30 }, (_, stdout, stderr) => {
      if (!stdout) return reject(new Error(stderr.trim()));
      const findings = JSON.parse(stdout)
        .diagnostics.filter(({ severity }) => options.infos || severity !== 'info')
        .filter(({ rule }) => !options.rule || rule === options.rule);
      resolve(new Map(findings.map((each) => [`${each.file}:${each.line} ${each.rule} ${each.severity}`, each])));
    });
  });
}

const sourceLineOf = ({ file, line, column }) => {
  const text = fs.statSync(file).isFile() ? (fs.readFileSync(file, 'utf8').split('\n')[line - 1] ?? '') : '';
  return text
    .slice(Math.max(0, column - 100), column + 140)
    .replace(/\p{Cc}/gu, ' ')
    .trim();
};

const top = path.resolve(positionals[0]);
const before = buildRevision(options.base);
run(process.execPath, ['esbuild.mjs']);
const home = fs.mkdtempSync(path.join(tmpdir(), 'skillwright-home-'));
const changes = [];
for (const entry of fs.readdirSync(top, { withFileTypes: true }).filter((each) => each.isDirectory())) {
  const repository = path.join(top, entry.name);
  try {
    const [old, now] = await Promise.all([before, 'dist/cli.js'].map((cli) => findingsOf(cli, repository, home)));
    for (const [key, finding] of old) if (!now.has(key)) changes.push({ ...finding, sign: '-' });
    for (const [key, finding] of now) if (!old.has(key)) changes.push({ ...finding, sign: '+' });
  } catch (error) {
    console.error(`${entry.name} could not be checked: ${error.message}`);
    process.exitCode = 1;
  }
}
fs.rmSync(home, { recursive: true });

const totals = [];
for (const rule of [...new Set(changes.map((each) => each.rule))].sort()) {
  const own = changes.filter((each) => each.rule === rule);
  const added = own.filter(({ sign }) => sign === '+').length;
  totals.push(`${rule}: ${added} new, ${own.length - added} gone`);
  console.log(`\n## ${totals.at(-1)}`);
  for (const each of own) {
    console.log(`${each.sign} ${path.relative(top, each.file)}:${each.line} ${each.severity}: ${each.message}`);
    console.log(`    ${sourceLineOf(each)}`);
  }
}
console.log(`\n${totals.join('\n') || `No finding differs from ${options.base}.`}`);
