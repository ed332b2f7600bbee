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

/** The characters that weigh alike. `letter` names the few that make up German pairs. */
export interface CharClass {
  readonly run: 'word' | 'digits' | 'blanks' | 'repeats';
  readonly weight?: keyof Weights;
  readonly letter?: string;
  readonly ranges: readonly string[];
}

/** A later class wins over an earlier one. A range is its first and its last character. */
export const CHAR_CLASSES: readonly CharClass[] = [
  { run: 'repeats', ranges: ['\0\uffff'] },
  { run: 'repeats', weight: 'punctuation', ranges: ['!~'] },
  { run: 'repeats', weight: 'punctuation', letter: '_', ranges: ['_'] },
  {
    run: 'repeats',
    weight: 'symbol',
    ranges: ['\x80\xbf', '\u2000\u303f', '\u3100\u33ff', '\ua000\uabff', '\ue000\uffff'],
  },
  {
    run: 'repeats',
    weight: 'symbol',
    letter: ' ',
    ranges: ['\xa0', '\u2000\u200a', '\u2028\u2029', '\u202f', '\u205f', '\u3000', '\ufeff'],
  },
  { run: 'repeats', weight: 'alphabet', ranges: ['\u0250\u058f'] },
  { run: 'repeats', weight: 'syllable', ranges: ['\u0590\u1fff', '\u3040\u30ff'] },
  { run: 'repeats', weight: 'ideograph', ranges: ['\u3400\u9fff', '\uac00\ud7af'] },
  { run: 'repeats', weight: 'astral', ranges: ['\ud800\udbff'] },
];
