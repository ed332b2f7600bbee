import fs from 'node:fs';
import path from 'node:path';
import { type Entry, isReadOnly, type SkillEntry } from '../../catalog/model';
import type { CasesUpdate } from '../../evals/case-writing';
import type { PlacedCase } from '../../evals/cases';
import { type Results, RESULTS_VERSION } from '../../evals/results';
import { parseJson } from '../../text/json';
import { asRecord, UserError } from '../../text/values';
import { type FolderFile, folderHash, readFolder, sha256 } from '../folders';
import { writeAtomically } from '../writing';

function requireOwn(entry: Entry): void {
  if (isReadOnly(entry))
    throw new UserError(
      `${entry.command} belongs to the enterprise or to an installed plugin, so nothing is stored in it. Work on a copy.`,
    );
}

export function saveCases(entry: Entry, { file, added, content }: CasesUpdate): void {
  requireOwn(entry);
  if (added.length > 0) writeAtomically(file, content);
}

/** What the agent gets of a skill. The cases stay out, since they hold the answers. */
export const skillFiles = (folder: string): FolderFile[] =>
  readFolder(folder, (name) => /(?:^|\/)(?:evals|eval_queries\.json)$/.test(name));

export function newResults(entry: SkillEntry, cases: readonly PlacedCase[], isBaseline = false): Results {
  const hashOf = ({ prompt, paraphrases, expect = 'loaded', fixtures, allow, flow, result }: PlacedCase): string =>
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
      ]),
    ).slice(0, 12);
  const caseHashes = Object.fromEntries(cases.map((each) => [each.id, hashOf(each)]));
  return {
    version: RESULTS_VERSION,
    skill: entry.command,
    skillHash: folderHash(skillFiles(entry.baseDir)),
    caseHashes,
    startedAt: new Date().toISOString(),
    isBaseline,
    runs: [],
  };
}

/** A folder gives its contents, a file itself. One named by `evals.json` keeps its path from the skill. */
export function fixtureFiles({ baseDir }: SkillEntry, name: string): FolderFile[] {
  const place = path.join(baseDir, 'evals', name);
  if (!fs.existsSync(place)) throw new UserError(`The fixture ${place} does not exist.`);
  if (path.relative(fs.realpathSync(baseDir), fs.realpathSync(place)).startsWith('..'))
    throw new UserError(`The fixture ${name} lies outside the skill.`);
  if (fs.statSync(place).isDirectory()) return readFolder(place);
  const [file] = readFolder(path.dirname(place), (other) => other !== path.basename(place)) as [FolderFile];
  return name.startsWith('../') ? [file, { ...file, name: name.slice(3) }] : [file];
}

const fixtureHash = (entry: SkillEntry, name: string): string =>
  fs.existsSync(path.join(entry.baseDir, 'evals', name)) ? folderHash(fixtureFiles(entry, name)) : '';

const resultsFolder = ({ baseDir }: SkillEntry): string => path.join(baseDir, 'evals', 'results');

export function saveResults(entry: SkillEntry, results: Results): string {
  requireOwn(entry);
  const file = path.join(resultsFolder(entry), `${results.startedAt.replace(/[:.]/g, '-')}.json`);
  writeAtomically(file, `${JSON.stringify(results, null, 2)}\n`);
  return file;
}

export function readResults(file: string): Results {
  const { value, error } = parseJson(fs.readFileSync(file, 'utf8').replace(/^\ufeff/, ''));
  const { version, runs, caseHashes } = asRecord(value);
  if (version === RESULTS_VERSION && Array.isArray(runs) && caseHashes) return value as Results;
  throw new UserError(
    `${file} cannot be read: ${error?.reason ?? `it holds no results of version ${RESULTS_VERSION}`}.`,
  );
}

function resultNames(entry: SkillEntry): string[] {
  const folder = resultsFolder(entry);
  return fs.existsSync(folder)
    ? fs
        .readdirSync(folder)
        .filter((name) => /^\d.*\.json$/.test(name))
        .sort()
    : [];
}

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
