import path from 'node:path';
import { Refused, UserError } from '../../base/errors';
import { parseJson } from '../../base/json';
import { maskJson, maskSecrets } from '../../base/secrets';
import { asRecord } from '../../base/values';
import { type Entry, isReadOnly, type SkillEntry } from '../../catalog/model';
import { disk, namesIn, readText } from '../../platform/disk';
import { folderHash, sha256 } from '../../platform/folders';
import { writeAtomically } from '../../platform/writing';
import type { AgentView } from '../../workspace/project';
import { linkObstacle } from '../changes/guards';
import type { RunnableCase } from './plugin-eval/case';
import { type Results, RESULTS_VERSION } from './results';
import { readFixture, skillFiles } from './skill-files';

export function requireOwn(entry: Entry): void {
  if (isReadOnly(entry))
    throw new UserError(
      `${entry.command} belongs to the enterprise or to an installed plugin, so nothing is stored in it. Work on a copy.`,
    );
}

export function newResults(
  view: AgentView,
  entry: SkillEntry,
  cases: readonly RunnableCase[],
  isBaseline = false,
): Results {
  const hashOf = ({
    prompt,
    paraphrases,
    expect = 'loaded',
    fixtures,
    allow,
    flow,
    result,
    pluginEval,
  }: RunnableCase): string =>
    sha256(
      JSON.stringify([
        prompt,
        paraphrases,
        expect,
        fixtures,
        allow,
        flow,
        result,
        (fixtures ?? []).map((name) => fixtureHash(entry, name)),
        ...(pluginEval ? [pluginEval.graders, pluginEval.execution] : []),
      ]),
    ).slice(0, 12);
  const caseHashes = Object.fromEntries(cases.map((each) => [maskSecrets(each.id), hashOf(each)]));
  return {
    version: RESULTS_VERSION,
    skill: entry.command,
    skillHash: folderHash(skillFiles(view, entry)),
    caseHashes,
    startedAt: new Date().toISOString(),
    isBaseline,
    runs: [],
  };
}

const fixtureHash = (entry: SkillEntry, name: string): string =>
  disk.status(path.join(entry.baseDir, 'evals', name)) ? folderHash(readFixture(entry, name).files) : '';

const resultsFolder = ({ baseDir }: SkillEntry): string => path.join(baseDir, 'evals', 'results');

export function requireResultsFolder(view: AgentView, entry: SkillEntry): void {
  requireOwn(entry);
  const obstacle = linkObstacle(view, resultsFolder(entry));
  if (obstacle) throw new Refused(obstacle);
}

/** Results only ever add a file, so they need no backup. */
export function saveResults(view: AgentView, entry: SkillEntry, results: Results): string {
  requireResultsFolder(view, entry);
  const file = path.join(resultsFolder(entry), `${results.startedAt.replace(/[:.]/g, '-')}.json`);
  // Traces hold whatever the agent read. Whoever wants to commit them empties this file.
  const ignoreFile = path.join(resultsFolder(entry), '.gitignore');
  if (!disk.status(ignoreFile)) writeAtomically(ignoreFile, '*\n');
  writeAtomically(file, `${JSON.stringify(results, null, 2)}\n`);
  return file;
}

export function readResults(file: string): Results {
  const { value, error } = parseJson(readText(file));
  const { version, runs, caseHashes } = asRecord(value);
  // An earlier release masked fewer secrets.
  if (version === RESULTS_VERSION && Array.isArray(runs) && caseHashes)
    return { ...(value as Results), runs: maskJson(runs as Results['runs']) };
  throw new UserError(
    `${file} cannot be read: ${error?.reason ?? `it holds no results of version ${RESULTS_VERSION}`}.`,
  );
}

const resultNames = (entry: SkillEntry): string[] =>
  namesIn(resultsFolder(entry))
    .filter((name) => /^\d.*\.json$/.test(name))
    .sort();

export const hasResults = (entry: SkillEntry): boolean => resultNames(entry).length > 0;

/** The newest results, oldest first. */
export function latestResults(entry: SkillEntry, count: number): Results[] {
  const names = resultNames(entry);
  if (names.length < count)
    throw new UserError(
      `${entry.command} has ${names.length === 0 ? 'no stored results' : 'only one stored result'}. Run its cases ${names.length === 0 ? 'first' : 'again'}.`,
    );
  return names.slice(-count).map((name) => readResults(path.join(resultsFolder(entry), name)));
}

/** The newest result that was made with the skill, and before it the last one whose runs were all made, if any was. */
export function latestPair(entry: SkillEntry): [Results, Results] {
  const found: Results[] = [];
  for (const name of resultNames(entry).reverse()) {
    const results = readResults(path.join(resultsFolder(entry), name));
    if (results.isBaseline) continue;
    const hasAllRuns = !results.stopped && results.runs.every(({ outcome }) => outcome !== 'error');
    if (found[0] && hasAllRuns) return [results, found[0]];
    found.push(results);
  }
  if (found[0] && found[1]) return [found[1], found[0]];
  throw new UserError(
    found.length === 0
      ? `${entry.command} has no stored results other than baselines. Run its cases first.`
      : `${entry.command} has only one stored result other than baselines. Run its cases again.`,
  );
}
