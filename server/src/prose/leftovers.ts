import { unique } from '../base/collections';
import { lazy } from '../base/memo';
import { matchesOpeningWith } from '../base/patterns';
import { capitalise } from '../base/wording';
import { wordsOf } from './detect';
import { LANGUAGES } from './languages';
import { english } from './languages/english';
import type { Language } from './languages/language';
import type { Term } from './terms';

/** Text in the description field that was never meant as a description. */
export type Leftover = 'placeholder' | 'yaml-line' | 'repeats-name';

const IN_BRACKETS = /^(?:\[[^\]]*\]|\{\{?[^}]*\}\}?|<[^>]*>|\$\{[^}]*\})\.?$/;
const YAML_LINE =
  /^(?:name|version|author|license|title|tags|metadata|category|homepage|allowed-tools|emoji|slug|type|status): \S/i;
const LONGEST_YAML_LINE = 80;
const MAX_WORDS_IN_TITLE = 6;

/** The bracketed parts of every language's blanks. An author may have wrapped one over two lines. */
const anyBlank = lazy(() => {
  const sentences = LANGUAGES.flatMap(({ blanks }) => Object.values(blanks));
  const prompts = sentences.map((sentence) => /\[(.*)\]/.exec(sentence)![1]!.replaceAll(' ', String.raw`\s+`));
  return new RegExp(String.raw`\[(?:${prompts.join('|')})\]`, 'g');
});

/** The blanks that a quick fix has inserted and the author has not filled in yet. */
export const openBlanksIn = (text: string): RegExpExecArray[] => matchesOpeningWith(text, '[', anyBlank());

function isPlaceholder(text: string, language: Language): boolean {
  const hasNoLetter = !/[a-zª-\u1fff\u3040-\ud7af]/i.test(text);
  return hasNoLetter || IN_BRACKETS.test(text) || [language, english].some(({ placeholder }) => placeholder.test(text));
}

/** A heading that was copied, such as "Wiring Verification". */
function isTitle(text: string, terms: readonly Term[]): boolean {
  const isCapitalised = ({ word }: Term): boolean =>
    text.includes(capitalise(word)) || text.includes(word.toUpperCase());
  return terms.length > 1 && terms.length <= MAX_WORDS_IN_TITLE && !/[.,]/.test(text) && terms.every(isCapitalised);
}

/** What generators put in front of a skill's name to make a sentence of it. */
const GENERATED_OPENING = /^[Uu]se (?:this )?(?:skill )?(?:when working (?:with|on)|for) [a-z\d -]+\.?$/;

/** Whether a description that repeats the name was written as a sentence, and not copied from a heading or generated. */
export const isWrittenByAuthor = (text: string, terms: readonly Term[]): boolean =>
  text.includes(' ') && !isTitle(text, terms) && !GENERATED_OPENING.test(text);

/** Whether the author has made a sentence of a specific name, as in "Use this when scaffolding a Django app". */
function isOwnSentence(text: string, language: Language, terms: readonly Term[]): boolean {
  const isSpecific = terms.some(({ kind }) => kind === 'narrow' || kind === 'everyday');
  if (!isSpecific || !isWrittenByAuthor(text, terms)) return false;
  return language.saysWhen.test(text) || terms.every(({ kind }) => kind !== 'frame' && kind !== 'filler');
}

function repeatsName(
  text: string,
  language: Language,
  terms: readonly Term[],
  name: string,
  nameTerms: readonly Term[],
): boolean {
  const nameStems = unique(nameTerms.map(({ stem }) => stem));
  const repeated = nameStems.filter((stem) => terms.some((term) => term.stem === stem));
  const added = terms.filter(({ stem, kind }) => !nameStems.includes(stem) && kind !== 'frame' && kind !== 'praise');
  if (repeated.length === 0 || repeated.length < nameStems.length / 2) return false;
  // A name that is a whole task, such as create-spring-boot-project, says enough.
  const isTask = terms[0]?.kind === 'action' && terms.some(({ kind }) => kind === 'narrow') && text.includes(' ');
  if (isTask) return false;
  if (isOwnSentence(text, language, terms)) return false;
  if (added.length === 0) return repeated.length > nameStems.length / 2;
  if (language === english && isTitle(text, terms)) return added.every(({ kind }) => kind !== 'narrow');
  // A generator puts the whole name into a sentence of its own.
  const nameWords = wordsOf(name);
  const isPasted = nameWords.length > 1 && wordsOf(text).join(' ').includes(nameWords.join(' '));
  return isPasted && added.every(({ kind }) => kind === 'filler');
}

export function leftoverOf(
  text: string,
  language: Language,
  terms: readonly Term[],
  name: string,
  nameTerms: readonly Term[],
): Leftover | undefined {
  if (isPlaceholder(text, language)) return 'placeholder';
  if (YAML_LINE.test(text) && text.length <= LONGEST_YAML_LINE) return 'yaml-line';
  return repeatsName(text, language, terms, name, nameTerms) ? 'repeats-name' : undefined;
}
