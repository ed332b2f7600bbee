import { unique } from '../base/collections';
import { lineEndOf } from '../base/lines';
import { slice, type Span } from '../base/span';
import { anchorOf, subsectionsOf, type Section } from '../markdown/sections';
import { pointersIn } from '../prose/pointers';
import { sectionCues } from '../prose/section-cues';
import { referenceMaterialOf } from './reference-material';
import type { Skill } from './skill';
import { bodyLanguagesOf } from './structure';

export const REFERENCES_FOLDER = 'references';

const LONGEST_FILE_NAME = 50;

/** The name of a section's file, without the extension. A long heading is cut between two words. */
export function fileStemOf({ title, parent }: Section): string {
  // A subsection called "Flags" needs its parent's heading to be told from the next one.
  const name = parent?.parent && /^[\w-]+$/.test(title) ? `${parent.title} ${title}` : title;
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

/** A section that goes to a file of its own, apart from the subsections in `staying`. */
export interface Excerpt {
  readonly section: Section;
  readonly staying: readonly Section[];
}

/** The stretches of text that leave the body. The first starts with the section's heading. */
export function spansOf({ section, staying }: Excerpt): Span[] {
  if (staying.length === 0) return [section];
  const stays = new Set(staying);
  const subsections = subsectionsOf(section);
  const introduction = section.blocks.findLast(({ kind, start }) => kind !== 'rule' && start < subsections[0]!.start);
  return [
    { start: section.start, end: (introduction ?? section.heading).end },
    ...subsections.filter((each) => !stays.has(each)),
  ];
}

/** A short plain sentence, with no link, that is not cut off from something it introduces. */
const SUMMARY = /^[^\n*>[\]"“„]{20,200}[.。]$/;

/** A line such as `**Cover letter** (template):`, which serves as a subheading. */
const LABEL = /^\*\*([^*\n[\]]{3,80}?):?\*\*[^\n.]{0,20}$/;

/** The author's own opening sentence tells the model best what the section is good for. */
function summaryOf(skill: Skill, { blocks: [first, second] }: Section): string[] {
  const text = first?.kind === 'paragraph' && second ? slice(skill.text, first) : '';
  return SUMMARY.test(text) && !sectionCues().crossReference.test(text) ? [text] : [];
}

function topicsOf(skill: Skill, { section, staying }: Excerpt): string[] {
  const stays = new Set(staying);
  const subsections = subsectionsOf(section);
  if (subsections.length > 0) return subsections.filter((each) => !stays.has(each)).map(({ title }) => title);
  const labels = section.blocks.flatMap((block) => LABEL.exec(slice(skill.text, block))?.[1] ?? []);
  // Labels that repeat, such as "Input" and "Output", are no topics.
  return labels.length > 1 && unique(labels).length === labels.length ? labels : [];
}

/** What is left of an excerpt that has moved to `target`: its heading, and a sentence that points to the file. */
export function stubOf(skill: Skill, excerpt: Excerpt, target: string): string {
  const { section, staying } = excerpt;
  const pointers = pointersIn(bodyLanguagesOf(skill)[0]);
  const link = `[${target}](${target})`;
  const eol = lineEndOf(skill.text);
  const paragraphs = [slice(skill.text, section.heading)];
  if (staying.length === 0 && !referenceMaterialOf(skill).whole.has(section)) paragraphs.push(pointers.read(link));
  else {
    const list = topicsOf(skill, excerpt)
      .map((topic) => `- ${topic}`)
      .join(eol);
    paragraphs.push(...summaryOf(skill, section), ...(list ? [pointers.seeTopics(link), list] : [pointers.see(link)]));
  }
  return paragraphs.join(eol + eol);
}
