// More findings of `broken-link`: paths that are only mentioned, but for which a second sign shows that they are meant
// to be files of the skill.
import { firstOfEach } from '../../base/collections';
import { matchesGlob } from '../../base/glob';
import { around } from '../../base/lines';
import { anyOf } from '../../base/patterns';
import { slice } from '../../base/span';
import { listOfFiles, quoted } from '../../base/wording';
import { isTestData } from '../../components/samples';
import type { FileStore } from '../../platform/file-store';
import { isInside } from '../../platform/paths';
import { isGeneratedName } from '../../platform/private-files';
import { classify } from '../../references/classify';
import type { Use } from '../../references/cues';
import { replacePath } from '../../references/edits';
import { type Document, hasExtension, type ResolvedPath } from '../../references/model';
import { fixedPartOf } from '../../references/resolve';
import { isSupplied } from '../../references/supplied-files';
import type { ReferenceContext } from '../context';
import { isBroken } from '../missing-files';
import { isInStep, workingPath } from '../path-findings';
import { defineRule } from '../rule';
import { brokenLink } from './broken-link';

const isUsedAs = (files: FileStore, document: Document, { path }: ResolvedPath, uses: readonly Use[]): boolean =>
  document.paths.some((other) => other.path === path && uses.includes(classify(files, document, other).use));

