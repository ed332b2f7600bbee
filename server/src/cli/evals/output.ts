import path from 'node:path';
import {
  activationTable,
  htmlReport,
  isIncomplete,
  isUnfinished,
  junitReport,
  levelsOf,
  runsByCase,
  showTally,
  verdictSentence,
  whyNotGraded,
  type Results,
  type Run,
} from '../../api';
import { unique } from '../../base/collections';
import { printable } from '../../base/wording';
import { writeAtomically } from '../../platform/writing';
import type { CommonFlags } from '../options';
import { fromHere, showFile } from '../paths';
import { colour, print, printJson, remark, wrap } from '../terminal';

export interface ReportFlags extends CommonFlags {
  readonly html?: string;
  readonly junit?: string;
}

function remarksOn(run: Run, file: string): string[] {
  const { outcome, failures, error, notAllowed } = run;
  const labelled = (label: string, text: string | undefined): string[] =>
    text ? [wrap(`${colour.yellow(label)}: ${printable(text)}`, '    ')] : [];
  return [
    ...labelled('run error', error),
    ...labelled('not graded', whyNotGraded(run)),
    ...labelled('note', outcome === 'pass' ? notAllowed : undefined),
    ...failures.map(
      ({ kind, message, repair, line }) =>
        `${wrap(`${colour.red(kind)}: ${printable(message)}`, '    ')}\n${colour.dim(wrap(`${showFile(file)}:${line}: ${repair}`, '    '))}`,
    ),
  ];
}

function printResults(results: Results, file: string): void {
  const { skill, runs, stopped } = results;
  print(`${wrap(printable(verdictSentence(results)), '')}\n`);
  const width = Math.max(skill.length, ...runs.map((run) => run.case.length + 2)) + 2;
  const row = (label: string, cells: readonly string[]): string =>
    (printable(label).padEnd(width) + cells.map((cell) => cell.padEnd(13)).join('')).trimEnd();
  print(colour.bold(row(skill, ['activation', 'flow', 'result', 'robustness'])));
  for (const [id, own] of runsByCase(runs)) {
    print(
      row(
        `  ${id}`,
        isUnfinished({ id, prompt: own[0]!.prompt }) ? ['unfinished'] : Object.values(levelsOf(own)).map(showTally),
      ),
    );
    const remarks = own.flatMap((run) => remarksOn(run, file));
    for (const text of unique(remarks)) print(text);
  }
  if (stopped) print(colour.yellow(printable(stopped)));
}

type Evaluated = readonly { results: Results; file: string }[];

/** Returns the files that it wrote. */
export function writeReports(evaluated: Evaluated, flags: ReportFlags): string[] {
  const all = evaluated.map(({ results }) => results);
  const fileOf = (skill: string): string => evaluated.find(({ results }) => results.skill === skill)!.file;
  // A relative link also works where the report is kept with its checkout, and names no user's folder.
  const linkOf = (skill: string, line: number): string => {
    const parts = path.relative(path.dirname(fromHere(flags.html!)), fileOf(skill)).split(path.sep);
    return `./${parts.map(encodeURIComponent).join('/')}#L${line}`;
  };
  if (flags.html) writeAtomically(fromHere(flags.html), htmlReport(all, linkOf));
  if (flags.junit) writeAtomically(fromHere(flags.junit), junitReport(all));
  return [flags.html, flags.junit].flatMap((target) => target || []);
}

/** Prints and writes the reports. Status 1 means that the skill failed; 2, that runs or checks could not be made. */
export function present(evaluated: Evaluated, flags: ReportFlags, extra: object = {}): void {
  const all = evaluated.map(({ results }) => results);
  const runs = all.flatMap((results) => results.runs);
  for (const target of writeReports(evaluated, flags)) remark(`Wrote ${target}.`);
  if (flags.format === 'json')
    printJson({
      runs,
      isBaseline: all.some(({ isBaseline }) => isBaseline),
      levels: levelsOf(runs),
      activation: activationTable(all),
      stopped: all.find(({ stopped }) => stopped)?.stopped,
      ...extra,
    });
  else {
    for (const { results, file } of evaluated) printResults(results, file);
    const table = activationTable(all).map(
      ({ expected, loaded, runs: count }) => `  ${printable(expected)} → ${printable(loaded)}: ${count}`,
    );
    if (table.length > 0) print(`\n${colour.bold('Expected → loaded')}\n${table.join('\n')}`);
  }
  if (runs.some(({ outcome }) => outcome === 'fail')) process.exitCode = 1;
  else if (all.some(isIncomplete)) process.exitCode = 2;
  else process.exitCode = runs.some(({ flow }) => flow !== 'not-graded') ? 0 : 1;
}
