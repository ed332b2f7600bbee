// Disables each guard against false alarms in turn, and lists those that no fixture in test/fixtures holds.
// Usage: npm run mutate [-- PART_OF_A_PATH]
// "never applies" means that no fixture meets the condition. "changes nothing" means that the result is the same without it.
// All guards are instrumented in one bundle and switched at run time, so nothing is built twice.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { build } from 'esbuild';
import ts from 'typescript';
import { readFixtures } from '../test/support/fixture-format.mjs';

const RULE_CODE =
  /^server\/src\/(?:lint\/|references\/|hosts\/.*(?:\/rules[/.]|\/manifests\/|\/portability|\/dollar-meanings)|cases\/rules)/;
/** Quick fixes, navigation and the user's configuration have tests of their own, as no mark can show them. */
const OTHER_CODE = /(?:fixes|\/edits|\/reference-index|\/policy)\.ts$/;
const OTHER_RESULT = /^(?:Fix|Edit)(?:\[\])?$/;
const NOTHING = /^(?:continue|return(?: (?:undefined|false|\[\]|UNKNOWN))?);$/;
const EXEMPT_FILE = 'test/fixtures/exempt-guards.txt';
const CUES_FILE = 'server/src/references/cues.ts';
/** A disabled guard that is passed this often in one project has caused an endless loop. */
const MAX_PASSES = 100_000;

const { AmpersandAmpersandToken: AND, BarBarToken: OR } = ts.SyntaxKind;
const [pathFilter = ''] = process.argv.slice(2);

function operandsOf(node, operator) {
  if (ts.isParenthesizedExpression(node)) return operandsOf(node.expression, operator);
  const isJoined = ts.isBinaryExpression(node) && node.operatorToken.kind === operator;
  return isJoined ? [node.left, node.right].flatMap((each) => operandsOf(each, operator)) : [node];
}

/** The expression that a statement or an arrow function returns, if its function is declared to return a boolean. */
function predicateResultOf(node) {
  if (!ts.isReturnStatement(node) && !ts.isArrowFunction(node)) return undefined;
  if (ts.findAncestor(node, ts.isFunctionLike).type?.kind !== ts.SyntaxKind.BooleanKeyword) return undefined;
  return ts.isReturnStatement(node) ? node.expression : node.body;
}

