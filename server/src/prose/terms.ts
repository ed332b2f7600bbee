import { perObject, perText } from '../base/memo';
import { wordsOf } from './detect';
import { english } from './languages/english';
import type { Language } from './languages/language';
import { VOCABULARIES } from './vocabularies.generated.mjs';

/** vocabulary/README.md explains these. `abstract` and `narrow` words are in no list. */
export type WordClass =
  'stop' | 'frame' | 'filler' | 'praise' | 'empty' | 'plain' | 'action' | 'field' | 'everyday' | 'abstract' | 'narrow';

export interface Term {
  readonly word: string;
  readonly stem: string;
  /** The same for words that mean the same. */
  readonly sense: string;
  readonly kind: WordClass;
  /** It is in the lists of the text's own language. */
  readonly isOwn: boolean;
}

const SHORTEST_COMPOUND_PART = 3;

const LONGEST_WORD = 40;

const vocabularyOf = perObject((language: Language) => {
  // The same beginnings are tried in many compounds, and stemming is slow.
  const stem = perText(language.stem ?? ((word: string): string => word));
  const lists = VOCABULARIES[language.code]!;
  const classes = new Map<string, WordClass>();
  for (const [kind, stems] of Object.entries(lists.classes))
    for (const known of stems.split(' ')) classes.set(known, kind as WordClass);
  const senses = new Map<string, string>();
  for (const stems of lists.same.map((line) => line.split(' ')))
    for (const known of stems) senses.set(known, stems[0]!);
  return { stem, classes, senses, stopWords: new Set(lists.stop.split(' ')) };
});

/** The classes of the parts of a word such as "Arbeitsablaufoptimierung", if they are all known. */
function partsOf(word: string, language: Language, most = 4): WordClass[] | undefined {
  const { stem, classes } = vocabularyOf(language);
  for (let cut = SHORTEST_COMPOUND_PART; most > 1 && cut < word.length - SHORTEST_COMPOUND_PART; cut++) {
    const [head, tail] = [word.slice(0, cut), word.slice(cut)];
    const first = classes.get(stem(head)) ?? (head.endsWith('s') ? classes.get(stem(head.slice(0, -1))) : undefined);
    const last = first && classes.get(stem(tail));
    const rest = first && (last ? [last] : partsOf(tail, language, most - 1));
    if (rest) return [first, ...rest];
  }
  return undefined;
}

/** A compound says nothing if its parts say nothing. With a subject in it, it is narrower than that subject alone. */
function compoundClassOf(word: string, language: Language): WordClass | undefined {
  const parts = language.compounds && word.length <= LONGEST_WORD ? partsOf(word, language) : undefined;
  if (!parts || parts.includes('everyday')) return undefined;
  if (parts.includes('field')) return 'everyday';
  if (parts.includes('praise')) return 'praise';
  return parts.every((kind) => kind === 'plain' || kind === 'action') ? undefined : 'plain';
}

function termOf(word: string, language: Language): Term {
  const { stem: stemOf, classes, senses, stopWords } = vocabularyOf(language);
  if (stopWords.has(word) || /^(?:.|\d+x?|ll|re|ve)$/.test(word))
    return { word, stem: word, sense: word, kind: 'stop', isOwn: true };
  const stem = word.length > LONGEST_WORD ? word : stemOf(word);
  const sense = senses.get(stem) ?? stem;
  const kind = classes.get(word) ?? classes.get(stem) ?? compoundClassOf(word, language);
  if (kind) return { word, stem, sense, kind, isOwn: true };
  // Authors mix English words into every language.
  const asEnglish = language !== english && !/[^a-z]/.test(word) ? termsOfWords([word], english)[0]!.kind : 'narrow';
  const isAbstract = asEnglish === 'narrow' && language.abstractEnding?.test(word);
  return { word, stem, sense, kind: isAbstract ? 'abstract' : asEnglish, isOwn: false };
}

const termsIn = perObject((language: Language) => perText((word) => termOf(word, language)));

const termsOfWords = (words: readonly string[], language: Language): Term[] => words.map(termsIn(language));

/** How many of a text's words are in the language's own lists. Single letters and numbers tell nothing. */
export function knownWordsIn(words: readonly string[], language: Language): number {
  return termsOfWords(words, language).filter(({ word, isOwn }) => isOwn && /\D./.test(word)).length;
}

/** Cuts the known words out of unspaced text, longest first. What is left counts in pairs of characters. */
function termsOfRun(run: string, language: Language): Term[] {
  const { classes, stopWords } = vocabularyOf(language);
  const terms: Term[] = [];
  let unknown = '';
  const flush = (): void => {
    const pieces = /^[\u30a0-\u30ff]+$/.test(unknown) ? [unknown] : (unknown.match(/..?/g) ?? []);
    for (const word of pieces)
      terms.push({ word, stem: word, sense: word, kind: word.length > 1 ? 'narrow' : 'abstract', isOwn: false });
    unknown = '';
  };
  for (let at = 0; at < run.length;) {
    let length = Math.min(9, run.length - at);
    while (length > 0 && !classes.has(run.slice(at, at + length)) && !stopWords.has(run.slice(at, at + length)))
      length--;
    const word = run.slice(at, at + Math.max(1, length));
    // A known single character next to an unknown one is more likely half of an unknown word.
    if (length === 0 || (length === 1 && unknown.length % 2 === 1)) unknown += word;
    else {
      flush();
      terms.push({ word, stem: word, sense: word, kind: classes.get(word) ?? 'stop', isOwn: true });
    }
    at += word.length;
  }
  flush();
  return terms;
}

/** C, C# and C++ would otherwise be the same word. */
export const spellOutSymbols = (text: string): string =>
  text.replace(/\b(?:[CF]#|C\+\+)/g, (name) => (name === 'C++' ? 'cpp' : `${name[0]}sharp`));

/** The words of a text that are not mere grammar, each with its class. */
export function termsOf(text: string, language: Language, words = wordsOf(text)): Term[] {
  const praised = language.slogans ? text.replace(language.slogans, 'great') : text;
  const plain = spellOutSymbols(praised);
  const terms = termsOfWords(plain === text ? words : wordsOf(plain), language.stem ? language : english);
  for (const run of language.stem ? [] : (text.match(/[\u30a0-\u30ff]+|[\u3005\u3400-\u9fff]+/g) ?? []))
    terms.push(...termsOfRun(run, language));
  return terms.filter(({ kind }) => kind !== 'stop');
}
