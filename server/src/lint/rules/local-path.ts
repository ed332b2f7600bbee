import { unique } from '../../base/collections';
import { around, lineAt } from '../../base/lines';
import { perObject } from '../../base/memo';
import { quoted, sameProblemIn } from '../../base/wording';
import { ANY_PLACE, installPlacesOf, readmeOf } from '../../components/readme';
import type { FileStore } from '../../platform/file-store';
import type { FolderEntry } from '../../platform/file-system';
import { relativeWithSlashes } from '../../platform/paths';
import {
  type Document,
  hasExtension,
  isProjectPage,
  type Origin,
  pathTextOf,
  type ResolvedPath,
} from '../../references/model';
import { SKILL_FILE } from '../../skill/skill';
import type { ReferenceContext } from '../context';
import {
  areAlternatives,
  fixAllPaths,
  isInParentheses,
  isInStep,
  isToldToRead,
  isUsed,
  isUsedOrShown,
  pathAdvice,
  pathsWithProblem,
  repeatsConvention,
  workingPath,
  workingTwinsOf,
} from '../path-findings';
import { defineRule } from '../rule';
import { reportAuthorsHome } from './authors-home';

/** The folders into which agents install skills and plugins. A hook or an installer may make any other path work. */
const INSTALL_FOLDER = /^(?:\.\/)?\.[\w-]+\/(?:[\w-]+\/)?(?:skills|plugins)\/|^(?:mnt|Users|home)\//;

