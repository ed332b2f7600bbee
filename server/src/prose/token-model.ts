/** `new` is Opus 4.7 and later; `old` is Claude 3 to 4.6. */
export type Tokenizer = 'new' | 'old';

/**
 * Tokens for each occurrence of a character class. The weights come from a least-squares fit on relative error, with each
 * between 0 and 3, and docs/figures.md gives the error. A real tokenizer package would take about 2 MB and 150 ms, and none
 * knows the new generation.
 */
export const WEIGHTS = {
  new: {
    word: 0.3,
    lower: 0.19,
    upper: 0.82,
    longWordLetter: 0.12,
    rareLetter: 0.9,
    accentedLetter: 1.56,
    extendedLetter: 1.09,
    digits: 1.8,
    punctuation: 0.72,
    lineBreaks: 1.29,
    indent: 0.33,
    loneSpace: 0.88,
    ideograph: 1.09,
    syllable: 0.76,
    alphabet: 0.32,
    symbol: 1.29,
    astral: 3,
  },
  old: {
    word: 0.65,
    lower: 0.01,
    upper: 0.24,
    longWordLetter: 0.2,
    rareLetter: 0.43,
    accentedLetter: 1.57,
    extendedLetter: 1.48,
    digits: 1.72,
    punctuation: 0.69,
    lineBreaks: 1.11,
    indent: 0.39,
    loneSpace: 0.81,
    ideograph: 1.1,
    syllable: 0.78,
    alphabet: 0.34,
    symbol: 1.4,
    astral: 3,
  },
};
export type Weights = (typeof WEIGHTS)['new'];

/**
 * More tokens for each of these groups of up to three lowercase letters, where `$` is the end of a word. They mark the words and the
 * languages that a tokenizer splits into more pieces than common English.
 */
export const LETTER_GROUPS: Record<Tokenizer, Readonly<Record<string, number>>> = {
  new: {
    ae: 3,
    au: 2.18,
    ei: 2.25,
    en$: 2.16,
    eu: 3,
    gs: 3,
    i$: 1.81,
    l: 0.4,
    os: 1.85,
    ot: 2.24,
    r$: 0.43,
    ra: 0.84,
    ra$: 1.43,
    ro$: 3,
    sh$: 3,
    ung: 3,
    x$: 1.68,
    ya: 3,
    ye: 3,
    zi: 3,
  },
  old: {
    a$: 0.86,
    ad: 1.07,
    ae: 3,
    ah: 3,
    ak: 3,
    au: 1.3,
    ch: 1.11,
    ei: 0.63,
    en$: 2.12,
    eu: 3,
    gs: 3,
    i$: 1.76,
    nz: 3,
    o$: 0.35,
    os: 0.88,
    r$: 0.86,
    sh$: 2.09,
    ung: 3,
    x$: 0.83,
    ye: 2.89,
  },
};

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
}

const OTHER = { run: 'repeats' } as const;

/** A later class wins over an earlier one, and the first takes all that is left. */
export const CHAR_CLASSES: readonly CharClass[] = [
  { ...OTHER, ranges: [] },
  { ...OTHER, ranges: ['!~'], weighsAs: ['punctuation'] },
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
  { run: 'number', ranges: ['09'], weighsAs: ['digits'] },
  { run: 'word', ranges: ['\xc0\xff'], weighsAs: ['accentedLetter'] },
  { run: 'word', ranges: ['\u0100\u024f'], weighsAs: ['extendedLetter'] },
  { run: 'word', ranges: ['AZ'], weighsAs: ['upper'] },
  ...[...'abcdefghijklmnopqrstuvwxyz'].map((char): CharClass => ({
    run: 'word',
    ranges: [char],
    char,
    weighsAs: 'kz'.includes(char) ? ['lower', 'rareLetter'] : ['lower'],
  })),
];

/** All that the text so far adds to the cost of the next character. There are about a hundred of these. */
export interface TokenizerState {
  readonly run?: CharClass['run'];
  /** Of the run, as far as it still matters. */
  readonly length: number;
  /** The start of a letter group, or a space. */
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

/** What one more character does. `isRepeat` says that it equals the one before. */
export type Step = (
  before: TokenizerState,
  next: CharClass,
  isRepeat: boolean,
) => { after: TokenizerState; cost: number };

export function stepFor(tokenizer: Tokenizer): Step {
  const weights = WEIGHTS[tokenizer];
  const groups = new Map(Object.entries(LETTER_GROUPS[tokenizer]));
  const tails = new Set([' ', ...[...groups.keys()].flatMap((group) => [group.slice(0, -2), group.slice(0, -1)])]);
  return (before, { run, weighsAs = [], char = '?', isWhiteSpace }, isRepeat) => {
    const earlier = run === before.run && (run !== 'repeats' || isRepeat) ? before.length : 0;
    const groupSize = (weighsAs[0] && GROUP_SIZES[weighsAs[0]]) ?? 1;
    let cost = 0;
    if (earlier % groupSize === 0) for (const name of weighsAs) cost += weights[name];
    let length = groupSize === Infinity ? 1 : (earlier + 1) % groupSize;

    if (run === 'word') {
      if (earlier === 0) cost += weights.word;
      if (earlier === SHORT_WORD) cost += weights.longWordLetter;
      length = Math.min(earlier + 1, SHORT_WORD);
    } else if (run === 'gap') {
      length = earlier > 0 || char === '\t' ? 2 : 1;
      if (length === 2 && earlier < 2) cost += weights.indent;
    }
    if (before.tail === ' ' && run !== 'word' && !isWhiteSpace) cost += weights.loneSpace;

    let tail = char === ' ' ? char : '';
    for (let letters = before.tail + (run === 'word' ? char : '$'); letters; letters = letters.slice(1)) {
      cost += groups.get(letters) ?? 0;
      if (!tail && tails.has(letters)) tail = letters;
    }
    return { after: { run, length, tail }, cost };
  };
}
