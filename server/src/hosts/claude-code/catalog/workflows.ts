// A workflow is an entry of the catalog, since it is listed and typed like a skill. Its `skill` holds its `meta`.
import { byLocale } from '../../../base/collections';
import type { Span } from '../../../base/span';
import { asString } from '../../../base/values';
import { readWorkflowMeta, workflowFilesAt } from '../../../components/workflows';
import type { Source } from '../../../platform/source';
import type { Level } from '../../../protocol/common';
import { type Skill, skillFrom } from '../../../skill/skill';
import { BUILT_IN_COMMANDS, HOST } from '../facts';
import type { LevelFolder } from './levels';
import type { ClaudeEntry, ClaudePlugin, Discovery } from './model';
import type { WorkflowDefect } from './problems';

function workflowAsSkill(source: Source): Skill {
  const { values } = readWorkflowMeta(source);
  const textOf = (key: string): string => asString(values[key]) ?? '';
  return {
    ...skillFrom(source, undefined, ''),
    values,
    // The model never gets the script.
    body: '',
    bodyStart: source.text.length,
    name: textOf('name'),
    description: textOf('description'),
    whenToUse: textOf('whenToUse'),
  };
}

/** Why Claude Code drops a workflow, which it does without a message. */
function defectOf(
  { source, name, description }: Skill,
  command: string,
): { kind: WorkflowDefect; span: Span } | undefined {
  const { error, spans, opening } = readWorkflowMeta(source);
  const at = (key: string): Span => spans.get(key) ?? opening;
  if (error) return error;
  if (!name) return { kind: 'no-name', span: at('name') };
  if (!description) return { kind: 'no-description', span: at('description') };
  if (BUILT_IN_COMMANDS.includes(command)) return { kind: 'built-in', span: at('name') };
  return Buffer.byteLength(source.text) > HOST.workflowBytes ? { kind: 'too-large', span: opening } : undefined;
}

export function workflowEntry(discovery: Discovery, file: string, level: Level, plugin?: ClaudePlugin): ClaudeEntry {
  const { files, problems } = discovery;
  const skill = workflowAsSkill(files.source(file));
  const command = (plugin ? `${plugin.name}:` : '') + (skill.name || files.path.basename(file, '.js'));
  const entry: ClaudeEntry = { skill, file, level, kind: 'workflow', command, aliases: [], plugin };
  const defect = defectOf(skill, command);
  if (!defect) return entry;
  problems.push({ kind: 'dropped-workflow', file, defect: defect.kind, span: defect.span });
  return { ...entry, cause: 'broken-workflow', defect: defect.kind };
}

/** The workflows outside plugins, sorted by name. Of two with one name, the stronger comes first. */
export function workflowsOfLevels(discovery: Discovery, folders: readonly LevelFolder[]): ClaudeEntry[] {
  const { files } = discovery;
  return (['project', 'personal'] as const)
    .flatMap((wanted) => folders.filter(({ level, addedFrom }) => level === wanted && !addedFrom))
    .flatMap(({ level, folder }) =>
      workflowFilesAt(files, files.path.join(folder, 'workflows')).map((file) => workflowEntry(discovery, file, level)),
    )
    .sort((a, b) => byLocale(a.command, b.command));
}
