import { applyEdits as applyJsonEdits, modify } from 'jsonc-parser';
import { Refused, UserError } from '../../base/errors';
import { lineAt, lineEndOf } from '../../base/lines';
import { applyEdits, insert, replace } from '../../base/span';
import { type Entry, isReadOnly } from '../../catalog/model';
import { readJsonFile } from '../../platform/json-file';
import type { Quieting } from '../../protocol/usage';
import { openingFenceEnd } from '../../skill/frontmatter';
import type { AgentView } from '../../workspace/project';
import { editStep, type Plan, planOf, type Step } from '../changes/plans';
import { countedViewOf, quietingsOf } from './usage';

const KEY = 'disable-model-invocation';

function manualOnly({ files }: AgentView, { file, skill }: Entry): Step {
  const source = files.source(file);
  const { text, encoding } = source;
  if (encoding !== 'utf-8') throw new Refused(`${file} is not UTF-8 text, so it was not changed.`);
  const eol = lineEndOf(text);
  const line = `${KEY}: true`;
  const field = skill.frontmatter?.field(KEY);
  if (field) return editStep(source, applyEdits(text, [replace(lineAt(text, field.start), line)]));
  const start = skill.frontmatter && openingFenceEnd(text);
  return editStep(
    source,
    applyEdits(text, [start ? insert(start, line + eol) : insert(0, ['---', line, '---', ''].join(eol))]),
  );
}

/** In the settings that are the user's alone: their own for a personal skill, or else the project's local ones. */
function nameOnly({ files, setup }: AgentView, { command, level }: Entry): Step {
  const file =
    level === 'personal'
      ? files.path.join(setup.configDir, 'settings.json')
      : files.path.join(setup.project, '.claude', 'settings.local.json');
  const error = readJsonFile(files, file)?.error;
  if (error) throw new Refused(`${file} was not changed, because ${error.reason}. Fix it first.`);
  const source = files.source(file);
  const text = source.text.trim() ? source.text : '{}\n';
  const formattingOptions = { insertSpaces: true, tabSize: 2, eol: lineEndOf(text) };
  return editStep(
    source,
    applyJsonEdits(text, modify(text, ['skillOverrides', command], 'name-only', { formattingOptions })),
  );
}

function obstacleTo(how: Quieting, entry: Entry): string {
  if (how === 'name-only') return 'that setting applies only to skills that load here and are not in a plugin';
  return isReadOnly(entry) || entry.declared
    ? 'its file belongs to the enterprise or to an installed plugin'
    : 'the user cannot start it either';
}

export function quietingPlan(opened: AgentView, named: Entry, how: Quieting): Plan {
  const view = countedViewOf(opened.project);
  const entry = view === opened ? named : view.entryOf(named.file);
  if (!quietingsOf(entry).includes(how))
    throw new UserError(`${entry.command} cannot be made ${how}: ${obstacleTo(how, entry)}.`);
  const step = how === 'manual-only' ? manualOnly(view, entry) : nameOnly(view, entry);
  const effect =
    how === 'manual-only'
      ? `The model no longer sees ${entry.command}. That applies to everyone who uses this file. Typing ` +
        `/${entry.command} still runs it.`
      : `The model now sees only the name of ${entry.command}.`;
  return planOf(view, `make ${entry.command} ${how}`, [step], [effect]);
}
