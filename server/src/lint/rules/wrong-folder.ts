import { groupBy } from '../../base/collections';
import { around } from '../../base/lines';
import { quoted, sameProblemIn } from '../../base/wording';
import type { Publication } from '../../catalog/model';
import type { FileStore } from '../../platform/file-store';
import type { FolderEntry } from '../../platform/file-system';
import { isInside, relativeWithSlashes } from '../../platform/paths';
import { classify } from '../../references/classify';
import { followsCd } from '../../references/commands';
import {
  type Document,
  hasExtension,
  isFollowedByAgent,
  isProjectPage,
  type Origin,
  type PathReference,
  pathTextOf,
  type ResolvedPath,
} from '../../references/model';
import { SKILL_FILE } from '../../skill/skill';
import type { ReferenceContext } from '../context';
import {
  areAlternatives,
  fixAllPaths,
  hasWorkingTwin,
  isInParentheses,
  isInStep,
  isUsed,
  isUsedOrShown,
  pathAdvice,
  pathsWithProblem,
  workingPath,
} from '../path-findings';
import { defineRule } from '../rule';

/** The user's project has a README.md or a docs/ too. It is unlikely to share these folders with a plugin. */
const PLUGIN_FOLDER = /^(?:\.\/)?(?:references?|resources|scripts|templates|assets|_?shared|skills|plugins|servers?)\//;
const PROGRAM_FOLDER = /^(?:\.\/)?(?:hooks|bin|lib|tools)\//;

const CONSEQUENCES: Partial<Record<PathReference['form'], string>> = {
  attachment: "is not attached, because an @ path is relative to the user's project",
  injected: "is not found, because an injected command runs in the user's project. The skill then fails to load",
  hook: "is not found, because a hook runs in the user's project",
  server: "is not found, because an MCP server starts in the user's project",
};

function isWrongForAgent(files: FileStore, document: Document, reference: ResolvedPath): boolean {
  const { path, target, form } = reference;
  const { skillFolder } = document.origin;
  const { use, runner } = classify(files, document, reference);
  if (use !== 'followed-by-agent') return false;
  const isOfSkill = skillFolder !== undefined && isInside(files.path, skillFolder, target!);
  // "Read @file" is not attached either, but the model then opens the file in the skill's folder itself.
  const isPointer = /\b(?:read|see|load|consult|from)\b|^\s*(?:[-*] )?@$/i.test(
    around(document.text, reference).before,
  );
  if (form === 'attachment' && isOfSkill && isPointer) return false;
  const isOwnFile = isOfSkill ? !/^(?:readme\.md|package\.json)$/i.test(path) : PLUGIN_FOLDER.test(path);
  return runner !== undefined || (hasExtension(path) && isOwnFile);
}

function isWrongForModel(files: FileStore, document: Document, reference: ResolvedPath): boolean {
  const { path, target } = reference;
  const isProgram = PROGRAM_FOLDER.test(path);
  if (!hasExtension(path) || !(isProgram || PLUGIN_FOLDER.test(path))) return false;
  if (!isUsedOrShown(files, document, reference)) return false;
  const { runner, place, cue, command = '' } = classify(files, document, reference);
  if (runner !== undefined) return !followsCd(document.text, reference);
  // A list of scripts or assets only describes them, while a list of documents is there to be read.
  const isShipped = document.origin.publication?.copies(target!) !== false;
  if (cue === 'index-entry' && !(path.endsWith('.md') && isShipped)) return false;
  if (isProjectPage(path) || /^\s*(?:ls|chmod|test) /.test(command)) return false;
  return place !== 'prose' && !isProgram && !hasWorkingTwin(document, reference);
}

function isInWrongFolder(files: FileStore, document: Document, reference: ResolvedPath): boolean {
  if (reference.outcome !== 'wrong-folder' || reference.isPattern) return false;
  if (reference.form === 'link') return isUsed(files, document, reference);
  return (isFollowedByAgent(reference) ? isWrongForAgent : isWrongForModel)(files, document, reference);
}

/**
 * Whether a published skill is also used in its own repository, because it is in an agent's skills folder or
 * is linked from there.
 */
