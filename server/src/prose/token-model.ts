/** `new` is Opus 4.7 and later; `old` is Claude 3 to 4.6. */
export type Tokenizer = 'new' | 'old';

/** Tokens for each occurrence of a character class. docs/figures.md has the method and the error. */
export const WEIGHTS = {
  new: {
    word: 0.7,
    lower: 0.11,
    upper: 0.73,
    longWordLetter: 0.3,
    rareLetter: 0.9,
    germanPair: 2.06,
    digits: 1.49,
    punctuation: 0.81,
    lineBreaks: 1.28,
    indent: 0.74,
    loneSpace: 0.76,
    ideograph: 1.09,
    syllable: 0.78,
    alphabet: 0.35,
    astral: 3,
    symbol: 1.26,
  },
  old: {
    word: 0.8,
    lower: 0,
    upper: 0.25,
    longWordLetter: 0.26,
    rareLetter: 0.3,
    germanPair: 2.11,
    digits: 1.54,
    punctuation: 0.69,
    lineBreaks: 1.27,
    indent: 1.04,
    loneSpace: 0.61,
    ideograph: 1.12,
    syllable: 0.79,
    alphabet: 0.35,
    astral: 3,
    symbol: 1.19,
  },
};
export type Weights = (typeof WEIGHTS)['new'];

/** Characters that weigh alike. */
export interface CharClass {
  /** Each is one character, or the first and the last of a range. */
  readonly ranges: readonly string[];
  /** What its characters form. `repeats` are runs of one and the same character. */
  readonly run: 'word' | 'number' | 'gap' | 'repeats';
  readonly weighsAs?: readonly (keyof Weights)[];
  /** The character itself, where more than its class matters. */
  readonly char?: string;
  readonly isWhiteSpace?: boolean;
  readonly isAsciiWord?: boolean;
}

const LOWER = { run: 'word', weighsAs: ['lower'], isAsciiWord: true } as const;
const OTHER = { run: 'repeats' } as const;

/** A later class wins over an earlier one, and the first takes all that is left. */
export const CHAR_CLASSES: readonly CharClass[] = [
  { ...OTHER, ranges: [] },
  { ...OTHER, ranges: ['!~'], weighsAs: ['punctuation'] },
  { ...OTHER, ranges: ['_'], weighsAs: ['punctuation'], isAsciiWord: true },
  { ...OTHER, ranges: ['\x80\xbf', '\u2000\u33ff', '\ua000\uabff', '\ue000\uffff'], weighsAs: ['symbol'] },
  {
    ...OTHER,
    ranges: ['\xa0', '\u2000\u200a', '\u2028\u2029', '\u202f', '\u3000'],
    weighsAs: ['symbol'],
    isWhiteSpace: true,
  },
  { ...OTHER, ranges: ['\u0250\u058f'], weighsAs: ['alphabet'] },
  { ...OTHER, ranges: ['\u0590\u1fff', '\u3040\u30ff'], weighsAs: ['syllable'] },
  { ...OTHER, ranges: ['\u3400\u9fff', '\uac00\ud7af'], weighsAs: ['ideograph'] },
  { ...OTHER, ranges: ['\ud800\udbff'], weighsAs: ['astral'] },
  { ...OTHER, ranges: ['\v\r'], isWhiteSpace: true },
  { ...OTHER, ranges: ['\n'], weighsAs: ['lineBreaks'], isWhiteSpace: true },
  ...[' ', '\t'].map((char) => ({ run: 'gap' as const, ranges: [char], char, isWhiteSpace: true })),
  { run: 'number', ranges: ['09'], weighsAs: ['digits'], isAsciiWord: true },
  { run: 'word', ranges: ['\xc0\u024f'], weighsAs: ['rareLetter'] },
  { ...LOWER, ranges: ['AZ'], weighsAs: ['upper'] },
  { ...LOWER, ranges: ['az'] },
  { ...LOWER, ranges: ['k', 'z'], weighsAs: ['lower', 'rareLetter'] },
  ...[...'cheiung'].map((char) => ({ ...LOWER, ranges: [char], char })),
];

/** All that the text so far adds to the cost of the next character. There are only a few dozen of these. */
export interface TokenizerState {
  readonly run?: CharClass['run'];
  /** Of the run, as far as it still matters. */
  readonly length: number;
  /** The start of a German pair, or a space. */
  readonly tail: string;
}

const SHORT_WORD = 6;
/** These are paid once for so many characters in a row. */
const GROUP_SIZES: Partial<Record<keyof Weights, number>> = {
  digits: 3,
  punctuation: 8,
  symbol: 8,
  lineBreaks: Infinity,
};

/** What one more character costs. `isRepeat` says that it equals the one before. */
export function step(
  before: TokenizerState,
  next: CharClass,
  isRepeat: boolean,
): { after: TokenizerState; costs: (keyof Weights)[] } {
  const { run, weighsAs = [], char = '?' } = next;
  const earlier = run === before.run && (run !== 'repeats' || isRepeat) ? before.length : 0;
  const group = (weighsAs[0] && GROUP_SIZES[weighsAs[0]]) ?? 1;
  const costs = earlier % group === 0 ? [...weighsAs] : [];
  let length = group === Infinity ? 1 : (earlier + 1) % group;

  if (run === 'word') {
    if (earlier === 0) costs.push('word');
    if (earlier === SHORT_WORD) costs.push('longWordLetter');
    length = Math.min(earlier + 1, SHORT_WORD);
  } else if (run === 'gap') {
    length = earlier > 0 || char === '\t' ? 2 : 1;
    if (length === 2 && earlier < 2) costs.push('indent');
  }
  if (before.tail === ' ' && run !== 'word' && !next.isWhiteSpace) costs.push('loneSpace');
  // `ch`, `ei`, `ung` and a final `en` mark German, whose words split into more tokens.
  const spelled = before.tail + char;
  if (['ch', 'ei', 'ung'].includes(spelled) || (before.tail === 'en' && !next.isAsciiWord)) costs.push('germanPair');
  const tail = [spelled, char].find((each) => ['c', 'e', 'en', 'u', 'un', ' '].includes(each)) ?? '';
  return { after: { run, length, tail }, costs };
}
