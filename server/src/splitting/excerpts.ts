import { groupBy, sum, unique } from '../base/collections';
import { lineEndOf } from '../base/lines';
import { perParse } from '../base/memo';
import { slice } from '../base/span';
import { anchorOf, introductionOf, subsectionsOf, type Section } from '../markdown/sections';
import { pointersIn } from '../prose/pointers';
import { sectionCues } from '../prose/section-cues';
import { estimateTokens, type Tokenizer } from '../prose/tokens';
import { LINK_PLACEHOLDER } from '../protocol/changes';
import { referenceMaterialOf } from './reference-material';
import type { Skill } from '../skill/skill';
import { bodyLanguagesOf, structureOf } from '../skill/structure';

export const REFERENCES_FOLDER = 'references';

const LONGEST_FILE_NAME = 50;

const sectionsByTitle = perParse((skill: Skill) => groupBy(structureOf(skill).sections, ({ title }) => title));

/** The name of a section's file, without the extension. A long heading is cut between two words. */
export function fileStemOf(skill: Skill, { title, parent }: Section): string {
  // A subsection called "Flags" needs its parent's heading to be told from the next one.
  const isAmbiguous = /^[\w-]+$/.test(title) || sectionsByTitle(skill).get(title)!.length > 1;
  const name = parent?.parent && isAmbiguous ? `${parent.title} ${title}` : title;
  const [first = '', ...others] = anchorOf(name.replace(/^\d+[.)] /, '').replace(/[/.]/g, ' '))
    .split('-')
    .filter(Boolean);
  let stem = [...first].slice(0, LONGEST_FILE_NAME).join('');
  for (const word of others) {
    if (stem.length + word.length >= LONGEST_FILE_NAME) break;
    stem += `-${word}`;
  }
  // Windows reserves some names, and agents load a file with one of the others by themselves.
  const isReserved = /^(?:con|prn|aux|nul|com\d|lpt\d|skill|agents|claude|gemini)$/.test(stem);
  return isReserved ? `${stem}-section` : stem || 'section';
}

/** What goes to one file: a whole section, or some of its subsections. */
export interface Excerpt {
  readonly section: Section;
  /** If only these move, the section's introduction stays, as it is also that of the other subsections. */
  readonly subsections?: readonly Section[];
  /** The author's own sentence that points to the file, with a placeholder for the link. */
  readonly pointer?: string;
}

export const leavingSections = ({ section, subsections }: Excerpt): readonly Section[] => subsections ?? [section];

/** A section's size, with its heading and its subsections. */
export const sectionTokens = (skill: Skill, section: Section, tokenizer: Tokenizer): number =>
  estimateTokens(slice(skill.text, section), tokenizer);

export const excerptTokens = (skill: Skill, excerpt: Excerpt, tokenizer: Tokenizer): number =>
  sum(leavingSections(excerpt).map((section) => sectionTokens(skill, section, tokenizer)));

/** A short plain sentence, with no link, that is not cut off from something it introduces. */
const SUMMARY = /^[^\n*>[\]"“„]{20,200}[.。]$/;

/** A line such as `**Cover letter** (template):`, which serves as a subheading. */
const LABEL = /^\*\*([^*\n[\]]{3,80}?):?\*\*(?: ?\([^\n]*\))?:?$/;

/** The author's own opening sentence tells the model best what the section is good for. */
function summaryOf(skill: Skill, { blocks: [first, second] }: Section): string[] {
  const text = first?.kind === 'paragraph' && second ? slice(skill.text, first) : '';
  return SUMMARY.test(text) && !sectionCues().crossReference.test(text) ? [text] : [];
}

/** What the file holds, or nothing if a list would tell only half of it. */
function topicsOf(skill: Skill, excerpt: Excerpt): string[] {
  const { section } = excerpt;
  if (excerpt.subsections) return excerpt.subsections.map(({ title }) => title);
  const subsections = subsectionsOf(section);
  if (subsections.length > 0) {
    const introduction = introductionOf(section);
    // A single subsection tells what the file holds only if nothing else is in it.
    const isComplete = introduction.every(
      ({ kind }) => kind === 'rule' || (kind === 'paragraph' && subsections.length > 1),
    );
    return isComplete ? subsections.map(({ title }) => title) : [];
  }
  const bold = section.blocks.map((block) => slice(skill.text, block)).filter((text) => text.startsWith('**'));
  const labels = bold.flatMap((text) => LABEL.exec(text)?.[1] ?? []);
  // Labels that repeat, such as "Input" and "Output", are no topics.
  return labels.length > 1 && unique(labels).length === bold.length ? labels : [];
}

/** Anything else must be read as surely as before, so its pointer neither sums it up nor lists its topics. */
const isLookedUp = (skill: Skill, { section, subsections }: Excerpt): boolean =>
  subsections !== undefined || referenceMaterialOf(skill).whole.has(section);

/** The sentence that points to an excerpt's file, with a placeholder for the link. */
export function pointerOf(skill: Skill, excerpt: Excerpt): string {
  if (excerpt.pointer !== undefined) return excerpt.pointer;
  const pointers = pointersIn(bodyLanguagesOf(skill)[0]);
  if (!isLookedUp(skill, excerpt)) return pointers.read(LINK_PLACEHOLDER);
  return topicsOf(skill, excerpt).length > 0 ? pointers.seeTopics(LINK_PLACEHOLDER) : pointers.see(LINK_PLACEHOLDER);
}

/**
 * What stands for an excerpt that has moved to `target`: a sentence that points to the file. It comes below the
 * section's heading, which is included if the whole section has moved.
 */
export function stubOf(skill: Skill, excerpt: Excerpt, target: string): string {
  const { section, subsections } = excerpt;
  const eol = lineEndOf(skill.text);
  const isReference = isLookedUp(skill, excerpt);
  const topics = isReference ? topicsOf(skill, excerpt) : [];
  return [
    ...(subsections ? [] : [slice(skill.text, section.heading)]),
    ...(isReference && !subsections ? summaryOf(skill, section) : []),
    pointerOf(skill, excerpt).replaceAll(LINK_PLACEHOLDER, () => `[${target}](${target})`),
    ...(topics.length > 0 ? [topics.map((topic) => `- ${topic}`).join(eol)] : []),
  ].join(eol + eol);
}
