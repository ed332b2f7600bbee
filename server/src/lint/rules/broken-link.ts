import { groupBy } from '../../base/collections';
import type { Fix } from '../../base/finding';
import { LIMITS } from '../../base/limits';
import { isOnlyNearMiss, nearMiss, quoted, sameProblemIn } from '../../base/wording';
import { isTestData } from '../../components/samples';
import type { FileStore } from '../../platform/file-store';
import { isInside, relativeWithSlashes } from '../../platform/paths';
import { isGeneratedName } from '../../platform/private-files';
import { type Classification, classify, REFERENCE_FOLDERS } from '../../references/classify';
import { replacePath } from '../../references/edits';
import {
  type Document,
  hasExtension,
  isFollowedByAgent,
  isProjectPage,
  type Origin,
  pathTextOf,
  type ResolvedPath,
} from '../../references/model';
import { skillsWithPath } from '../../references/resolve';
import { isSupplied } from '../../references/supplied-files';
import { SKILL_FILE } from '../../skill/skill';
import type { ReferenceContext } from '../context';
import { fixAllPaths, isInStep, isUsed, pathAdvice, workingPath } from '../path-findings';
import { defineRule, type Report } from '../rule';

/** `{baseDir}`, `$SKILL_DIR` and the like. No agent replaces them, but the model takes them for the skill's folder. */
const SKILL_FOLDER_PLACEHOLDER =
  /^\{+ ?baseDir ?\}+$|^(?!\$\{?CLAUDE_)\W*skill[ _-]?(?:dir(?:ectory)?|root|path|folder)\W*$/i;

const SOURCE_FILE = /\.(?:php|java|kt|swift|go|rs|cs|c|h|cpp|[jt]sx|vue|xml)$/;
const BUNDLE_FOLDER = /^(?:\.\.?\/)?(?:references?|resources|rules|scripts|assets|templates|examples)\//;

const firstSegmentOf = (path: string): string => path.replace(/^\.\//, '').split('/', 1)[0]!;

/** The file that a path asks for and that does not exist. */
function missingFileOf({ path }: FileStore, { origin, text }: Document, reference: ResolvedPath): string | undefined {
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
const filesNamed = (files: FileStore, { skillFolder }: Origin, name: string): string[] =>
  skillFolder && name !== SKILL_FILE
    ? files.filesBelow(skillFolder, isGeneratedName).filter((each) => files.path.basename(each) === name)
    : [];

/**
 * Whether a link belongs to a website or to the user's project. A skill's documents are often templates or copied
 * articles, so their links are also skipped if most of them lead nowhere.
 */
function isForeignLink(files: FileStore, { origin, paths }: Document, { path }: ResolvedPath): boolean {
  const first = firstSegmentOf(path);
  // A hidden folder that the skill does not have is one of the user's project.
  if (/^\.[\w-]+$/.test(first) && !(origin.skillFolder && files.findIgnoringCase(origin.skillFolder, first)))
    return origin.project === undefined;
  if (/^\.\.\/.*\/index\.(?:md|html)$/.test(path)) return true;
  if (origin.role !== 'document' || /(?:^|\/)(?:SKILL\.md$|references?\/)/.test(path)) return false;
  const isOfWebsite = !/\.\w+$|\/$/.test(path) || /\.(?:html?|png|jpe?g|gif|svg|webp)$/i.test(path);
  if (isOfWebsite || isProjectPage(path)) return true;
  const links = paths.filter((other) => other.form === 'link');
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

/** One missing file is one problem, however many of a skill's documents name it. */
function isReportedEarlier({ files, earlier }: ReferenceContext, { target, path, form }: ResolvedPath): boolean {
  // Outside links, a document's paths may be relative to the skill's folder.
  const isSame = (other: ResolvedPath): boolean =>
    (target !== undefined && other.target === target) || (form !== 'link' && other.path === path);
  return earlier.some((document) => document.paths.some((other) => isSame(other) && isBroken(files, document, other)));
}

/** A bare file name outside a link, such as `README.md`, more likely means a file of the user's. */
const isMisspelled = (files: FileStore, document: Document, reference: ResolvedPath): boolean =>
  reference.outcome === 'misspelled' &&
  (reference.form === 'link' || (hasExtension(reference.path) && /[\\/]/.test(pathTextOf(reference)))) &&
  isUsed(files, document, reference);

/** Whether a link in a skill's own file leads to one of the skill's files, or into the project that it is part of. */
function leadsToOwnFile(files: FileStore, document: Document, reference: ResolvedPath): boolean {
  const { skillFolder, project } = document.origin;
  const missing = missingFileOf(files, document, reference)!;
  if (!skillFolder || !isInside(files.path, skillFolder, missing)) return project !== undefined;
  const extension = files.path.extname(missing);
  return (
    !SOURCE_FILE.test(missing) ||
    BUNDLE_FOLDER.test(reference.path) ||
    files.filesBelow(skillFolder, isGeneratedName).some((file) => file.endsWith(extension))
  );
}

/** A link that climbs out of the repository is meant for a folder around the author's checkout, which we cannot see. */
function leavesRepository(files: FileStore, { origin }: Document, { form, root, target }: ResolvedPath): boolean {
  const top = form === 'link' && root === '' ? files.gitRoot(files.path.dirname(origin.file)) : undefined;
  return top !== undefined && top !== origin.skillFolder && !isInside(files.path, top, target!);
}

/** After the text has had a repository cloned, a relative path to a script may be one of that repository. */
const followsClone = ({ text }: Document, { form, root, path, start }: ResolvedPath): boolean =>
  form === 'text' && root === '' && !path.endsWith('.md') && text.lastIndexOf('git clone ', start) >= 0;

const MIN_DOCUMENTS_OF_COPY = 2;

/** Documents that were copied from elsewhere keep their paths, so one after another has paths that lead nowhere. */
function isCopiedDocument({ files, earlier }: ReferenceContext): boolean {
  const hasMissingFile = (each: Document): boolean => each.paths.some((path) => isBroken(files, each, path));
  return earlier.slice(1).filter(hasMissingFile).length >= MIN_DOCUMENTS_OF_COPY;
}

/** Whether a path may well have been written for some other folder than the skill's. */
const startsElsewhere = (context: ReferenceContext, reference: ResolvedPath): boolean =>
  leavesRepository(context.files, context.document, reference) ||
  followsClone(context.document, reference) ||
  isCopiedDocument(context);

/**
 * Whether nothing shows that a step fails without the file. Links to source code and to pages elsewhere in
 * the repository mostly say where a fact comes from, and a skill's documents are often copied or generated. A link is
 * still worth correcting if it is clear which file it means.
 */
function mayNotBeNeeded(
  files: FileStore,
  document: Document,
  reference: ResolvedPath,
  isTargetKnown: boolean,
): boolean {
  const isInDocument = document.origin.role === 'document';
  // The model has read the skill's own file before any document.
  if (isInDocument && /^(?:\.\.?\/)*SKILL\.md$/.test(reference.path)) return true;
  if (isInStep(files, document, reference)) return false;
  // A list of the files in `scripts/` or `assets/` only describes the skill, while one of its references is there to be read.
  if (reference.form !== 'link')
    return isInDocument || !(isTargetKnown || reference.path.endsWith('.md') || reference.root !== '');
  if (isTargetKnown || reference.path.endsWith(SKILL_FILE)) return false;
  return isInDocument || !leadsToOwnFile(files, document, reference);
}

function consequenceOf({ form }: ResolvedPath, { runner }: Classification): string {
  if (form === 'hook') return 'this hook fails';
  if (form === 'server') return 'this server does not start';
  if (form === 'injected') return 'the command fails and the skill does not load';
  return runner === undefined ? 'the model cannot read it' : 'the model cannot run it';
}

/** The file that the path would lead to with one `../` more or less. */
function fileOneLevelOff(files: FileStore, origin: Origin, { from, path }: ResolvedPath): string | undefined {
  const top = origin.publication?.repository ?? origin.plugin?.root ?? origin.project ?? origin.skillFolder;
  if (!from || !top) return undefined;
  return [`../${path}`, path.replace(/^\.\.\//, '')]
    .map((each) => files.path.resolve(from, each))
    .find((file) => isInside(files.path, top, file) && files.kind(file) === (path.endsWith('/') ? 'folder' : 'file'));
}

/** The path that was probably meant: that of the skill's only file of this name, or one with a typo in the name. */
function meantPath(
  { files, document }: ReferenceContext,
  reference: ResolvedPath,
): { path?: string; hasMoved: boolean; isLikely: boolean } | undefined {
  const { path } = files;
  const { root, form } = reference;
  const { skillFolder, file } = document.origin;
  const missing = missingFileOf(files, document, reference)!;
  const name = path.basename(missing);
  // A deeper file of the same name is usually a copy, such as the source of a generated one.
  const oneLevelOff = fileOneLevelOff(files, document.origin, reference);
  const namesakes = filesNamed(files, document.origin, name).filter(
    (each) => !oneLevelOff || path.join(skillFolder!, each) === oneLevelOff,
  );
  const byDepth = groupBy(namesakes, (each) => each.split('/').length);
  const [only, another] = byDepth.get(Math.min(...byDepth.keys())) ?? [];
  const isThisFile = only !== undefined && path.join(skillFolder!, only) === file;
  if (only && !another && !isThisFile && (root === '' || root.includes('SKILL')) && form !== 'hook') {
    // Test data is not worth suggesting, unless the path itself is meant to lead there.
    const isTest = (each: string): boolean => isTestData(path, skillFolder!, path.resolve(skillFolder!, each));
    if (isTest(only) && !isTest(missing)) return { hasMoved: true, isLikely: false };
    const isRelativeLink = form === 'link' && root === '';
    const moved = isRelativeLink ? relativeWithSlashes(path, path.dirname(file), path.join(skillFolder!, only)) : only;
    return { path: pathTextOf({ root, path: moved }), hasMoved: true, isLikely: true };
  }
  const withName = (other: string): string => pathTextOf(reference).replace(/[^/]*\/?$/, () => other);
  const neighbors = files.list(path.dirname(missing)).map((each) => each.name);
  const meant = neighbors.find((each) => each === `${name}.md`) ?? nearMiss(name, neighbors);
  if (!meant) {
    const [renamed, other] = neighbors.filter((each) => each.endsWith(`-${name}`) && each !== path.basename(file));
    return renamed && !other ? { path: withName(renamed), hasMoved: false, isLikely: false } : undefined;
  }
  const isLikely = meant === `${name}.md` || isOnlyNearMiss(name, meant, neighbors);
  return { path: withName(meant), hasMoved: false, isLikely };
}

/** Where a missing file does exist: one folder further up or down, or at the same path in one other skill of the plugin. */
function fileElsewhere({ files, document }: ReferenceContext, reference: ResolvedPath): string | undefined {
  const { path } = files;
  const { skillFolder, plugin, catalog } = document.origin;
  const missing = missingFileOf(files, document, reference)!;
  const nearby = fileOneLevelOff(files, document.origin, reference);
  if (nearby) return nearby;
  if (!plugin || !catalog || !skillFolder || !isInside(path, skillFolder, missing)) return undefined;
  const inSkill = path.relative(skillFolder, missing);
  const inOtherSkills = skillsWithPath(files, catalog, inSkill.split(path.sep))
    .filter((entry) => entry.plugin?.root === plugin.root)
    .map(({ baseDir }) => path.join(baseDir, inSkill))
    .filter((file) => files.kind(file) === 'file');
  return inOtherSkills.length === 1 ? inOtherSkills[0] : undefined;
}

/** What to do about a missing file that the skill does not have under another path. */
function adviceWithoutMatch(context: ReferenceContext, reference: ResolvedPath): { advice: string; fixes: Fix[] } {
  const target = fileElsewhere(context, reference);
  if (!target) return { advice: 'Add the file or correct the path.', fixes: [] };
  const found = { ...reference, target };
  const path = workingPath(context, found);
  return {
    advice: `It exists at ${context.show(target)}. ${path ? pathAdvice(context, reference, path) : 'Copy it into the skill.'}`,
    fixes: fixAllPaths(context, [found]).map((fix) => ({ ...fix, likely: false })),
  };
}

/** A path can lead anywhere on the machine, so only a file of the skill or of its plugin is offered. */
function creationFixes({ files, document }: ReferenceContext, reference: ResolvedPath): Fix[] {
  const file = missingFileOf(files, document, reference)!;
  const { skillFolder, plugin } = document.origin;
  const isOwn = [skillFolder, plugin?.root].some((folder) => folder && isInside(files.path, folder, file));
  return isOwn && hasExtension(reference.path)
    ? [{ title: `Create ${reference.path}`, append: { file, text: '' } }]
    : [];
}

function reportMisspelled({ files, document }: ReferenceContext, report: Report): void {
  const misspelled = document.paths.filter((each) => isMisspelled(files, document, each));
  const spellingOf = ({ root, spelling }: ResolvedPath): string => pathTextOf({ root, path: spelling! });
  for (const [spelling, same] of groupBy(misspelled, spellingOf)) {
    const edits = same.map((each) => replacePath(document.text, each, spelling));
    report(
      same[0]!,
      `The file on disk is spelled ${quoted(spelling, 100)}, so this path fails on Linux. Use the same letter case.`,
      { fixes: [{ title: `Change to ${spelling}`, likely: true, edits }] },
    );
  }
}

export const brokenLink = defineRule<ReferenceContext>({
  id: 'broken-link',
  severity: 'warning',
  why:
    'A link, script, hook or MCP server names a file or heading that does not exist, so the model guesses or the ' +
    'command fails.',
  check(context) {
    const { document, files, report } = context;
    const { text, paths } = document;
    reportMisspelled(context, report);
    const broken = paths
      .filter((reference) => isBroken(files, document, reference) && !isReportedEarlier(context, reference))
      .map((reference) => ({ reference, meant: meantPath(context, reference) }));
    // A folder that was renamed is one problem, however many paths lead into it.
    const byCause = groupBy(broken, ({ reference, meant }) => {
      const missing = missingFileOf(files, document, reference)!;
      return meant?.hasMoved ? files.path.dirname(missing) : missing;
    });
    for (const group of byCause.values()) {
      const isHarmless = group.every(({ reference, meant }) => {
        const isTargetKnown = meant?.isLikely ?? fileElsewhere(context, reference) !== undefined;
        return (
          (!isTargetKnown && startsElsewhere(context, reference)) ||
          mayNotBeNeeded(files, document, reference, isTargetKnown)
        );
      });
      const { reference, meant } = group[0]!;
      const edits = group.flatMap((each) =>
        each.meant?.path ? [replacePath(text, each.reference, each.meant.path)] : [],
      );
      const consequence = consequenceOf(reference, classify(files, document, reference));
      const likely = group.every((each) => each.meant?.isLikely);
      const { advice, fixes } = meant?.path
        ? { advice: `Did you mean ${meant.path}?`, fixes: [{ title: `Change to ${meant.path}`, likely, edits }] }
        : adviceWithoutMatch(context, reference);
      report(
        reference,
        `There is no file ${quoted(pathTextOf(reference), 100)}, so ${consequence}. ${advice}${sameProblemIn(group, 'path')}`,
        {
          severity: isHarmless ? 'info' : undefined,
          fixes: [...fixes, ...creationFixes(context, reference)],
        },
      );
    }
  },
});
