import { groupBy } from '../../base/collections';
import { around } from '../../base/lines';
import { quoted, sameProblemIn } from '../../base/wording';
import type { FileStore } from '../../platform/file-store';
import type { FolderEntry } from '../../platform/file-system';
import { isInside, relativeWithSlashes } from '../../platform/paths';
import { classify, REFERENCE_FOLDERS } from '../../references/classify';
import { followsCd } from '../../references/commands';
import {
  type Document,
  firstSegmentOf,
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
  isToldToRead,
  isUsed,
  isUsedOrShown,
  pathAdvice,
  pathsWithProblem,
  repeatsConvention,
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
  const isPointer = /\b(?:read|see|load|consult|from)\b|^\s*(?:[-*|] (?:[^:]{1,40}:\** )?)?@$/i.test(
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
function isInstalledHere(files: FileStore, { file, publication }: Origin): boolean {
  if (!publication) return false;
  const { repository, plugin } = publication;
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

/** A path that starts in `skills/` or `plugins/` is relative to the author's checkout, which users do not have. */
const startsInCheckout = ({ path }: ResolvedPath): boolean => ['skills', 'plugins'].includes(firstSegmentOf(path));

const PLUGIN_ROOT = /CLAUDE_PLUGIN_ROOT|\b(?:plugin(?:'s)?|package) (?:root|dir|folder)/i;

/** Whether the model is sent to read a file that it will not find. */
function isNeededReading(files: FileStore, document: Document, reference: ResolvedPath): boolean {
  const { path } = reference;
  // The model can find the file if the text tells it about the plugin's folder, and can start a skill by its name.
  if (PLUGIN_ROOT.test(document.text)) return false;
  if (path.endsWith(`/${SKILL_FILE}`) && !isToldToRead(document, reference)) return false;
  if (!startsInCheckout(reference))
    return REFERENCE_FOLDERS.includes(firstSegmentOf(path)) && isInStep(files, document, reference);
  return (
    isInStep(files, document, reference) || (document.origin.role === 'skill' && !isInParentheses(document, reference))
  );
}

/**
 * Whether the model is sent to run a script that it will not find. A test, or a command in a document, is often for
 * contributors, who work in a checkout, and the user's project may have a `scripts/` folder of its own.
 */
function isNeededCommand(files: FileStore, document: Document, reference: ResolvedPath, isShipped: boolean): boolean {
  const { origin } = document;
  if (origin.role === 'document' || /\/(?:evals?|tests?)\//.test(reference.path)) return false;
  if (startsInCheckout(reference)) return isShipped;
  const { place, cue } = classify(files, document, reference);
  const mayMeanTheProject =
    isInstalledHere(files, origin) ||
    (!isShipped && (origin.plugin !== undefined || firstSegmentOf(reference.path) === 'scripts'));
  return (place === 'shell-block' || cue === 'read-verb') && !mayMeanTheProject;
}

/** Whether a step fails for users. The model can usually make up for any other wrong path, so that is only an info. */
function failsForUsers(files: FileStore, document: Document, reference: ResolvedPath): boolean {
  const { file, role, publication } = document.origin;
  if (isFollowedByAgent(reference)) return true;
  // A README is written for people. A document that links to one is usually a copy of another project's page.
  if (/[\\/]readme\.md$/i.test(file) || (role === 'document' && isProjectPage(reference.path))) return false;
  // A path to a file that no install copies is usually meant for work in the checkout.
  const isShipped = publication?.copies(reference.target!) !== false;
  if (classify(files, document, reference).runner !== undefined)
    return isNeededCommand(files, document, reference, isShipped);
  return isShipped && (reference.form === 'link' || isNeededReading(files, document, reference));
}

const pathsInWrongFolder = (context: ReferenceContext): ResolvedPath[] =>
  pathsWithProblem(context, (reference, document) => isInWrongFolder(context.files, document, reference));

/** The first of these paths for which a step fails, unless the model is also given a path that works. */
function failingPathOf(context: ReferenceContext, paths: readonly ResolvedPath[]): ResolvedPath | undefined {
  const failing = paths.find((each) => failsForUsers(context.files, context.document, each));
  return failing && !areAlternatives(context, paths) ? failing : undefined;
}

const hasFailingPath = (context: ReferenceContext): boolean =>
  failingPathOf(context, pathsInWrongFolder(context)) !== undefined;

export const wrongFolder = defineRule<ReferenceContext>({
  id: 'wrong-folder',
  severity: 'warning',
  why:
    "The file exists, but the path is relative to the wrong folder. The model resolves paths from the skill's " +
    "folder, while hooks, MCP servers, injected commands and `@` paths start in the user's project.",
  check(context) {
    const { document, show, report } = context;
    for (const same of groupBy(pathsInWrongFolder(context), ({ form }) => CONSEQUENCES[form]).values()) {
      const failing = failingPathOf(context, same);
      const first = failing ?? same[0]!;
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
        severity: failing && !repeatsConvention(context, failing, hasFailingPath) ? undefined : 'info',
        fixes: fixAllPaths(context, same),
      });
    }
  },
});
