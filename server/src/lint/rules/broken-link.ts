import { groupBy } from '../../base/collections';
import type { Fix } from '../../base/finding';
import { perObject } from '../../base/memo';
import { quoted, sameProblemIn } from '../../base/wording';
import type { FileStore } from '../../platform/file-store';
import { isInside } from '../../platform/paths';
import { isGeneratedName } from '../../platform/private-files';
import { type Classification, classify } from '../../references/classify';
import { teachesAuthoring } from '../../references/cues';
import { replacePath } from '../../references/edits';
import { type Document, hasExtension, pathTextOf, type ResolvedPath } from '../../references/model';
import { SKILL_FILE } from '../../skill/skill';
import type { ReferenceContext } from '../context';
import { fileElsewhere, meantPath } from '../meant-paths';
import { isBroken, missingFileOf } from '../missing-files';
import { fixAllPaths, isInStep, isUsed, pathAdvice, workingPath } from '../path-findings';
import { defineRule, type Report } from '../rule';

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

const SOURCE_FILE = /\.(?:php|java|kt|swift|go|rs|cs|c|h|cpp|[jt]sx|vue|xml)$/;
const BUNDLE_FOLDER = /^(?:\.\.?\/)?(?:references?|resources|rules|scripts|assets|templates|examples)\//;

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

/** After a step that clones a repository, a relative path may name a script in that repository. */
const followsClone = ({ text }: Document, { form, root, path, start }: ResolvedPath): boolean =>
  form === 'text' &&
  root === '' &&
  !path.endsWith('.md') &&
  /\bgit clone .*(?:https?:|git@)/.test(text.slice(0, start));

/**
 * Documents that were copied from elsewhere keep their old paths. We assume that once two earlier documents of the skill
 * name missing files.
 */
const isCopiedDocument = perObject(({ files, earlier }: ReferenceContext): boolean => {
  const hasMissingFile = (each: Document): boolean => each.paths.some((path) => isBroken(files, each, path));
  const first = earlier.findIndex((each, index) => index > 0 && hasMissingFile(each));
  return first > 0 && earlier.slice(first + 1).some(hasMissingFile);
});

/** The documents of a skill about writing skills are full of sample skills, whose links lead nowhere. */
const isInTutorial = ({ owner }: Document): boolean => owner !== undefined && teachesAuthoring(owner);

/** Text that was pasted from a website keeps its links to the site's other pages. */
const WEB_PAGE_NEARBY = /^\.\.\/.*\.html$/;

/** Whether a path may well have been written for some other folder than the skill's. */
const startsElsewhere = (context: ReferenceContext, reference: ResolvedPath): boolean =>
  leavesRepository(context.files, context.document, reference) ||
  followsClone(context.document, reference) ||
  WEB_PAGE_NEARBY.test(reference.path) ||
  isInTutorial(context.document) ||
  isCopiedDocument(context);

/**
 * Whether the skill probably works without the file. Links to source code and to pages elsewhere in the repository mostly
 * say where a fact comes from, and a skill's documents are often copied or generated. A link is still worth correcting if
 * it is clear which file it means.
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
  // A list of scripts or assets only describes the skill, while one of its references is there to be read.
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

/** What to do about a missing file that the skill does not have under another path. */
function adviceWithoutMatch(context: ReferenceContext, reference: ResolvedPath): { advice: string; fixes: Fix[] } {
  const target = fileElsewhere(context, reference);
  if (!target) return { advice: 'Add the file or correct the path.', fixes: [] };
  const found = { ...reference, target };
  const path = workingPath(context, found);
  const otherwise = target.endsWith(SKILL_FILE) ? 'Refer to that skill by its name.' : 'Copy it into the skill.';
  return {
    advice: `It exists at ${context.show(target)}. ${path ? pathAdvice(context, reference, path) : otherwise}`,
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
