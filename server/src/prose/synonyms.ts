// The English and German words that name the same subject in a wish about an answer.
import { lazy } from '../base/memo';
import { wordList } from '../base/patterns';

/**
 * Choices that exclude each other although their names share no word. Each inner text is one choice in its spellings.
 * A dimension with two choices lets "not long" mean "short".
 */
export const DIMENSIONS: Readonly<Record<string, readonly string[]>> = {
  length: [
    'short shorter shorten brief briefer briefly concise concisely terse succinct kurz kurze kurzen kürzer kürzere knapp knappe knapper',
    'long longer fuller expand depth lengthy verbose wordy detail details detailed thorough elaborate lang lange langen länger längere ausführlich ausführliche ausführlicher ausführlichere detailliert',
  ],
  tone: [
    'formal formally förmlich formell sieze siez siezen gesiezt',
    'informal informally casual casually locker duze duz duzen geduzt',
  ],
  distance: ['km kilometre kilometres kilometer kilometers kilometern', 'mile miles meile meilen'],
  units: ['metric metrisch metrische', 'imperial imperiale'],
  temperature: ['celsius', 'fahrenheit', 'kelvin'],
  indentation: ['tabs tabulatoren', 'spaces leerzeichen'],
  language: [
    'german deutsch deutsche',
    'english englisch englische',
    'french französisch',
    'spanish spanisch',
    'italian italienisch',
    'dutch niederländisch',
    'portuguese portugiesisch',
    'polish polnisch',
    'chinese chinesisch',
    'japanese japanisch',
  ],
  clock: ['military', 'meridiem'],
  spelling: ['british britisch britische', 'american amerikanisch amerikanische'],
  layout: ['bullet bullets stichpunkte stichpunkten aufzählungen', 'prose paragraphs fließtext'],
  packages: ['npm', 'yarn', 'pnpm', 'bun'],
};

/** Subjects that users name in several ways, or in both languages. The first word stands for the others. */
const SYNONYMS: readonly string[] = [
  'emoji emojis emoticon emoticons smiley smileys smilies',
  'date dates datum daten datumsformat datumsangaben',
  'summary summaries summarise summarize zusammenfassung zusammenfassungen',
  'table tables tabelle tabellen',
  'heading headings überschrift überschriften',
  'comment comments kommentar kommentare kommentaren',
  'source sources quelle quellen',
  'email emails mail mails',
  // Grammar words elsewhere, but here the whole difference between two wishes.
  'before first above top vor zuerst oben',
  'after last below bottom nach zuletzt unten',
];

const subjects = lazy(() => {
  const byWord = new Map<string, string>();
  for (const words of SYNONYMS.map(wordList)) for (const word of words) byWord.set(word, words[0]!);
  for (const [dimension, choices] of Object.entries(DIMENSIONS))
    for (const [index, words] of choices.entries())
      for (const word of wordList(words)) byWord.set(word, `${dimension}=${index}`);
  return byWord;
});

/** What a word in lower case stands for: the first of its synonyms, or a choice such as `length=0`. */
export const knownSubjectOf = (word: string): string | undefined => subjects().get(word);
