// Helpers for the rules on paths. A skill that repeats one mistake gets one finding, whose fix corrects every
// occurrence.
import { getOrAdd, uniqueBy } from '../base/collections';
import type { Fix } from '../base/finding';
import { LIMITS } from '../base/limits';
import { around } from '../base/lines';
import { perObject } from '../base/memo';
import type { Publication } from '../catalog/model';
import type { FileStore } from '../platform/file-store';
import { classify } from '../references/classify';
import { replacePath } from '../references/edits';
import { type Document, isFollowedByAgent, pathTextOf, type ResolvedPath } from '../references/model';
import type { ReferenceContext } from './context';

export type PathTest = (reference: ResolvedPath, document: Document) => boolean;

/**
 * The paths in this document that have a problem. Empty if it was already reported on an earlier document of the skill.
 */
export function pathsWithProblem({ document, earlier }: ReferenceContext, hasProblem: PathTest): ResolvedPath[] {
  const own = document.paths.filter((reference) => hasProblem(reference, document));
  const isReported = own.length > 0 && earlier.some((other) => other.paths.some((each) => hasProblem(each, other)));
  return isReported ? [] : own;
}

/** Whether the agent or the model is meant to use a path. */
export function isUsed(files: FileStore, document: Document, reference: ResolvedPath): boolean {
  const { use } = classify(files, document, reference);
  return use === 'instruction' || use === 'followed-by-agent';
}

/**
 * Like `isUsed`, for a path that is known to mean an existing file. A command in an example also counts, because the
 * model copies it unchanged.
 */
export function isUsedOrShown(files: FileStore, document: Document, reference: ResolvedPath): boolean {
  const { cue, runner } = classify(files, document, reference);
  return isUsed(files, document, reference) || (cue === 'example-block' && runner !== undefined);
}

/** The way of writing a path that would work, if there is one. */
export function workingPath(
  { files, spell, document: { origin } }: ReferenceContext,
  reference: ResolvedPath,
): string | undefined {
  const { target, form, isPattern } = reference;
  return target && !isPattern && origin.publication?.copies(target) !== false
    ? spell(files, target, form, origin)
    : undefined;
}

export const SCRIPT = /\.(?:sh|bash|py|rb|pl)$/;

/** The model's shell starts in the user's project, so a path that climbs out of the skill's folder fails there. */
const failsInShell = ({ files, document }: ReferenceContext, reference: ResolvedPath, path: string): boolean =>
  path.startsWith('../') &&
  (isInCommand(files, document, reference) || (reference.form === 'text' && SCRIPT.test(path)));

/** Tells the author how to write a path, given its `workingPath`. */
export function pathAdvice(context: ReferenceContext, reference: ResolvedPath, path: string): string {
  if (failsInShell(context, reference, path))
    return `Commands run in the user's project, so tell the model to use the full path, <skill folder>/${path}.`;
  const isRelative = reference.form === 'text' && !path.startsWith('$');
  if (isRelative && isInCommand(context.files, context.document, reference))
    return `Use ${path}, and say that it is relative to the skill's folder, since commands run in the user's project.`;
  return `Use ${path}${isRelative ? ", relative to the skill's folder" : ''}.`;
}

/** One fix that corrects all of these paths. */
export function fixAllPaths(context: ReferenceContext, references: readonly ResolvedPath[]): Fix[] {
  const { text, origin } = context.document;
  const isInSubfolder = context.files.path.dirname(origin.file) !== origin.skillFolder;
  const changes = references.flatMap((reference) => {
    const working = workingPath(context, reference);
    if (!working || failsInShell(context, reference, working)) return [];
    const path = reference.path.endsWith('/') ? working.replace(/\/?$/, '/') : working;
    // The model takes `../` from the skill's folder, but people take it from the document that they are reading.
    const isAmbiguous = isInSubfolder && reference.form === 'text' && path.startsWith('../');
    const isEscaped = text[reference.start - 1] === '\\';
    return [{ path, edit: replacePath(text, reference, path), likely: !isAmbiguous && !isEscaped }];
  });
  const edits = uniqueBy(changes, ({ edit }) => edit.start).map(({ edit }) => edit);
  if (!changes[0]) return [];
  const title = edits.length > 1 ? `Correct these ${edits.length} paths` : `Change to ${changes[0].path}`;
  // A fix that leaves some of the paths would only move the warning to the next one.
  const isComplete = changes.length === references.length;
  return [{ title, likely: isComplete && changes.every(({ likely }) => likely), edits }];
}

