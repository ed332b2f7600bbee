import { UserError } from '../../base/errors';
import { countOf } from '../../base/wording';
import { isUnfinished } from '../../cases/case';
import { casesOf } from '../../cases/skill-cases';
import { hasFolder, isReadOnly, type SkillEntry } from '../../catalog/model';
import { FileStore } from '../../platform/file-store';
import { linesOfSource } from '../../platform/source';
import type { Expectation, SkillCases } from '../../protocol/evals';
import type { DraftCase } from '../../protocol/tune';
import type { SourcedTrace } from '../../traces/trace';
import type { AgentView } from '../../workspace/project';
import { editStep, planAndApply, planOf } from '../changes/plans';
import { addDrafts, addStarters, addTraces, type CasesUpdate } from './case-writing';
import type { RunnableCase } from './plugin-eval/case';
import { pluginEvalCases } from './plugin-eval/reading';
import { starterCases } from './starter-cases';
import { hasResults, requireOwn } from './store';

export const runnableCases = (view: AgentView, entry: SkillEntry): RunnableCase[] => [
  ...casesOf(view.files, entry.baseDir),
  ...pluginEvalCases(view, entry),
];

const mayHaveEvals = ({ files }: AgentView, entry: SkillEntry): boolean =>
  !isReadOnly(entry) &&
  (Boolean(entry.plugin) || files.list(entry.baseDir).some(({ name }) => name.startsWith('eval')));

function casesOfSkill(view: AgentView, entry: SkillEntry): SkillCases[] {
  const { files } = view;
  if (!mayHaveEvals(view, entry)) return [];
  try {
    const cases = runnableCases(view, entry).map((each) => ({
      id: each.id,
      prompt: each.prompt,
      file: each.file,
      line: linesOfSource(files.source(each.file)).position(each.span.start).line,
      isUnfinished: isUnfinished(each),
    }));
    return cases.length > 0 ? [{ file: entry.file, command: entry.command, cases }] : [];
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return [{ file: entry.file, command: entry.command, cases: [], error: error.message }];
  }
}

export const listCases = (view: AgentView): SkillCases[] =>
  view.catalog.entries.filter(hasFolder).flatMap((entry) => casesOfSkill(view, entry));

export const hasAnyCases = (view: AgentView): boolean =>
  view.catalog.entries.filter(hasFolder).some((entry) => casesOfSkill(view, entry).length > 0);

export const hasAnyResults = (view: AgentView): boolean =>
  view.catalog.entries.filter(hasFolder).some((entry) => mayHaveEvals(view, entry) && hasResults(entry));

/** The project's own skills that have cases. */
export const skillsWithCases = (view: AgentView): SkillEntry[] =>
  view.catalog.entries
    .filter(hasFolder)
    .filter((entry) => !isReadOnly(entry) && entry.level !== 'personal' && runnableCases(view, entry).length > 0);

/** The file is read anew while no other command can write, so that several at once all add their cases. */
function saveCases(view: AgentView, entry: SkillEntry, update: (files: FileStore) => CasesUpdate): CasesUpdate {
  requireOwn(entry);
  let made: CasesUpdate | undefined;
  planAndApply(view, () => {
    const files = new FileStore(view.files.disk);
    made = update(files);
    const steps = made.added.length > 0 ? [editStep(files.source(made.file), made.text)] : [];
    return planOf(view, `add ${countOf(made.added.length, 'case')} to ${entry.command}`, steps);
  });
  return made!;
}

export const addCases = (
  view: AgentView,
  entry: SkillEntry,
  traces: readonly SourcedTrace[],
  expect: Expectation,
): CasesUpdate => saveCases(view, entry, (files) => addTraces(files, entry.baseDir, traces, expect));

export const saveDrafts = (view: AgentView, entry: SkillEntry, drafts: readonly DraftCase[]): CasesUpdate =>
  saveCases(view, entry, (files) => addDrafts(files, entry.baseDir, drafts));

export const initCases = (view: AgentView, entry: SkillEntry): CasesUpdate =>
  saveCases(view, entry, (files) => addStarters(files, entry.baseDir, starterCases(view, entry)));