function isInstalledHere(files: FileStore, { file }: Origin, { repository, plugin }: Publication): boolean {
  const { path } = files;
  if (/^\.[\w-]+\/(?:skills|commands)\//.test(relativeWithSlashes(path, repository, file))) return true;
  const folder = path.dirname(file);
  const linksHere = ({ name }: FolderEntry): boolean =>
    files.realPath(path.join(repository, name, 'skills', path.basename(folder))) === files.realPath(folder);
  return (
    !plugin &&
    files
      .list(repository)
      .filter(({ name }) => name.startsWith('.'))
      .some(linksHere)
  );
}

/**
 * Whether a path that exists in the author's repository may mean a file in the user's project. That is likely if the
 * skill is installed in this repository, if the file is outside the plugin, or if it is in the top `scripts/` folder.
 */
function mayMeanTheProject(files: FileStore, origin: Origin, reference: ResolvedPath): boolean {
  const { publication } = origin;
  if (!publication || isFollowedByAgent(reference) || /^(?:\.\/)?(?:skills|plugins)\//.test(reference.path))
    return false;
  return (
    isInstalledHere(files, origin, publication) ||
    (!publication.copies(reference.target!) &&
      (publication.plugin !== undefined || reference.path.startsWith('scripts/')))
  );
}

/**
 * Whether a step is for contributors, who work in a checkout. It runs one of the repository's checks, or it is in
 * a README among the commands, or it is in a document and names a script by its path in the repository.
 */
function isForMaintainers({ origin }: Document, { path, target }: ResolvedPath): boolean {
  const isCheck =
    /(?:^|[/_-])(?:validate|lint|tests?)[/_.-]/.test(path) && origin.publication?.copies(target!) === false;
  const isReadme = /[\\/]readme\.md$/i.test(origin.file);
  return (
    isCheck ||
    isReadme ||
    (origin.role === 'document' && !path.endsWith('.md') && /^(?:\.\/)?(?:skills|plugins)\//.test(path))
  );
}

const PLUGIN_ROOT = /CLAUDE_PLUGIN_ROOT|\b(?:plugin(?:'s)?|package) (?:root|dir|folder)/i;

/**
 * Whether the model can do without a correct path to a file that it only reads. The path may be in parentheses, name a
 * skill that the model can start, or be in a text that tells the model about the plugin's folder.
 */
function isAside(files: FileStore, document: Document, reference: ResolvedPath): boolean {
  if (reference.form !== 'text' || classify(files, document, reference).runner !== undefined) return false;
  const { before } = around(document.text, reference);
  return (
    (document.origin.role === 'document' && !isInStep(files, document, reference)) ||
    PLUGIN_ROOT.test(document.text) ||
    isInParentheses(document, reference) ||
    (reference.path.endsWith(`/${SKILL_FILE}`) && !/\b(?:read|load|follow)\b/i.test(before))
  );
}

export const wrongFolder = defineRule<ReferenceContext>({
  id: 'wrong-folder',
  severity: 'warning',
  why:
    "The file exists, but the path is relative to the wrong folder. The model resolves paths from the skill's " +
    "folder, while hooks, MCP servers, injected commands and `@` paths start in the user's project.",
  check(context) {
    const { files, document, show, report } = context;
    const wrong = pathsWithProblem(context, (reference, owningDocument) =>
      isInWrongFolder(files, owningDocument, reference),
    );
    for (const same of groupBy(wrong, ({ form }) => CONSEQUENCES[form]).values()) {
      const first = same.find((each) => !isAside(files, document, each)) ?? same[0]!;
      const where = document.origin.skillFolder ? "the skill's folder" : "the user's project";
      const consequence = CONSEQUENCES[first.form] ?? `is not in ${where}, where the model looks for it`;
      const path = workingPath(context, first);
      const instead = first.path.endsWith(SKILL_FILE)
        ? 'refer to that skill by its name'
        : 'move it into the plugin or skill';
      const advice = path
        ? pathAdvice(context, first, path)
        : `An install does not copy ${show(first.target!)}, so ${instead}.`;
      report(first, `${quoted(pathTextOf(first), 100)} ${consequence}. ${advice}${sameProblemIn(same, 'path')}`, {
        severity:
          mayMeanTheProject(files, document.origin, first) ||
          isForMaintainers(document, first) ||
          areAlternatives(context, same) ||
          isAside(files, document, first)
            ? 'info'
            : undefined,
        fixes: fixAllPaths(context, same),
      });
    }
  },
});