/** The paths in a document that lead to the file that `reference` means. */
export const workingTwinsOf = ({ paths }: Document, { target }: ResolvedPath): ResolvedPath[] =>
  paths.filter((other) => other.outcome === 'found' && other.target === target);

/** Whether the document also has a working path to the same file. The other path is then a fallback or a mention. */
export const hasWorkingTwin = (document: Document, reference: ResolvedPath): boolean =>
  workingTwinsOf(document, reference).length > 0;

/**
 * Whether the model is also given each of these files by a path that works, here or in an earlier document of the skill.
 * For a file that is run, it must be given a working command.
 */
export function areAlternatives(
  { files, document, earlier }: ReferenceContext,
  paths: readonly ResolvedPath[],
): boolean {
  return paths.every((reference) => {
    const isRun = isInCommand(files, document, reference);
    const givesIt = (each: Document): boolean =>
      workingTwinsOf(each, reference).some((twin) => !isRun || isInCommand(files, each, twin));
    return !isFollowedByAgent(reference) && [document, ...earlier].some(givesIt);
  });
}

/** Whether a shell will see the path as it is written. The model corrects a path that it only has to read. */
export function isInCommand(files: FileStore, document: Document, reference: ResolvedPath): boolean {
  const { use, runner, place } = classify(files, document, reference);
  return use === 'followed-by-agent' || runner !== undefined || place === 'shell-block';
}

/** Whether a parenthesis is still open before the path, or before the link that holds it. */
export const isInParentheses = ({ text }: Document, reference: ResolvedPath): boolean =>
  /\([^)]*$/.test(around(text, reference).before.replace(/\]\(<?$/, ''));

/** Whether the path's line has the model open the file. "See" is not enough, since it often only credits a source. */
export const isToldToRead = ({ text }: Document, reference: ResolvedPath): boolean =>
  /\b(?:read|load|follow)\b/i.test(around(text, reference).before);

/** Whether a step depends on the path: it is in a command, or a sentence tells the model to read it. */
export function isInStep(files: FileStore, document: Document, reference: ResolvedPath): boolean {
  const isRead = classify(files, document, reference).cue?.startsWith('read-verb') === true;
  return isInCommand(files, document, reference) || (isRead && !isInParentheses(document, reference));
}

type WarningTest = (context: ReferenceContext) => boolean;

const firstWarnedFiles = perObject<Publication, (warns: WarningTest) => Map<string, string[]>>(() =>
  perObject(() => new Map()),
);

/**
 * Whether enough other skills already get the warning for such a path. In a collection, `skills/billing/run.py` works or
 * fails depending on where users put the skills, and an author who writes it that way usually does so in every skill.
 * `warns` tells whether a skill would get the warning by itself.
 */
export function repeatsConvention(context: ReferenceContext, reference: ResolvedPath, warns: WarningTest): boolean {
  const { files, document, documentOf } = context;
  const { publication, file } = document.origin;
  const place = /^.*skills\//.exec(pathTextOf(reference))?.[0];
  if (!place || !documentOf || !publication || publication.plugin) return false;
  const first = getOrAdd(firstWarnedFiles(publication)(warns), place, () => {
    const found: string[] = [];
    for (const entry of publication.catalog().loaded) {
      const mayWarn = entry.skill.body.includes(`${place}${files.path.basename(entry.baseDir ?? '')}/`);
      if (mayWarn && warns({ ...context, document: documentOf(entry) })) found.push(entry.file);
      if (found.length === LIMITS.warningsPerDecision) break;
    }
    return found;
  });
  return first.length === LIMITS.warningsPerDecision && !first.includes(file);
}
