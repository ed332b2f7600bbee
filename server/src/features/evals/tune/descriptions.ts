import { groupBy } from '../../../base/collections';
import { Refused } from '../../../base/errors';
import type { Finding } from '../../../base/finding';
import { yamlLibrary } from '../../../base/libraries';
import { applyEdits, replace, slice, spanAt, touches } from '../../../base/span';
import { runNow } from '../../../base/task';
import { type Entry, isReadOnly } from '../../../catalog/model';
import { valueSpan } from '../../../lint/spans';
import { FileStore } from '../../../platform/file-store';
import type { Skill } from '../../../skill/skill';
import { findingsOf } from '../../../workspace/findings';
import type { AgentView } from '../../../workspace/project';
import { editStep, type Plan, planOf } from '../../changes/plans';
import { competitorsIn } from '../stage';

/** Without quotes where every YAML parser reads it as the same text. */
function yamlScalar(text: string): string {
  const isPlain =
    !text.includes('\n') && yamlLibrary().stringify(text, { lineWidth: 0, version: '1.1' }) === `${text}\n`;
  return isPlain ? text : JSON.stringify(text);
}

/** The skill's text with another description, or undefined if the agent would then read anything else differently. */
export function textWithDescription({ agent }: AgentView, skill: Skill, description: string): string | undefined {
  const span = valueSpan(skill, 'description');
  const written = spanAt(span.start, slice(skill.text, span).trimEnd().length);
  const text = applyEdits(skill.text, [replace(written, yamlScalar(description))]);
  const edited = agent.read({ ...skill.source, text });
  const isIntact = JSON.stringify(edited.values) === JSON.stringify({ ...skill.values, description });
  return isIntact && edited.body === skill.body ? text : undefined;
}

/** The project as it would be if the file had this text. Nothing is written. */
export function viewWithText({ project, files }: AgentView, file: string, text: string): AgentView {
  const draft = new FileStore(files.disk);
  draft.setUnsaved(draft.realPath(file), text);
  return runNow(project.reload(draft)).primary;
}

/** An overlap or an overflowing listing may be reported on another skill, so all that compete are checked. */
const problemsIn = (view: AgentView): Finding[] =>
  [...new Set(competitorsIn(view).flatMap((entry) => (isReadOnly(entry) ? [] : entry.file)))]
    .flatMap((file) => findingsOf(view.project, file, { withBaseline: false }))
    .filter(({ severity }) => severity !== 'info');

/** An error or a warning that is on the new description, or that it causes elsewhere. */
export function objectionTo(before: AgentView, after: AgentView, file: string): Finding | undefined {
  const span = valueSpan(after.skillAt(file), 'description');
  const problems = problemsIn(after);
  const known = groupBy(problemsIn(before), ({ rule }) => rule);
  // A listing that overflowed before is no fault of the new text, and shortening is how it gets repaired.
  const isOnDescription = (finding: Finding): boolean =>
    finding.file === file && touches(span, finding.span.start) && finding.rule !== 'description-dropped';
  const added = [...groupBy(problems, ({ rule }) => rule)].flatMap(([rule, all]) => all.slice(known.get(rule)?.length));
  return problems.find(isOnDescription) ?? added[0];
}

export function descriptionPlan(
  view: AgentView,
  { file, command }: Entry,
  description: string,
  notes: readonly string[] = [],
): Plan {
  const skill = view.skillAt(file);
  if (skill.source.encoding !== 'utf-8') throw new Refused(`${file} is not UTF-8 text, so it was not changed.`);
  const text = textWithDescription(view, skill, description);
  if (text === undefined)
    throw new Refused(`The description in ${file} cannot be replaced without changing other fields. Edit it by hand.`);
  return planOf(view, `tune ${command}`, [editStep(skill.source, text)], notes);
}
