import { countOf, printableLines } from '../../base/wording';
import { shellCommandOf } from '../../traces/calls';
import { showRate, type Comparison } from './compare';
import type { Run } from './grade';
import {
  activationTable,
  lacksEvidence,
  levelsOf,
  modelsOf,
  runsByCase,
  showTally,
  type Results,
  type Tally,
} from './results';
import { failingCases, levelOf, verdictSentence, whyNotGraded, type FailingCase } from './verdict';

const escape = (text: string): string =>
  printableLines(text.toWellFormed().replace(/\r\n?/g, '\n'))
    .replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`)
    .replace(/[\ufffe\uffff]/g, '');

class Markup {
  constructor(readonly text: string) {}
}

type Part = string | number | undefined | Markup | readonly Part[];

function render(part: Part): string {
  if (part instanceof Markup) return part.text;
  return typeof part === 'object' ? part.map(render).join('') : escape(String(part ?? ''));
}

/** Escapes every value that is not itself made by this tag, so that a trace's text can never become markup. */
const markup = (strings: TemplateStringsArray, ...parts: Part[]): Markup =>
  new Markup(strings.reduce((text, next, index) => text + render(parts[index - 1]) + next));

const STYLE = new Markup(`
:root{color-scheme:light dark;--line:#8884;--pass:light-dark(#17692f,#6fd08c);--fail:light-dark(#b3261e,#ff8a80)}
body.vscode-dark,body.vscode-high-contrast{color-scheme:dark}body.vscode-light,body.vscode-high-contrast-light{color-scheme:light}
body{font:15px/1.5 system-ui,sans-serif;max-width:60rem;margin:2rem auto;padding:0 1rem}
h1{font-size:1.5rem}.failing li{margin:.6rem 0}
table{border-collapse:collapse;margin:1rem 0;width:100%}td,th{text-align:left;padding:.35rem .7rem;border-bottom:1px solid var(--line)}
.pass{color:var(--pass)}.fail,.error{color:var(--fail)}small,.not-graded{opacity:.7}tfoot{font-weight:600}
code{white-space:pre-wrap}details{border:1px solid var(--line);border-radius:6px;margin:.5rem 0;padding:.5rem .8rem}summary{cursor:pointer}
pre{white-space:pre-wrap;overflow-wrap:anywhere;background:#8881;padding:.4rem .6rem;margin:.3rem 0;max-height:16rem;overflow:auto}`);
const SIGNS = { pass: '✓', fail: '✗', error: '!', 'not-graded': '–' };

function gradeOf(passed: boolean | undefined): 'pass' | 'fail' | 'not-graded' {
  if (passed === undefined) return 'not-graded';
  return passed ? 'pass' : 'fail';
}

/** The address of a line of a skill's SKILL.md. */
export type LinkOf = (skill: string, line: number) => string;

function failingList(skill: string, cases: readonly FailingCase[], linkOf?: LinkOf): Markup {
  const items = cases.map(({ id, failed, runs, prompt, failure }) => {
    const place = `SKILL.md:${failure.line}`;
    const link = linkOf ? markup`<a href="${linkOf(skill, failure.line)}">${place}</a>` : place;
    return markup`<li><b class="fail">${id}</b> fails at the ${levelOf(failure)} level in ${failed} of ${countOf(runs, 'run')}: <q>${prompt}</q><br>${failure.message}<br>Repair at ${link}: ${failure.repair}</li>`;
  });
  return markup`<ul class="failing">${items}</ul>`;
}

function tallyCell(count: Tally, isBaseline: boolean): Markup {
  const grade = gradeOf(count.graded === 0 || isBaseline ? undefined : count.passed === count.graded);
  return markup`<td class="${grade}">${showTally(count)}</td>`;
}

function runDetails(
  { outcome, prompt, failures, checks, error, notAllowed, trace, case: id }: Run,
  isOpen: boolean,
): Markup {
  const steps = trace?.tools.map(
    (call) =>
      markup`<li><b class="${call.failed ? 'fail' : ''}">${call.name}${call.failed ? ' (failed)' : ''}</b> <code>${shellCommandOf(call) ?? JSON.stringify(call.input)}</code>${call.output ? markup`<pre>${call.output}</pre>` : ''}</li>`,
  );
  return markup`<details${isOpen ? ' open' : ''}><summary><b class="${outcome}">${SIGNS[outcome]} ${outcome}</b> · ${id} · <small>${prompt}</small></summary>
${error ? markup`<p class="error">The run could not be made, which says nothing about the skill: ${error}</p>` : ''}
${failures.map(({ kind, message, repair, line }) => markup`<p><b class="fail">${kind}</b>: ${message}<br><small>Repair at SKILL.md:${line}: ${repair}</small></p>`)}
${notAllowed && outcome === 'pass' ? markup`<p>${notAllowed}</p>` : ''}
<ul>${checks.map(({ criterion, passed, evidence }) => markup`<li>${SIGNS[gradeOf(passed)]} ${criterion} <small>${evidence}</small></li>`)}</ul>
<ol>${steps}</ol>${trace?.answer ? markup`<b>Answer</b><pre>${trace.answer}</pre>` : ''}</details>`;
}

function skillSection(results: Results, linkOf?: LinkOf): Markup {
  const { skill, skillHash, startedAt, isBaseline, runs, stopped } = results;
  const row = (label: string, own: readonly Run[]): Markup =>
    markup`<tr><td>${label}</td>${Object.values(levelsOf(own)).map((count) => tallyCell(count, isBaseline))}</tr>`;
  return markup`<h1>${verdictSentence(results)}</h1>${isBaseline ? '' : failingList(skill, failingCases(results), linkOf)}
<p><small>${skill}${isBaseline ? ' (without the skill)' : ''} · ${startedAt} · ${modelsOf(results).join(', ')} · content ${skillHash}</small></p>
${stopped ? markup`<p class="error">${stopped}</p>` : ''}
<table><thead><tr><th>Case</th><th>Activation</th><th>Flow</th><th>Result</th><th>Robustness</th></tr></thead>
<tbody>${runsByCase(runs).map(([id, own]) => row(id, own))}</tbody><tfoot>${row('All', runs)}</tfoot></table>
<h2>Runs</h2>${runsByCase(runs).map(([, own]) => own.map((run) => runDetails(run, run === own.find(({ outcome }) => outcome === 'error'))))}`;
}

/** One file without scripts, which loads nothing. */
function page(body: Markup): string {
  return markup`<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'"><title>Skill evaluation</title><style>${STYLE}</style>
${body}</html>\n`.text;
}

export function htmlComparison({ skill, sentence, failing, measures, notes }: Comparison, linkOf?: LinkOf): string {
  const rows = measures
    .filter(({ before, after }, index) => index === 0 || before.count + after.count > 0)
    .map(
      ({ name, before, after, verdict }) =>
        markup`<tr><td>${name}</td><td>${showRate(before)}</td><td>${showRate(after)}</td><td>${verdict}</td></tr>`,
    );
  return page(markup`<h1>${sentence}</h1>${notes.map((note) => markup`<p>${note}</p>`)}${failingList(skill, failing, linkOf)}
<table><tr><th></th><th>Before</th><th>After</th><th>Verdict</th></tr>${rows}</table>
<p><small>In brackets: the 95% interval, which more runs narrow.</small></p>`);
}

export function htmlReport(all: readonly Results[], linkOf?: LinkOf): string {
  return page(markup`${all.map((results) => skillSection(results, linkOf))}<h2>Expected against loaded</h2><table><tr><th>Expected</th><th>Loaded</th><th>Runs</th></tr>
${activationTable(all).map(({ expected, loaded, runs }) => markup`<tr><td>${expected}</td><td>${loaded}</td><td>${runs}</td></tr>`)}</table>`);
}

export function junitReport(all: readonly Results[]): string {
  const body = (run: Run): Part => {
    const { outcome, failures, error } = run;
    if (lacksEvidence(run)) return markup`<error message="${error ?? whyNotGraded(run)}"/>`;
    if (outcome !== 'fail') return outcome === 'pass' ? '' : markup`<skipped message="not graded"/>`;
    return markup`<failure type="${failures[0]?.kind}" message="${failures[0]?.message}">${failures.map(({ message, repair }) => `${message}\n${repair}\n`)}</failure>`;
  };
  const suite = ({ skill: name, runs, isBaseline, stopped }: Results): Markup => {
    const skill = isBaseline ? `${name} (baseline)` : name;
    const failures = runs.filter(({ outcome }) => outcome === 'fail').length;
    const errors = runs.filter(lacksEvidence).length + (stopped ? 1 : 0);
    const skipped = runs.filter((run) => run.outcome === 'not-graded' && !lacksEvidence(run)).length;
    const rest = stopped
      ? markup`<testcase classname="${skill}" name="remaining runs"><error message="${stopped}"/></testcase>\n`
      : '';
    const cases = runsByCase(runs).map(([id, own]) =>
      own.map(
        (run, index) => markup`<testcase classname="${skill}" name="${id} #${index + 1}">${body(run)}</testcase>\n`,
      ),
    );
    return markup`<testsuite name="${skill}" tests="${runs.length + (stopped ? 1 : 0)}" failures="${failures}" errors="${errors}" skipped="${skipped}">\n${cases}${rest}</testsuite>\n`;
  };
  return markup`<?xml version="1.0" encoding="UTF-8"?>\n<testsuites>\n${all.map(suite)}</testsuites>\n`.text;
}