const COMES_WITH_SKILL = String.raw`(?:bundled|shipped|ships|included|comes|provided|packaged) (?:with|in|by|alongside) (?:this|the) (?:skill|plugin)\b`;
const CLAIM_AFTER = new RegExp(
  String.raw`^[\x60*]*,? (?:script |file )?\(?(?:(?:which |that )?(?:is )?${COMES_WITH_SKILL}|bundled\))`,
  'i',
);
const CLAIM_BEFORE = anyOf(
  [
    /\b(?:the|this skill's) bundled (?:(?:[\w-]+ )?(?:script|helper|tool|template|file|reference) )?[`*]+$/,
    /\bthis (?:skill|plugin) (?:bundles|ships(?: with)?|comes with) [`*]+$/,
  ],
  'i',
);

function isClaimedAsBundled(text: string, reference: ResolvedPath): boolean {
  const { before, after } = around(text, reference, 70);
  // A bare word such as mermaid.js may be the name of a library.
  const isMarked = reference.path.includes('/') || before.endsWith('`');
  // A build's output is called a bundle too.
  if (/^(?:dist|build)\//.test(reference.path)) return false;
  // In "the bundled `schema.js`", a bare name may just as well come with some other package.
  const isAmbiguous =
    !reference.path.includes('/') && /\bthe bundled [`*]+$/i.test(before) && !/^[`*]+ (?:script|helper)/.test(after);
  return (isMarked && CLAIM_AFTER.test(after)) || (CLAIM_BEFORE.test(before) && !isAmbiguous);
}

export const missingBundledFile = defineRule<ReferenceContext>({
  ...brokenLink,
  check(context) {
    const { files, document, show, report } = context;
    const { text, paths, origin } = document;
    const own = origin.plugin?.root ?? origin.skillFolder;
    if (!own) return;
    const claimed = paths.filter(
      (each) =>
        each.outcome === 'missing' && !each.isPattern && isClaimedAsBundled(text, each) && hasExtension(each.path),
    );
    for (const reference of firstOfEach(claimed, ({ path }) => path)) {
      const { path, target } = reference;
      const isNamesake = (file: string): boolean => files.path.basename(file) === files.path.basename(path);
      const namesakesIn = (folder: string): string[] => files.filesBelow(folder, isGeneratedName).filter(isNamesake);
      // A bare name does not say in which folder the file is. The repository is searched last, as it may be large.
      const isBare = !path.includes('/');
      if (isBare && origin.skillFolder && namesakesIn(origin.skillFolder).length > 0) continue;
      if (isSupplied(files, document, reference, target!) || isUsedAs(files, document, reference, ['example']))
        continue;
      if (paths.some((other) => other.path === path && isBroken(files, document, other))) continue;
      const top = origin.publication?.repository ?? own;
      const namesakes = namesakesIn(top).map((file) => files.path.join(top, file));
      if (isBare && namesakes.length > 0) continue;
      const only = namesakes.length === 1 && !isTestData(files.path, own, namesakes[0]!) ? namesakes[0] : undefined;
      const meant = only && workingPath(context, { ...reference, target: only });
      const advice = only ? `The only file with that name is ${show(only)}.` : 'Add the file or correct the path.';
      report(
        reference,
        `There is no file ${quoted(path, 100)}, although the text says that the skill includes it. ${advice}`,
        {
          fixes: meant
            ? [{ title: `Change to ${meant}`, likely: true, edits: [replacePath(text, reference, meant)] }]
            : [],
        },
      );
    }
  },
});

const PLACEHOLDER = /<[\w -]+>|\$?\{+[\w -]+\}+|\[[\w -]{4,}\]|\$(?:ARGUMENTS(?:\[\d\])?|\w+)/g;

/** The part of a pattern from its first placeholder or wildcard on, up to a file extension. */
const REST_OF_PATTERN = new RegExp(String.raw`^(?:${PLACEHOLDER.source}|[\w*./-])*\.[a-z]{1,5}(?![\w/*<{$-])`);

/** The words that make a relative path start in the plugin, and not in the user's project. */
const STARTS_IN_PLUGIN = /\b(?:plugin(?:'s)? (?:root|dir|folder)|(?:in|of) this plugin)/i;

/** Whether a pattern starts in a folder of the skill or its plugin. */
function startsInOwnFolder({ path }: FileStore, { text, origin }: Document, reference: ResolvedPath): boolean {
  const { outcome, target, from } = reference;
  const own = origin.plugin?.root ?? origin.skillFolder;
  if (!own || !target || /^(?:\.\/)?$/.test(fixedPartOf(reference)) || !isInside(path, own, from ?? target))
    return false;
  // A path that leaves its folder more often starts in the user's project.
  if (reference.root === '' && reference.path.startsWith('..')) return false;
  const { before, after } = around(text, reference);
  return outcome === 'found' || (outcome === 'wrong-folder' && STARTS_IN_PLUGIN.test(before + after));
}

export const patternWithoutMatch = defineRule<ReferenceContext>({
  ...brokenLink,
  check({ files, document, report }) {
    const { text, paths, origin } = document;
    // In a document, a pattern more often tells authors how to name their files.
    if (origin.role !== 'skill') return;
    const patterns = paths.filter(
      (each) => each.isPattern && each.form === 'text' && startsInOwnFolder(files, document, each),
    );
    for (const reference of firstOfEach(patterns, ({ path }) => path)) {
      const { path, target, start, end } = reference;
      const rest = REST_OF_PATTERN.exec(around(text, reference).after)?.[0];
      if (!rest) continue;
      const glob = (path.slice(fixedPartOf(reference).length) + rest).replace(PLACEHOLDER, '*');
      const present = files.filesBelow(target!, (name) => name.startsWith('.') || isGeneratedName(name));
      // A placeholder may also stand for several folders.
      const globs = [glob, glob.replace(/\*+/, '*/**/*')];
      if (present.some((file) => matchesGlob(file, globs))) continue;
      // Files of the same type show that the folder is in use, and is not one that a run fills.
      const others = present.filter((file) => files.path.extname(file) === files.path.extname(glob));
      if (others.length === 0 || isUsedAs(files, document, reference, ['output', 'example', 'forbidden', 'optional']))
        continue;
      if (classify(files, document, reference).use === 'mention') continue;
      const span = { start, end: end + rest.length };
      // Outside a step, a plain relative pattern more often shows how the user's files are to be named.
      const isNamingScheme =
        reference.root === '' && reference.outcome === 'found' && !isInStep(files, document, reference);
      report(
        span,
        `No file matches ${quoted(slice(text, span), 100)}, so the model finds nothing there. The folder has ${listOfFiles(others)}.`,
        { severity: isNamingScheme ? 'info' : undefined },
      );
    }
  },
});
