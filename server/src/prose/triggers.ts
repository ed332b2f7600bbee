import { uniqueBy } from '../base/collections';
import { matchesFrom } from '../base/patterns';
import { english } from './languages/english';
import type { Language } from './languages/language';
import { termsOf } from './terms';

/** A request that a description quotes as a reason to use the skill. */
export interface TriggerPhrase {
  readonly text: string;
  /** The same for phrases that differ only in letter case, punctuation or articles. */
  readonly key: string;
}

const QUOTATION = new RegExp(
  [
    /"[^"]{1,120}"/,
    /[“„][^“”„]{1,120}[”“]/,
    /[«「『][^«»「」『』]{1,120}[»」』]/,
    // A single quote next to a letter is an apostrophe, as in 'it's slow'.
    /(?<![\wÀ-ÿ])['‘](?:[^'‘’]|(?<=\w)['’](?=\w)){1,120}['’](?![\wÀ-ÿ])/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);
const CLAUSE = /(?:[^.;!?。；！？]|[.!?](?=\S)|(?<=\be\.g|\bi\.e|\bz\. ?B|\bz|\bex|\bej)\.)+/g;
/** Labels that authors write in English whatever their own language is. */
const ENGLISH_LABEL = /\buse (?:when|for)|\btrigger|\bkeywords/i;
/** A description that asks "Build broken?" names the situation in which it applies. */
const QUESTION = /\?(?:\s|$)|？/;
/**
 * What may follow a wide trigger without narrowing it: punctuation, a conjunction, or the rest of "always use this
 * skill".
 */
const UNQUALIFIED =
  /^(?: (?:this skill|this|it|at all|you \w+|the user \w+|verwenden|nutzen|einsetzen))?\s*(?:$|[,:(—–]|- |(?:and|or|und|oder|et|ou|y|o) )/i;

export const quotationsIn = (text: string): string[] => (text.match(QUOTATION) ?? []).map((each) => each.slice(1, -1));

/** Whether the text names requests or situations. Questions and lists of quoted phrases do so in any language. */
export const saysWhen = (text: string, language: Language): boolean =>
  language.saysWhen.test(text) || ENGLISH_LABEL.test(text) || QUESTION.test(text) || quotationsIn(text).length > 1;

export interface Clause {
  readonly text: string;
  /** The clause with its quotations blanked out. It starts where `text` does. */
  readonly masked: string;
  /** The same without the white space around it. */
  readonly unquoted: string;
}

/** Splits at full stops and semicolons outside quotations. */
export function clausesOf(text: string): Clause[] {
  const masked = text.replace(QUOTATION, (quotation) => {
    // In American punctuation, the full stop of the sentence stands inside the last quotation.
    const ending = quotation.at(-2) === '.' ? '.' : ' ';
    return ' '.repeat(quotation.length - 1) + ending;
  });
  return matchesFrom(masked, CLAUSE).map(({ 0: unquoted, index }) => ({
    text: text.slice(index, index + unquoted.length + 1),
    masked: unquoted,
    unquoted: unquoted.trim(),
  }));
}

const keyOf = (phrase: string): string =>
  phrase
    .toLowerCase()
    .split(/[\s,.:;!?、。，！？]+/)
    .filter((word) => !/^(?:|an?|the|my|our|this|please)$/.test(word))
    .join(' ');

export const quotedPhrasesIn = (text: string): TriggerPhrase[] =>
  quotationsIn(text).map((phrase) => ({ text: phrase.trim().replace(/[,.]$/, ''), key: keyOf(phrase) }));

/** The phrases that are quoted in a clause that says when to use the skill, and not in one that says when not to. */
export function triggerPhrasesIn(text: string, language: Language): TriggerPhrase[] {
  if (quotationsIn(text).length === 0) return [];
  const phrases = clausesOf(text)
    .filter(({ unquoted }) => saysWhen(unquoted, language))
    .filter(({ unquoted }) => !language.saysWhenNot.test(unquoted.replace(/\bonly\b/gi, '')))
    .filter(({ unquoted }) => language === english || !/\b(?:not|never|skip)\b/i.test(unquoted))
    .flatMap((clause) => quotedPhrasesIn(clause.text));
  return uniqueBy(phrases, ({ key }) => key);
}

/** A trigger such as "any text" that nothing narrows: neither a specific word in it, nor the words that follow it. */
export function broadTriggerIn(text: string, language: Language): string | undefined {
  if (!language.broad.test(text)) return undefined;
  for (const { unquoted } of clausesOf(text)) {
    const match = language.broad.exec(unquoted);
    if (!match || !saysWhen(unquoted, language)) continue;
    const end = match.index + match[0].length;
    const trigger = unquoted.slice(match.index, end);
    const isNarrowed =
      language.stem &&
      (termsOf(trigger, language).some(({ kind }) => kind === 'narrow') || !UNQUALIFIED.test(unquoted.slice(end)));
    if (!isNarrowed) return trigger;
  }
  return undefined;
}