/** A skill that names several places for itself has the model search them. */
const triesSeveralPlaces = perObject(
  ({ text }: Document): boolean => unique(text.match(/\.[a-z]+\/skills\//g) ?? []).length > 1,
);

/** As in "OpenCode only: run `~/.config/opencode/skills/…`". The passage is for the agent that installs it there. */
function isForNamedAgent({ text, origin }: Document, reference: ResolvedPath): boolean {
  const agent = /([a-z]{3,})\/skills\//.exec(reference.path)?.[1];
  if (!agent || ['claude', 'agents', 'agent', 'github', 'mnt'].includes(agent)) return false;
  const passage = origin.file.replace(/.*[\\/]/, '') + text.slice(Math.max(0, reference.start - 400), reference.start);
  return new RegExp(String.raw`(?<![./\w])${agent}\b`, 'i').test(passage);
}

function isInstallPath(files: FileStore, document: Document, reference: ResolvedPath): boolean {
  if (reference.outcome !== 'install-path' || !INSTALL_FOLDER.test(reference.path)) return false;
  const isFallback = workingTwinsOf(document, reference).some(({ root }) => root.startsWith('$'));
  return (
    !isFallback &&
    !triesSeveralPlaces(document) &&
    !isForNamedAgent(document, reference) &&
    isUsedOrShown(files, document, reference)
  );
}

const isNotCopied = (files: FileStore, document: Document, reference: ResolvedPath): boolean =>
  reference.outcome === 'not-copied' &&
  !isProjectPage(reference.path) &&
  (reference.form === 'link' || hasExtension(reference.path)) &&
  isUsed(files, document, reference);

/** As in "[`docs/schema.md`](…)" or "[ADR-12](…)". Such a link says where something is written down. */
const LABEL_OF_CITATION = /\[(?:`[^`]*`|\S*[\d./]\S*)\]\(<?$/;

/**
 * Whether the model needs a file that users do not get. A path mostly just credits a source if it is in a document or
 * a list. So does a link that is in parentheses or has the file's name as its text. The model finds another skill by
 * its name.
 */
function isNeededOutside(files: FileStore, document: Document, reference: ResolvedPath): boolean {
  const { form, path } = reference;
  if (document.origin.role === 'document') return false;
  const isListed = /^\s*(?:[-*|]|\[[^\]]*\]: )/.test(lineAt(document.text, reference.start).text);
  if (form !== 'link') return !isListed || isInStep(files, document, reference);
  if (path.endsWith(SKILL_FILE) || !hasExtension(path) || isInParentheses(document, reference)) return false;
  const isCitation = isListed || LABEL_OF_CITATION.test(around(document.text, reference).before);
  return !isCitation || isToldToRead(document, reference);
}

const INSTALLER = /^(?:makefile|justfile|install|setup)\b(?!.*\.md$)/i;

/**
 * Whether all users may have the skill in this folder. They do if the repository's installer puts it there, or if the
 * README of a plain collection offers no other place.
 */
function isWhereInstalled(files: FileStore, { publication, project }: Origin, { path }: ResolvedPath): boolean {
  const repository = publication?.repository ?? project;
  if (!repository) return false;
  const readme = readmeOf(files, repository)?.text ?? '';
  // claude.ai unpacks every skill below /mnt/skills, and other sandboxes have copied that.
  if (path.startsWith('mnt/skills/')) return /\bclaude\.ai(?!\/(?:code|download|install))|\/mnt\/skills/i.test(readme);
  const folder = /\.[\w-]+\/skills/.exec(path)?.[0];
  if (!folder || !publication || publication.plugin) return false;
  const installsThere = ({ name }: FolderEntry): boolean =>
    INSTALLER.test(name) && files.source(files.path.join(repository, name)).text.includes(folder);
  return (
    installPlacesOf(files, repository).every((place) => place === folder) || files.list(repository).some(installsThere)
  );
}

const KNOWN_AGENT_FOLDER =
  /^(?:\.\/)?(?:\.(?:claude|agents?|codex|gemini|github|copilot|cursor|opencode|config)|mnt|Users|home)\//;

/** The path may be right for an agent that we do not know, or the text tells the model to go by the skill's real folder. */
const mayWorkAnyway = ({ text, origin }: Document, { path }: ResolvedPath): boolean =>
  (!origin.plugin && !KNOWN_AGENT_FOLDER.test(path)) ||
  /\bskill(?:'s)? base directory\b|\bbase directory (?:for|of) th(?:is|e) skill/i.test(text);

/** Whether users copy a collection by hand, as its README tells them to. They can then take shared files along. */
function isCopiedByHand(files: FileStore, { publication }: Origin): boolean {
  const places = publication && !publication.plugin ? installPlacesOf(files, publication.repository) : [];
  return places.length > 0 && !places.includes(ANY_PLACE);
}

const installPathsIn = (context: ReferenceContext): ResolvedPath[] =>
  pathsWithProblem(context, (reference, document) => isInstallPath(context.files, document, reference));

/** The agent keeps a clone of a marketplace that was added from git, so most users do have such a path. */
const areInClone = (paths: readonly ResolvedPath[]): boolean =>
  paths.every(({ path }) => path.includes('/plugins/marketplaces/'));

/** Whether a step of the document fails for some users, because it assumes where the skill is installed. */
function hasFailingInstallPath(context: ReferenceContext, paths = installPathsIn(context)): boolean {
  const { files, document } = context;
  return (
    paths.some((each) => isInStep(files, document, each)) &&
    !areInClone(paths) &&
    !mayWorkAnyway(document, paths[0]!) &&
    !areAlternatives(context, paths) &&
    !isWhereInstalled(files, document.origin, paths[0]!)
  );
}

export const localPath = defineRule<ReferenceContext>({
  id: 'local-path',
  severity: 'warning',
  why:
    "A path works only on the author's machine: it points into a home folder, assumes one install location, or " +
    'leaves the folder that an install copies.',
  check(context) {
    const { files, document, show, report } = context;
    const { publication, project, skillFolder, plugin } = document.origin;
    // A skill that is kept elsewhere, as in a repository of dotfiles, may well be linked to the place that it names.
    const isInProject =
      project !== undefined &&
      skillFolder !== undefined &&
      /^\.[\w-]+\/skills\//.test(relativeWithSlashes(files.path, project, skillFolder));
    if (!publication && !isInProject && !plugin) return;

    const installPaths = installPathsIn(context);
    if (installPaths[0]) {
      const path = workingPath(context, installPaths[0]);
      const isInClone = areInClone(installPaths);
      const condition = isInClone
        ? 'the marketplace was added from git, under that name'
        : 'the skill is installed in that folder';
      const problem = plugin && !isInClone ? 'is not where a plugin is installed' : `works only if ${condition}`;
      const isHarmless =
        !hasFailingInstallPath(context, installPaths) ||
        repeatsConvention(context, installPaths[0], hasFailingInstallPath);
      report(
        installPaths[0],
        `${quoted(pathTextOf(installPaths[0]), 100)} ${problem}.${path ? ` ${pathAdvice(context, installPaths[0], path)}` : ''}${sameProblemIn(installPaths, 'path')}`,
        {
          severity: isHarmless ? 'info' : undefined,
          fixes: fixAllPaths(context, installPaths),
        },
      );
    }
    reportAuthorsHome(context, report);

    const outside = pathsWithProblem(context, (reference, owner) => isNotCopied(files, owner, reference));
    const copied = publication?.plugin ? "the plugin's folder" : "each skill's own folder";
    const advice = outside[0]?.path.endsWith(SKILL_FILE)
      ? 'Refer to that skill by its name.'
      : 'Copy the file into that folder, or link to it by its URL.';
    if (outside[0])
      report(
        outside[0],
        `Users will not have ${show(outside[0].target!)}, because an install copies only ${copied}. ${advice}${sameProblemIn(outside, 'path')}`,
        {
          severity:
            outside.some((each) => isNeededOutside(files, document, each)) && !isCopiedByHand(files, document.origin)
              ? undefined
              : 'info',
        },
      );
  },
});
