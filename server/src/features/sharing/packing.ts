import path from 'node:path';
import { Refused, UserError } from '../../base/errors';
import { LIMITS } from '../../base/limits';
import { listOf } from '../../base/wording';
import { isEvalData } from '../../cases/cases-file';
import { PORTABLE_FORMAT, VALIDATOR_ONLY_RULE } from '../../hosts';
import { disk } from '../../platform/disk';
import { isInside, relativeWithSlashes } from '../../platform/paths';
import { currentIgnores, privacyIn } from '../../platform/private-files';
import { decodeAsSaved, lineNumberAt, sourceOfText } from '../../platform/source';
import { bytesOf, realPlace, type TreeEntry } from '../../platform/trees';
import type { BundleOptions } from '../../protocol/sharing';
import { realLinksOf } from '../../references/classify';
import { SKILL_FILE } from '../../skill/skill';
import { applyConfig, isRuleOn } from '../../workspace/findings';
import type { AgentView } from '../../workspace/project';
import { checkSkillFor } from '../../workspace/skill-checks';
import { type LeavesOut, leftOutNotes, readShared, type SharedFolder } from '../changes/left-out';
import { fixedPathNotes } from './fixed-paths';
import { keyObstacles } from './leaks';

export interface Packed extends SharedFolder {
  readonly folder: string;
  readonly name: string;
}

/**
 * The errors of the skill itself, at their configured severity. Problems with its present location do not affect the
 * plugin.
 */
function errorsOf(view: AgentView, file: string, isZip: boolean): string[] {
  const source = view.files.source(file);
  return applyConfig(view.project, checkSkillFor(view, source, isZip ? PORTABLE_FORMAT : view.agent), source)
    .filter(({ rule, severity }) => rule !== 'ignored-file' && rule !== VALIDATOR_ONLY_RULE && severity === 'error')
    .map(({ span, message }) => `${view.show(file)}:${lineNumberAt(source, span.start)}: ${message}`);
}

function obstaclesIn(view: AgentView, { folder, shared }: Packed, companions: readonly string[]): string[] {
  const siblings = companions.filter((own) => path.dirname(own) === path.dirname(folder));
  const isBundled = (file: string): boolean => siblings.some((own) => isInside(path, own, file));
  const names = new Set(shared.map(({ name }) => name));
  return shared.flatMap((entry) => {
    const file = path.join(folder, entry.name);
    const shown = view.show(file);
    if (entry.target !== undefined) {
      const reached = disk.realPath(file);
      const stays = !path.isAbsolute(entry.target) && reached && isInside(path, realPlace(folder), reached);
      const holds = stays && names.has(relativeWithSlashes(path, realPlace(folder), reached));
      return holds ? [] : [`${shown} is a link to something outside the bundle. Replace it with a copy.`];
    }
    if (entry.kind !== 'file') return [];
    const isRead = file.endsWith('.md') && entry.size <= LIMITS.fileBytes;
    const references = isRead ? realLinksOf(view.agent.read(sourceOfText(file, decodeAsSaved(bytesOf(entry))))) : [];
    const links = references.filter(({ root }) => root === '');
    const leaving = links.filter((link) => !isBundled(path.join(file, '..', link.path)));
    const isReported = (rule: string): boolean => isRuleOn(view.project, rule, file);
    return [
      ...(isReported('secret') ? keyObstacles(shown, entry) : []),
      ...(isReported('broken-link') ? leaving : []).map(
        (link) => `${shown} links to ${link.path}, which is outside the skill and would be missing.`,
      ),
    ];
  });
}

export function pack(view: AgentView, folders: readonly string[], options: BundleOptions): Packed[] {
  const { out, zip = false, withEvals } = options;
  const ignores = currentIgnores();
  const packed = folders.map((folder): Packed => {
    const name = path.basename(folder);
    if (!view.files.list(folder).some((entry) => entry.name === SKILL_FILE))
      throw new UserError(`${view.show(folder)} is not a skill, because it has no SKILL.md.`);
    if (isInside(path, realPlace(folder), realPlace(out)))
      throw new Refused(`The output would be written into ${view.show(folder)} itself. Choose another folder.`);
    if (folders.filter((other) => path.basename(other) === name).length > 1)
      throw new Refused(`Two of the skills are called "${name}".`);
    const privacyOf = privacyIn(realPlace(folder), ignores);
    const leavesOut: LeavesOut = (each, isFolder) => (!withEvals && isEvalData(each)) || privacyOf(each, isFolder);
    return { folder, name, ...readShared(realPlace(folder), leavesOut) };
  });
  const obstacles = packed.flatMap((skill) => [
    ...errorsOf(view, path.join(skill.folder, SKILL_FILE), zip),
    ...obstaclesIn(view, skill, zip ? [skill.folder] : folders),
  ]);
  if (obstacles.length > 0) throw new Refused('Nothing was bundled:', obstacles);
  return packed;
}

/** Where neither the disk nor git has a run bit for it, a `#!` line says that a file is meant to be run. */
export const isExecutable = ({ files }: AgentView, { kind, from }: TreeEntry): boolean =>
  kind === 'file' && from !== undefined && (files.hasRunBit(from) ?? files.source(from).text.startsWith('#!'));

/** A copy on Windows has no run bits, so git must be told of them. */
export function runBitNotes(view: AgentView, skills: readonly Packed[]): string[] {
  if (!view.files.disk.recordedRunBits) return [];
  const scripts = skills.flatMap(({ name, shared }) =>
    shared.filter((file) => isExecutable(view, file)).map((file) => `${name}/${file.name}`),
  );
  return scripts.length > 0
    ? [`Windows does not store the executable permission. Use "git add --chmod=+x" for ${listOf(scripts)}.`]
    : [];
}

export const packingNotes = (view: AgentView, skills: readonly Packed[]): string[] =>
  skills.flatMap((skill) => [...leftOutNotes(skill.name, skill), ...fixedPathNotes(view, skill.name, skill.shared)]);
