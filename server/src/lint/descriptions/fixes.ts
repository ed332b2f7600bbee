import type { Fix } from '../../base/finding';
import { lineEndOf } from '../../base/lines';
import { applyEdits, type Edit, insert, replace, slice, type Span, spanAt } from '../../base/span';
import { listOf } from '../../base/wording';
import type { DescriptionReading, Vagueness } from '../../prose/description';
import { possibleLanguages } from '../../prose/detect';
import { english } from '../../prose/languages/english';
import type { DescriptionPart } from '../../prose/languages/language';
import { openBlanksIn } from '../../prose/leftovers';
import type { Skill } from '../../skill/skill';
import { valueSpan } from '../spans';

const TITLES: Record<DescriptionPart, string> = { what: 'what', when: 'when', whenNot: 'when not' };
const NOT_WORTH_KEEPING: readonly (Vagueness | undefined)[] = ['placeholder', 'yaml-line', 'repeats-name'];
const SEVERAL_SENTENCES = /[.!?]\s+\S|[。！？]./;

/** Makes each blank a tab stop, and escapes the author's own text so that `$5` stays `$5`. */
function asSnippet(text: string): string {
  const escaped = text.replace(/[$}\\]/g, '\\$&');
  const stops = openBlanksIn(escaped).map(({ 0: blank, index }, stop) =>
    replace(spanAt(index, blank.length), `\${${stop + 1}:${blank}}`),
  );
  return applyEdits(escaped, stops);
}

/** Selects the first blank that is still open, and changes no word. Tab leads to the others on its line. */
export function nextBlankFixes(skill: Skill, value: Span): Fix[] {
  const written = slice(skill.text, value);
  const [first, ...others] = openBlanksIn(written);
  if (!first) return [];
  // An editor would indent the further lines of a snippet again, so it ends on the line where it starts.
  const last = others.findLast(
    ({ 0: blank, index }) => !written.slice(first.index, index + blank.length).includes('\n'),
  );
  const { 0: lastBlank, index: lastIndex } = last ?? first;
  const span = { start: value.start + first.index, end: value.start + lastIndex + lastBlank.length };
  const text = slice(skill.text, span).replace(/\s*\n\s*/g, ' ');
  return [
    { title: 'Go to the blank to fill in', edits: [replace(span, text)], snippet: asSnippet(text), onlySelects: true },
  ];
}

/** Adds a sentence with a blank for each missing part, in the description's language. */
export function blankFixes(
  skill: Skill,
  { language: own = english, vagueness }: DescriptionReading,
  parts: readonly DescriptionPart[],
): Fix[] {
  if (!skill.frontmatter?.field('description')?.raw) return [];
  const span = valueSpan(skill, 'description');
  const written = slice(skill.text, span).trimEnd();
  // A note such as "Fill this in later" may follow sentences that the author wants to keep.
  const isReplaced = NOT_WORTH_KEEPING.includes(vagueness) && !SEVERAL_SENTENCES.test(skill.description.trim());
  // A word such as TODO tells nothing of the author's language.
  const language = isReplaced ? (possibleLanguages(`${skill.description} ${skill.body.slice(0, 500)}`)[0] ?? own) : own;
  const gap = language.stem ? ' ' : '';
  const sentences = parts.map((part) => language.blanks[part]).join(gap);
  const fixWith = (edit: Edit): Fix[] => [
    {
      title: `Add sentences for ${listOf(parts.map((part) => TITLES[part]))}`,
      edits: [edit],
      snippet: asSnippet(edit.text),
    },
  ];
  if (isReplaced) return fixWith(replace(spanAt(span.start, written.length), `"${sentences}"`));

  const isQuoted = /^["']/.test(written);
  // Whatever follows a colon in plain YAML would start a map.
  if (/^[[{]/.test(written) || (!isQuoted && !/^[|>]/.test(written) && written.endsWith(':'))) return [];
  const fullStop = /[.!?:。！？：]["'”»)]?$/.test(skill.description.trim()) ? '' : sentences.at(-1)!;
  return fixWith(insert(span.start + written.length - (isQuoted ? 1 : 0), fullStop + gap + sentences));
}

/** Starts a file that has no frontmatter with one whose description is left to fill in. */
export function frontmatterFixes({ frontmatter, text }: Skill, folderName = ''): Fix[] {
  if (frontmatter) return [];
  const { blanks, stem } = (text.trim() && possibleLanguages(text.slice(0, 500))[0]) || english;
  const name = /^[a-z][a-z\d]*(?:-[a-z\d]+)*$/.test(folderName) ? [`name: ${folderName}`] : [];
  const description = `description: "${[blanks.what, blanks.when].join(stem ? ' ' : '')}"`;
  const added = ['---', ...name, description, '---', '', ''].join(lineEndOf(text));
  return [{ title: 'Add frontmatter', edits: [insert(0, added)], snippet: asSnippet(added) }];
}
