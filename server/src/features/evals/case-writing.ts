import { yamlLibrary } from '../../base/libraries';
import { groupBy, sum, unique } from '../../base/collections';
import { Refused, UserError } from '../../base/errors';
import { LIMITS } from '../../base/limits';
import { lineAt, lineEndOf, nextLineStart } from '../../base/lines';
import { maskJson, maskSecrets } from '../../base/secrets';
import { applyEdits, insert, replace } from '../../base/span';
import { listOf, quoted } from '../../base/wording';
import { parseYaml } from '../../base/yaml';
import { promptsOf, type EvalCase } from '../../cases/case';
import { CASES_VERSION, casesFileOf } from '../../cases/cases-file';
import { errorsInCases } from '../../cases/rules';
import { ownCases } from '../../cases/skill-cases';
import type { FileStore } from '../../platform/file-store';
import { sourceOfText, withBomOf } from '../../platform/source';
import type { DraftCase } from '../../protocol/tune';
import type { SourcedTrace } from '../../traces/trace';

export const comparablePrompt = (prompt: string): string => maskSecrets(prompt).normalize().replace(/\s+/g, ' ').trim();

/** Inserts the cases as text at the end of the list, so that comments and layout stay as they are. */
function withCases(known: string, cases: readonly EvalCase[]): string {
  const text = known.trim() ? known : `version: ${CASES_VERSION}\ncases:\n`;
  const { contents } = parseYaml(text, { uniqueKeys: true }).document!;
  const pair =
    yamlLibrary().isMap(contents) && !contents.flow
      ? contents.items.find(({ key }) => String(key) === 'cases')
      : undefined;
  const list = yamlLibrary().isSeq(pair?.value) ? pair.value : undefined;
  if (!pair || (list?.flow && list.items.length > 0))
    throw new UserError(
      'Cases can be added only to a list with one "- " for each case. Rewrite "cases" in that style.',
    );

  const eol = lineEndOf(text);
  const keyEnd = (pair.key as { range: number[] }).range[1]!;
  const filled = list && !list.flow ? list.range! : undefined;
  const indent = filled ? text.slice(lineAt(text, filled[0]).start, filled[0]) : '  ';
  const at = nextLineStart(text, filled ? filled[1] - 1 : keyEnd);
  const added = cases
    .map((each) =>
      yamlLibrary()
        .stringify([each], { lineWidth: 0 })
        .replace(/^(?=.)/gm, indent),
    )
    .join('\n');
  const lead = (text[at - 1] === '\n' ? '' : '\n') + (filled ? '\n' : '');
  const emptyList = list?.flow ? [replace({ start: keyEnd + 1, end: list.range![1] }, '')] : [];
  return applyEdits(text, [...emptyList, insert(at, (lead + added).replaceAll('\n', eol))]);
}

export function casesByPrompt<Case extends EvalCase>(cases: readonly Case[]): Map<string, Case[]> {
  const pairs = cases.flatMap((each) =>
    unique(promptsOf(each).map(comparablePrompt)).map((prompt) => ({ prompt, each })),
  );
  const groups = groupBy(pairs, ({ prompt }) => prompt);
  return new Map([...groups].map(([prompt, own]) => [prompt, own.map(({ each }) => each)]));
}

export interface CasesUpdate {
  readonly file: string;
  readonly added: readonly EvalCase[];
  /** The file's whole new text. */
  readonly text: string;
  /** Says which prompts were changed to keep a secret out of the file. */
  readonly maskedNote?: string;
}

const tooLarge = (file: string): Refused =>
  new Refused(
    `Nothing was added, because ${file} would exceed the size limit for a case file. Move long texts into ` +
      'fixtures.',
  );

function adding(files: FileStore, skillFolder: string, cases: readonly EvalCase[]): CasesUpdate {
  const file = casesFileOf(files, skillFolder);
  const source = files.source(file);
  const text = cases.length > 0 ? withCases(source.text, cases) : source.text;
  if (Buffer.byteLength(withBomOf(source, text)) > LIMITS.fileBytes) throw tooLarge(file);
  const [error] = errorsInCases(sourceOfText(file, text));
  if (error) throw new Refused(`Nothing was added, because the file would be unusable. ${error.message}`);
  return { file, added: cases, text };
}