/** The guards that a node makes. A condition is disabled by giving it its `neutral` value, and a filter by keeping all. */
function guardsAt(node) {
  const conditions = (nodes, neutral) => nodes.map((each) => ({ node: each, wrapper: 'guardCondition', neutral }));
  if (ts.isIfStatement(node)) {
    const action = node.thenStatement.getText();
    if (NOTHING.test(action)) return conditions(operandsOf(node.expression, OR), false);
    if (/^(?:\{\s*)?(?:return )?(?:context\.)?report\(/.test(action))
      return conditions(operandsOf(node.expression, AND), true);
  }
  if (ts.isCallExpression(node) && node.expression.name?.text === 'filter' && node.arguments[0].getText() !== 'Boolean')
    return [{ node: node.arguments[0], wrapper: 'guardFilter', neutral: true }];
  const result = predicateResultOf(node);
  const operands = result ? operandsOf(result, AND) : [];
  return operands.length > 1 ? conditions(operands, true) : [];
}

const guards = [];

/** Wraps each guard of a file in a call that can disable it, and adds it to `guards`. */
function instrument(file) {
  const source = ts.createSourceFile(file, fs.readFileSync(file, 'utf8'), ts.ScriptTarget.Latest, true);
  const insertions = [];
  (function visit(parent) {
    if (ts.isFunctionLike(parent) && OTHER_RESULT.test(parent.type?.getText() ?? '')) return;
    for (const { node, wrapper, neutral } of guardsAt(parent)) {
      const line = source.getLineAndCharacterOfPosition(node.getStart()).line + 1;
      insertions.push([node.getStart(), `${wrapper}(${guards.length}, ${neutral}, `], [node.end, ')']);
      guards.push({ file, line, label: node.getText().replace(/\s+/g, ' ').slice(0, 110), projects: new Set() });
    }
    ts.forEachChild(parent, visit);
  })(source);
  return insertions
    .sort(([a], [b]) => a - b)
    .reduceRight((text, [at, piece]) => text.slice(0, at) + piece + text.slice(at), source.text);
}

async function loadInstrumented() {
  const folder = fs.mkdtempSync(path.join(tmpdir(), 'skillwright-mutate-'));
  const outfile = path.join(folder, 'checker.cjs');
  const onLoad = (loaded) => {
    const file = path.relative('.', loaded.path).replaceAll('\\', '/');
    const isWanted = RULE_CODE.test(file) && !OTHER_CODE.test(file) && file.includes(pathFilter);
    return isWanted ? { contents: instrument(file), loader: 'ts' } : undefined;
  };
  await build({
    stdin: { contents: `export * from './test/support/fixtures'; export * from './${CUES_FILE}';`, resolveDir: '.' },
    bundle: true,
    platform: 'node',
    mainFields: ['module', 'main'],
    logLevel: 'error',
    outfile,
    plugins: [{ name: 'guards', setup: (builder) => builder.onLoad({ filter: /\.ts$/ }, onLoad) }],
  });
  try {
    return createRequire(import.meta.url)(outfile);
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}

let [current, disabled, passes] = [undefined, undefined, 0];

/** Also notes the projects in which a guard takes effect, since only they need to run without it. */
globalThis.guardCondition = (index, neutral, value) => {
  if (Boolean(value) === neutral) return value;
  if (current) guards[index].projects.add(current);
  if (guards[index] !== disabled) return value;
  if (++passes > MAX_PASSES) throw new Error('An endless loop');
  return neutral;
};
globalThis.guardFilter =
  (index, neutral, keeps) =>
  (...args) =>
    globalThis.guardCondition(index, neutral, keeps(...args));

const { differencesIn, CUES } = await loadInstrumented();
const projects = readFixtures();

function fails(project) {
  passes = 0;
  try {
    return differencesIn(project).length > 0;
  } catch {
    return true;
  }
}

for (current of projects) {
  if (!fails(current)) continue;
  console.error(`${current.place} fails with all guards in place. Run the fixtures' test first.`);
  process.exit(2);
}
current = undefined;

function isHeld(guard) {
  disabled = guard;
  const result = [...guard.projects].some(fails);
  disabled = undefined;
  return result;
}

/** A cue needs a fixture on either side: one that fails if it never matches, and one that fails if it always does. */
function resultsOfCue(cue, index) {
  const line = fs.readFileSync(CUES_FILE, 'utf8').split(`name: '${cue.name}'`)[0].split('\n').length;
  const { name, use, only, overrules } = cue;
  const variants = { never: { ...cue, written: /(?!)/ }, always: { name, use, only, overrules } };
  return Object.entries(variants).map(([when, variant]) => {
    CUES[index] = variant;
    const isCueHeld = projects.some(fails);
    CUES[index] = cue;
    return { file: CUES_FILE, line, label: `the cue ${name}, if it ${when} matches`, isHeld: isCueHeld };
  });
}

const results = [
  ...guards.map((guard) => ({ ...guard, isHeld: isHeld(guard) })),
  ...(CUES_FILE.includes(pathFilter) ? CUES.flatMap(resultsOfCue) : []),
];
const loose = results.filter((each) => !each.isHeld).sort((a, b) => a.file.localeCompare(b.file) || a.line - b.line);
const exempt = fs.readFileSync(EXEMPT_FILE, 'utf8').split(/\r?\n/);
const unexplained = loose.filter(({ file, label }) => !exempt.includes(`${file}: ${label}`));
for (const { file, line, label, projects: reached } of unexplained)
  console.log(`${file}:${line}  ${reached?.size === 0 ? 'never applies' : 'changes nothing'}: ${label}`);
console.log(
  `The fixtures hold ${results.length - loose.length} of ${results.length} guards. ` +
    `Of the others, ${loose.length - unexplained.length} are exempt in ${EXEMPT_FILE}, and ${unexplained.length} are not.`,
);
process.exitCode = unexplained.length > 0 ? 1 : 0;
