import { unique } from '../../../base/collections';
import { asString } from '../../../base/values';
import { countOf, quoted, shorten } from '../../../base/wording';
import type { Setup, ShowPath } from '../../../catalog/model';
import { describeEntry } from '../../../catalog/names';
import type { FileStore } from '../../../platform/file-store';
import { absolute } from '../../../platform/paths';
import type { Status } from '../../../protocol/common';
import type { PreviewNote } from '../../../protocol/preview';
import { toolRules } from '../../../skill/field-values';
import { explainStatus } from '../catalog/explain';
import { statusOf } from '../catalog/model';
import type { Assembly } from './assembly';

const MOST_MENTIONS = 200;

/** The files and folders that `@path` attaches. Paths are relative to the project, not to the skill. */
function attachmentsOf(files: FileStore, { project, home }: Setup, prompt: string): string[] {
  const mentions = [...prompt.matchAll(/(?<!\S)@(?:"([^"\n]{1,300})"|(\S{1,300})\b)/g)].slice(0, MOST_MENTIONS);
  const paths = mentions.map(([, inQuotes, bare]) =>
    absolute(files.path, project, (inQuotes ?? bare!).replace(/#.*/, ''), home),
  );
  return unique(paths).filter((path) => files.kind(path));
}

const STATUS_TITLES: Partial<Record<Status, string>> = {
  conditional: 'Loads only for certain files',
  off: 'Turned off',
  'not-installed': 'Not installed here',
  ignored: 'Never loaded',
};

export function notesOn(
  { entry, prompt, commands }: Assembly,
  files: FileStore,
  setup: Setup,
  show: ShowPath,
): PreviewNote[] {
  const { skill, shadowedBy, command, cause } = entry;

  const notes: PreviewNote[] = [];
  const note = (title: string, text: string, rest?: Partial<PreviewNote>): number =>
    notes.push({ title, text, ...rest });
  if (shadowedBy) {
    const winner = describeEntry(shadowedBy);
    note(`Shadowed: ${winner} runs instead`, `Shadowed: /${command} runs ${winner} ${show(shadowedBy.file)} instead`, {
      isWarning: true,
      file: shadowedBy.file,
    });
  } else if (cause)
    note(STATUS_TITLES[statusOf(entry)] ?? 'Not loaded', explainStatus(entry, show)!, {
      isWarning: cause !== 'not-installed' && cause !== 'paths',
    });
  if (skill.frontmatter?.outcome === 'dropped')
    note('Invalid YAML: all fields are dropped', 'The YAML is invalid, so all fields are dropped', { isWarning: true });
  if (!skill.userInvocable) note('Only the model can start it', `Only the model can start it; /${command} is refused`);
  for (const { command: text, permission } of commands) {
    if (permission.outcome === 'refused')
      note(`Fails to load: ${quoted(text, 20)} is not allowed`, `${quoted(text, 40)}: ${permission.reason}`, {
        isWarning: true,
      });
  }
  if (skill.forks) {
    const subagent = asString(skill.values.agent) ?? 'general-purpose';
    note('Runs as a subagent', `Runs as a subagent (${subagent}), without the conversation`);
  }
  const { allowedTools } = skill;
  if (allowedTools.length > 0)
    note(`Pre-approves ${countOf(allowedTools.length, 'tool')}`, `Pre-approved: ${allowedTools.join(', ')}`);
  const removed = toolRules(skill.values['disallowed-tools']);
  if (removed.length > 0) note(`Removes ${countOf(removed.length, 'tool')}`, `Disallowed tools: ${removed.join(', ')}`);
  for (const file of attachmentsOf(files, setup, prompt.text))
    note(`Attaches ${shorten(files.path.basename(file), 32)}`, `Attaches ${show(file)}`, { file });
  return notes;
}