/** Makes ids from the first words of prompts, each one different from those before. */
export function idMaker(known: readonly EvalCase[]): (prompt: string) => string {
  const taken = new Set(known.map(({ id }) => id));
  const counts = new Map<string, number>();
  return (prompt) => {
    const words = prompt.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['case'];
    const stem = words.slice(0, 5).join('-').slice(0, 48);
    let id = stem;
    while (taken.has(id)) {
      counts.set(stem, (counts.get(stem) ?? 1) + 1);
      id = `${stem}-${counts.get(stem)}`;
    }
    taken.add(id);
    return id;
  };
}

export function addDrafts(files: FileStore, skillFolder: string, drafts: readonly DraftCase[]): CasesUpdate {
  const known = ownCases(files, skillFolder);
  const byPrompt = casesByPrompt(known);
  const idFor = idMaker(known);
  const cases = drafts
    .filter(({ prompt }) => !byPrompt.has(comparablePrompt(prompt)))
    .map(({ prompt, kind }): EvalCase => ({
      id: idFor(prompt),
      prompt,
      expect: kind === 'near-miss' ? 'not-loaded' : 'loaded',
      source: { from: 'tune', kind },
    }));
  return adding(files, skillFolder, cases);
}

/** A prompt that has a case already adds none. `origin` is a file's name or a service's trace. */
export function addTraces(
  files: FileStore,
  skillFolder: string,
  traces: readonly SourcedTrace[],
  expect: 'loaded' | 'not-loaded',
): CasesUpdate {
  const known: EvalCase[] = ownCases(files, skillFolder);
  const byPrompt = casesByPrompt(known);
  const idFor = idMaker(known);
  const added: EvalCase[] = [];
  const changed: string[] = [];
  if (sum(unique(traces.map(({ prompt }) => prompt ?? '')).map(({ length }) => length)) > LIMITS.fileBytes)
    throw tooLarge(casesFileOf(files, skillFolder));
  for (const { prompt, origin, format, id: trace, time, skills, tools } of traces) {
    if (prompt === null) throw new UserError(`${origin} does not record the prompt. Give it with --prompt.`);
    const masked = maskSecrets(prompt);
    const [same] = byPrompt.get(comparablePrompt(prompt)) ?? [];
    if (same && (same.expect ?? 'loaded') !== expect)
      throw new UserError(
        `The case "${same.id}" expects the opposite for ${quoted(masked)}. Change or remove it first.`,
      );
    if (same) continue;
    const called = tools.slice(0, 12).map(({ name }) => name);
    const saw = `loaded ${skills.join(', ') || 'no skill'}; called ${called.join(', ') || 'no tool'}`;
    const id = idFor(masked);
    added.push({ id, prompt: masked, expect, source: maskJson({ from: origin, format, trace, time, saw }) });
    if (masked !== prompt) changed.push(id);
    byPrompt.set(comparablePrompt(prompt), added.slice(-1));
  }
  const maskedNote =
    changed.length > 0
      ? `A secret was replaced with [masked] in the prompt of ${listOf(changed)}. If the case needs a value there, use a made-up one.`
      : undefined;
  return { ...adding(files, skillFolder, added), maskedNote };
}

/** Leaves out each case whose id or prompt is there already, so that a case which the author has edited stays alone. */
export function addStarters(files: FileStore, skillFolder: string, starters: readonly EvalCase[]): CasesUpdate {
  const known = ownCases(files, skillFolder);
  const ids = new Set(known.map(({ id }) => id));
  const byPrompt = casesByPrompt(known);
  const isNew = ({ id, prompt }: EvalCase): boolean => !ids.has(id) && !byPrompt.has(comparablePrompt(prompt));
  return adding(files, skillFolder, starters.filter(isNew));
}
