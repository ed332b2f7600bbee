import path from 'node:path';
import { yamlLibrary } from '../../../base/libraries';
import { groupBy, unique } from '../../../base/collections';
import { UserError } from '../../../base/errors';
import { countOf, listOf } from '../../../base/wording';
import { type EvalCase, isUnfinished, promptsOf } from '../../../cases/case';
import { casesOf } from '../../../cases/skill-cases';
import type { SkillEntry } from '../../../catalog/model';
import { bareName } from '../../../catalog/names';
import type { AgentView } from '../../../workspace/project';
import { type Plan, planOf, removalStep, writeStep } from '../../changes/plans';
import { MOST_TURNS } from '../agent';
import { requireOwn } from '../store';
import { EXPORT_TAG, READING_TOOLS, skillTagOf } from './case';
import { evalFolderOf, exportedCaseFiles, isCaseFolder } from './reading';
import { differencesOf, gradersOf } from './translation';

/** Our runner lets every case edit the files in its own folder. */
const EDITING_TOOLS = ['Write', 'Edit'];

const toolsToGrant = ({ allow = [], result }: EvalCase): string[] =>
  unique([...allow, ...(result?.files ? EDITING_TOOLS : [])]);

function notesOn(entry: SkillEntry, cases: readonly EvalCase[]): string[] {
  const differences = cases.flatMap((each) =>
    unique(promptsOf(each).flatMap((prompt) => differencesOf(entry, each, prompt))).map((text) => ({ text, each })),
  );
  const tools = unique(cases.flatMap(toolsToGrant)).map((tool) => JSON.stringify(tool));
  return [
    ...[...groupBy(differences, ({ text }) => text)].map(
      ([text, affected]) => `In ${listOf(affected.map(({ each }) => each.id))}: ${text}`,
    ),
    'Unlike "eval run", it does not fail a run for an invented command, and only a Skill call counts as loading the skill.',
    tools.length > 0
      ? `The allow lists and file edits take effect there only with: --allow-tools ${tools.join(' ')}`
      : 'It lets the agent edit files only with: --allow-tools Write Edit',
  ];
}

/** Writes one case of `claude plugin eval` for each prompt and paraphrase, and removes those of an earlier export. */
export function pluginEvalPlan(view: AgentView, entry: SkillEntry): Plan {
  requireOwn(entry);
  const { files, show } = view;
  const all = casesOf(files, entry.baseDir);
  const cases = all.filter((each) => !isUnfinished(each));
  const earlier = new Set(exportedCaseFiles(view, entry));
  if (cases.length === 0 && earlier.size === 0)
    throw new UserError(`${entry.command} has no finished cases of its own to export.`);

  const folder = evalFolderOf(files, entry);
  const fileOf = (name: string): string => path.join(folder, name, 'case.yaml');
  const taken = new Set<string>();
  /** A case that somebody wrote, or that another skill exported, is never overwritten. */
  function freeName({ id }: EvalCase): string {
    const stem = `${bareName(entry.command)}-${id}`.toLowerCase().replace(/[^\p{L}\p{N}_-]+/gu, '-');
    const isForeign = (name: string): boolean =>
      isCaseFolder(files, path.join(folder, name)) && !earlier.has(fileOf(name));
    let name = stem;
    for (let count = 2; taken.has(fileOf(name)) || isForeign(name); count++) name = `${stem}-${count}`;
    taken.add(fileOf(name));
    return name;
  }

  const skipped = all.filter(isUnfinished).map(({ id }) => `${id} is not exported, because it is unfinished.`);
  const writes = cases.flatMap((each) =>
    promptsOf(each).flatMap((prompt) => {
      const graders = gradersOf(entry, each, prompt);
      if (graders.length === 0) {
        skipped.push(`A prompt of ${each.id} is not exported, because no grader can check it.`);
        return [];
      }
      const name = freeName(each);
      const execution = {
        prompt,
        max_turns: MOST_TURNS,
        allowed_tools: unique([...READING_TOOLS, ...toolsToGrant(each)]),
      };
      const written = { schema_version: '1.1', name, tags: [EXPORT_TAG, skillTagOf(entry)], execution, graders };
      return writeStep(fileOf(name), yamlLibrary().stringify(written, { lineWidth: 0, aliasDuplicateObjects: false }));
    }),
  );
  const stale = [...earlier].filter((file) => !taken.has(file));
  const plan = planOf(
    view,
    `export the cases of ${entry.command}`,
    [...writes, ...stale.map(removalStep)],
    [
      `${countOf(writes.length, 'case')} for "claude plugin eval" in ${show(folder)}.`,
      ...skipped,
      ...notesOn(entry, cases),
    ],
  );
  return { ...plan, emptied: stale.map((file) => path.dirname(file)) };
}
