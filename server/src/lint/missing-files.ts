// Decides which paths that lead nowhere are the skill's own. Most belong to the user's project, or are examples.
import { LIMITS } from '../base/limits';
import type { FileStore } from '../platform/file-store';
import { isGeneratedName } from '../platform/private-files';
import { classify, REFERENCE_FOLDERS } from '../references/classify';
import {
  type Document,
  firstSegmentOf,
  hasExtension,
  isFollowedByAgent,
  isProjectPage,
  type Origin,
  type ResolvedPath,
} from '../references/model';
import { isSupplied } from '../references/supplied-files';
import { SKILL_FILE } from '../skill/skill';
import { isUsed } from './path-findings';

/** `{baseDir}`, `$SKILL_DIR` and the like. No agent replaces them, but the model takes them for the skill's folder. */
const SKILL_FOLDER_PLACEHOLDER =
  /^\{+ ?baseDir ?\}+$|^(?!\$\{?CLAUDE_)\W*skill[ _-]?(?:dir(?:ectory)?|root|path|folder)\W*$/i;

/** The file that a path asks for and that does not exist. */
export function missingFileOf(
  { path }: FileStore,
  { origin, text }: Document,
  reference: ResolvedPath,
): string | undefined {
  const { outcome, target, root, isPattern } = reference;
  if (isPattern) return undefined;
  if (outcome === 'missing') return target;
  const isBehindPlaceholder =
    outcome === 'unreplaced' &&
    !target &&
    SKILL_FOLDER_PLACEHOLDER.test(root) &&
    !text.includes(`${root.replace(/\W/g, '')}=`);
  return isBehindPlaceholder && origin.skillFolder ? path.resolve(origin.skillFolder, reference.path) : undefined;
}

/** Whether a path outside a link may be a file of the skill. Most are the user's files, and are skipped here. */
function mayBeOwnFile(files: FileStore, { file, role, skillFolder }: Origin, reference: ResolvedPath): boolean {
  const { path, root, target = '' } = reference;
  const first = firstSegmentOf(path);
  if (!hasExtension(path)) return false;
  if (root !== '') return true;
  if (first === '..') return /[\\/](?:SKILL\.md$|references?[\\/].*\.md$)/.test(target);
  if (first.startsWith('.') || !path.includes('/')) return false;
  const hasOwnFolder = skillFolder !== undefined && files.findIgnoringCase(skillFolder, first)?.kind === 'folder';
  if (REFERENCE_FOLDERS.includes(first)) return hasOwnFolder || path.endsWith('.md');
  // A document often describes the user's project, so only the documents next to it count.
  return (
    hasOwnFolder &&
    (role === 'skill' || (path.endsWith('.md') && files.path.basename(files.path.dirname(file)) === first))
  );
}

/**
 * A list or table may describe the user's `scripts/`. It is about the skill's if another entry from that folder exists.
 */
function hasFoundSibling({ paths, origin }: Document, { path, start }: ResolvedPath): boolean {
  const isNearby = (other: ResolvedPath): boolean => Math.abs(other.start - start) < 600;
  const isOwn = ({ outcome, target }: ResolvedPath): boolean =>
    outcome === 'found' && target!.startsWith(origin.skillFolder!);
  return paths.some((other) => isNearby(other) && isOwn(other) && firstSegmentOf(other.path) === firstSegmentOf(path));
}

/** Rules out the paths that cannot be required, without parsing the document. */
function mayBeRequired(files: FileStore, document: Document, reference: ResolvedPath): boolean {
  const { form, path } = reference;
  if (form !== 'link') return isFollowedByAgent(reference) || mayBeOwnFile(files, document.origin, reference);
  return (hasExtension(path) || /^\.|\/$/.test(path)) && !isForeignLink(files, document, reference);
}

function isRequired(files: FileStore, document: Document, reference: ResolvedPath): boolean {
  const { form, path, root } = reference;
  if (!isUsed(files, document, reference)) return false;
  if (form === 'link') return true;
  const { runner, place, cue } = classify(files, document, reference);
  // The argument of a command is often a file of the user's, or one that the command creates.
  if (place === 'agent') return runner !== undefined || (root !== '' && form !== 'hook');
  if (place === 'shell-block') return runner !== undefined || root !== '';
  const isOwnFolder = root !== '' || ['..', ...REFERENCE_FOLDERS].includes(firstSegmentOf(path));
  return isOwnFolder || (place !== 'prose' && (cue !== 'index-entry' || hasFoundSibling(document, reference)));
}

/**
 * Whether another place in the text creates a file of this name, or expects that it may be absent. If the skill creates
 * one linked file, the other missing links into that folder count as outputs too.
 */
function isExpectedToBeAbsent(files: FileStore, document: Document, reference: ResolvedPath): boolean {
  const { posix } = files.path;
  const isAlike = ({ path, form, outcome }: ResolvedPath): boolean =>
    path === reference.path ||
    (outcome === 'missing' &&
      (posix.basename(path) === posix.basename(reference.path) ||
        (form === 'link' && reference.form === 'link' && posix.dirname(path) === posix.dirname(reference.path))));
  const alike = document.paths.filter(isAlike).slice(0, LIMITS.findingsPerRule);
  return alike.some((other) => ['output', 'optional'].includes(classify(files, document, other).use));
}

/** The skill's files of this name, relative to its folder. */
export const filesNamed = (files: FileStore, { skillFolder }: Origin, name: string): string[] =>
  skillFolder && name !== SKILL_FILE
    ? files.filesBelow(skillFolder, isGeneratedName).filter((each) => files.path.basename(each) === name)
    : [];

/**
 * Whether a link belongs to a website or to the user's project. A skill's documents are often templates or copied
 * articles, so their links are also skipped if most of them lead nowhere.
 */
function isForeignLink(files: FileStore, { origin, paths }: Document, { path, target }: ResolvedPath): boolean {
  const first = firstSegmentOf(path);
  // A hidden folder that the skill does not have is one of the user's project.
  if (/^\.[\w-]+$/.test(first) && !(origin.skillFolder && files.findIgnoringCase(origin.skillFolder, first)))
    return origin.project === undefined;
  if (/^\.\.\/.*\/index\.(?:md|html)$/.test(path)) return true;
  if (origin.role !== 'document' || /(?:^|\/)(?:SKILL\.md$|references?\/)/.test(path)) return false;
  if (!/\.\w+$|\/$/.test(path) || /\.(?:html?|png|jpe?g|gif|svg|webp)$/i.test(path) || isProjectPage(path)) return true;
  const links = paths.filter((other) => other.form === 'link');
  // A website serves `faults.md` as `faults/`, and none of its links end in `.md`.
  const isServedPage = path.endsWith('/') && files.kind(`${target}.md`) === 'file';
  if (isServedPage && !links.some((other) => other.path.endsWith('.md'))) return true;
  const missing = links.filter(({ outcome }) => outcome === 'missing');
  const mostAreMissing = missing.length > 2 && missing.length * 2 > links.length;
  return mostAreMissing && filesNamed(files, origin, files.path.basename(path)).length === 0;
}

export function isBroken(files: FileStore, document: Document, reference: ResolvedPath): boolean {
  const missing = missingFileOf(files, document, reference);
  if (!missing || !mayBeRequired(files, document, reference) || isSupplied(files, document, reference, missing))
    return false;
  return (
    isRequired(files, document, reference) &&
    (isFollowedByAgent(reference) || !isExpectedToBeAbsent(files, document, reference))
  );
}
