import { groupBy } from '../../base/collections';
import { around } from '../../base/lines';
import { nearMiss, quoted } from '../../base/wording';
import { relativeWithSlashes } from '../../platform/paths';
import { GENERATED_FOLDERS } from '../../platform/private-files';
import { realSpelling } from '../../platform/spelling';
import { SKILL_FILE } from '../../skill/file-name';
import { hasEnding } from '../../skill/paths';
import { isFollowedByAgent, respell, spellingOf } from '../../skill/references';
import { furtherOnes, isTutorial, type ReferenceContext } from '../references/context';
import { isExample, isInInstallSection, isStandIn, mayBeAbsent } from '../references/examples';
import type { Resolved } from '../references/resolve';
import { defineRule } from '../rule';

/** By convention these are a skill's own folders, and rarely a project's. */
const OWN_FOLDERS = ['references', 'reference', 'resources'];

/** A link that shows the form of what the model is to write. */
const SHOWS_FORM = /\b(?:as|like|format|syntax|form|e\.g\.|example)[:,]? +!?\[[^\]]*\]\($/i;

const firstSegmentOf = (path: string): string => path.replace(/^\.\//, '').split('/', 1)[0]!;

/** Whether a path outside a link can only mean a file of the skill or its plugin. */
function meansOwnFile({ files, places }: ReferenceContext, reference: Resolved): boolean {
  const { path, root, runner, form, target } = reference;
  if (isFollowedByAgent(reference)) return runner !== undefined || (root !== '' && form !== 'hook');
  if (!hasEnding(path) || (form === 'fenced' && runner === undefined && root === '')) return false;
  const first = firstSegmentOf(path);
  const hasFolder = (base: string | undefined): boolean =>
    base !== undefined && files.spelling(base, first)?.kind === 'folder';
  if (root !== '') return true;
  if (first === '..') return form === 'code' && /\/(?:SKILL\.md$|references?\/)/.test(target!.replaceAll('\\', '/'));
  if (first.startsWith('.') || !path.includes('/')) return false;
  return OWN_FOLDERS.includes(first)
    ? path.endsWith('.md') || hasFolder(places.skillFolder)
    : form !== 'prose' && places.role === 'skill' && hasFolder(places.skillFolder);
}

/** As in "the `pricing` skill has the table in `references/rates.md`". */
function isOfNamedSkill({ text, files, places }: ReferenceContext, { start, end, path }: Resolved): boolean {
  const words = text.slice(Math.max(0, start - 200), end + 80).match(/[\w-]+/g) ?? [];
  return words.flatMap((word) => places.folderOfSkill(word) ?? []).some((folder) => realSpelling(files, folder, path));
}

function isBroken(context: ReferenceContext, reference: Resolved): boolean {
  const { text, places } = context;
  if (reference.outcome !== 'missing' || reference.isPattern || reference.form === 'sample') return false;
  if (isStandIn(reference) && !isFollowedByAgent(reference)) return false;
  if (reference.form !== 'link') {
    if (!meansOwnFile(context, reference) || mayBeAbsent(text, reference)) return false;
    return (
      isFollowedByAgent(reference) ||
      !(isTutorial(context) || isOfNamedSkill(context, reference) || isInInstallSection(text, reference))
    );
  }
  if (!hasEnding(reference.path) && !/^\.|\/$/.test(reference.path)) return false;
  const isInOwnFolder = OWN_FOLDERS.includes(firstSegmentOf(reference.path));
  return (
    isInOwnFolder ||
    !(SHOWS_FORM.test(around(text, reference).before) || (places.role === 'document' && isExample(text, reference)))
  );
}

/** One missing file is one fault, in however many of a skill's documents it is named. */
function isReportedEarlier(context: ReferenceContext, { target, path, form }: Resolved): boolean {
  // Outside links, a document may count a path from the skill's folder.
  const isSame = (other: Resolved): boolean => other.target === target || (form !== 'link' && other.path === path);
  return context.earlier.some(({ skill, places, references }) =>
    references.some((other) => isSame(other) && isBroken({ ...context, text: skill.text, places }, other)),
  );
}

/** A bare `README.md` or `skill.md` is more likely a word than this skill's file in another case. */
const isMisspelt = ({ outcome, form, path }: Resolved): boolean =>
  outcome === 'misspelt' &&
  form !== 'sample' &&
  (form === 'link' || (hasEnding(path) && !/^(?:readme|skill|claude|agents)\.md$/i.test(path)));

function effectOf({ form, runner }: Resolved): string {
  if (form === 'hook') return 'this hook fails';
  if (form === 'server') return 'this server does not start';
  if (form === 'injected') return 'the command fails and aborts the invocation';
  return runner === undefined ? 'the model cannot read it' : 'the model cannot run it';
}

/** The path that was probably meant: that of the skill's only file of this name, or one with a slip in the name. */
function meantPath(
  { files, places }: ReferenceContext,
  reference: Resolved,
): { path: string; hasMoved: boolean } | undefined {
  const { path } = files;
  const { target, root, form } = reference;
  const name = path.basename(target!);
  const { skillFolder } = places;
  const [only, another] = skillFolder
    ? files
        .filesBelow(skillFolder, (each) => GENERATED_FOLDERS.has(each))
        .filter((file) => path.basename(file) === name && name !== SKILL_FILE)
    : [];
  if (only && !another && (root === '' || root.includes('SKILL')) && form !== 'hook') {
    const fromDocument =
      form === 'link' && root === ''
        ? relativeWithSlashes(path, path.dirname(places.file), path.join(skillFolder!, only))
        : only;
    return { path: spellingOf({ ...reference, path: fromDocument }), hasMoved: true };
  }
  const meant = nearMiss(
    name,
    files.list(path.dirname(target!)).map((each) => each.name),
  );
  return meant ? { path: spellingOf(reference).replace(/[^/]*$/, () => meant), hasMoved: false } : undefined;
}

export const brokenLink = defineRule<ReferenceContext>({
  id: 'broken-link',
  severity: 'warning',
  why:
    'The model follows a link or runs a script, finds nothing, and guesses. The Markdown files that a skill leads to, hooks and MCP servers are checked too. ' +
    "A path outside a link is reported only if it must mean one of the skill's own files.",
  example: { bad: 'See the [zone table](references/Zones.md).', good: 'See the [zone table](references/zones.md).' },
  check(context) {
    const { references, files, text, report } = context;
    const { path } = files;
    for (const reference of references.filter(isMisspelt)) {
      const spelt = spellingOf({ ...reference, path: reference.spelt! });
      report(reference, `The file is spelt ${quoted(spelt, 100)}, so on Linux the model will not find it.`, {
        fixes: [{ title: `Change to ${spelt}`, edits: [respell(text, reference, spelt)] }],
      });
    }
    const broken = references
      .filter((reference) => isBroken(context, reference) && !isReportedEarlier(context, reference))
      .map((reference) => ({ reference, meant: meantPath(context, reference) }));
    // A folder that was renamed is one fault, however many paths lead into it.
    for (const group of groupBy(broken, ({ reference, meant }) =>
      meant?.hasMoved ? path.dirname(reference.target!) : reference.target,
    ).values()) {
      const { reference, meant } = group[0]!;
      const edits = group.flatMap((each) => (each.meant ? [respell(text, each.reference, each.meant.path)] : []));
      const advice = meant ? `Did you mean ${meant.path}?` : 'Add the file or correct the path.';
      report(
        reference,
        `There is no file ${quoted(spellingOf(reference), 100)}, so ${effectOf(reference)}. ${advice}${furtherOnes(group)}`,
        {
          fixes: meant ? [{ title: `Change to ${meant.path}`, edits }] : [],
        },
      );
    }
  },
});
