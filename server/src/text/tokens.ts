import { perObject } from './values';

/** `new` is Opus 4.7 and later; `old` is Claude 3 to 4.6. */
export type Tokenizer = 'new' | 'old';

/** Tokens for each occurrence of a character class. docs/figures.md has the method and the error. */
const WEIGHTS = {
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
type Weights = (typeof WEIGHTS)['new'];

const TAB = 9;
const NEWLINE = 10;
const SPACE = 32;

const isLower = (code: number): boolean => code >= 97 && code <= 122;
const isUpper = (code: number): boolean => code >= 65 && code <= 90;
const isDigit = (code: number): boolean => code >= 48 && code <= 57;
const isAsciiWord = (code: number): boolean => isLower(code) || isUpper(code) || isDigit(code) || code === 95;
const isWhiteSpace = (code: number): boolean =>
  code < 128 ? code === SPACE || (code >= 9 && code <= 13) : /\s/.test(String.fromCharCode(code));
const isSymbol = (code: number): boolean =>
  (code >= 0x80 && code <= 0xbf) ||
  (code >= 0x2000 && code <= 0x303f) ||
  (code >= 0x3100 && code <= 0x33ff) ||
  (code >= 0xa000 && code <= 0xabff) ||
  code >= 0xe000;

function scriptWeight(code: number, weights: Weights): number {
  if ((code >= 0x3400 && code <= 0x9fff) || (code >= 0xac00 && code <= 0xd7af)) return weights.ideograph;
  if ((code >= 0x590 && code <= 0x1fff) || (code >= 0x3040 && code <= 0x30ff)) return weights.syllable;
  if (code >= 0x250 && code <= 0x58f) return weights.alphabet;
  return code >= 0xd800 && code <= 0xdbff ? weights.astral : 0;
}

/** `ch`, `ei`, `ung` and a final `en` mark German, whose words split into more tokens. */
function startsGermanPair(codes: Uint16Array, at: number): boolean {
  const code = codes[at];
  const next = codes[at + 1];
  if (code === 0x65) return next === 0x69 || (next === 0x6e && !isAsciiWord(codes[at + 2]!));
  return code === 0x63 ? next === 0x68 : code === 0x75 && next === 0x6e && codes[at + 2] === 0x67;
}

/** The weight of each letter by its code, and 0 for all that is no letter. */
const letterWeightsOf = perObject((weights: Weights): Float64Array => {
  const table = new Float64Array(0x10000).fill(weights.rareLetter, 0xc0, 0x250).fill(weights.upper, 65, 91);
  table.fill(weights.lower || Number.MIN_VALUE, 97, 123);
  for (const rare of 'kz') table[rare.charCodeAt(0)] = weights.lower + weights.rareLetter;
  return table;
});

let scratch = new Uint16Array(0);

/** The text as numbers with zeros behind it, which a loop reads several times faster than a string. */
function codesOf(text: string): Uint16Array {
  if (scratch.length < text.length + 3) scratch = new Uint16Array(text.length * 2 + 3);
  Buffer.from(scratch.buffer).write(text, 'utf16le');
  return scratch.fill(0, text.length, text.length + 3);
}

/** Adds up the weights in one pass, and stops early where the sum passes `limit`. */
function weigh(text: string, weights: Weights, limit: number): { tokens: number; end: number } {
  const codes = codesOf(text);
  const letters = letterWeightsOf(weights);
  const { length } = text;
  let tokens = 0;
  let at = 0;
  while (at < length && tokens <= limit) {
    const start = at;
    const code = codes[at]!;
    if (letters[code]! > 0) {
      for (; letters[codes[at]!]! > 0; at++)
        tokens += letters[codes[at]!]! + (startsGermanPair(codes, at) ? weights.germanPair : 0);
      tokens += weights.word + Math.max(0, at - start - 6) * weights.longWordLetter;
    } else if (code === SPACE || code === TAB) {
      while (codes[at] === SPACE || codes[at] === TAB) at++;
      if (at - start > 1 || code === TAB) tokens += weights.indent;
      const isBeforeSign = at < length && letters[codes[at]!] === 0 && !isWhiteSpace(codes[at]!);
      if (isBeforeSign && codes[at - 1] === SPACE) tokens += weights.loneSpace;
    } else if (isDigit(code)) {
      while (isDigit(codes[at]!)) at++;
      tokens += Math.ceil((at - start) / 3) * weights.digits;
    } else {
      while (at < length && codes[at] === code) at++;
      tokens += runWeight(code, at - start, weights);
    }
  }
  return { tokens, end: at };
}

function runWeight(code: number, count: number, weights: Weights): number {
  if (code === NEWLINE) return weights.lineBreaks;
  if (code > 32 && code < 127) return Math.ceil(count / 8) * weights.punctuation;
  return isSymbol(code) ? Math.ceil(count / 8) * weights.symbol : count * scriptWeight(code, weights);
}

export function estimateTokens(text: string, tokenizer: Tokenizer = 'new'): number {
  return Math.round(weigh(text, WEIGHTS[tokenizer], Infinity).tokens);
}

/** The offset at which about `limit` tokens are used up, if the text is longer than that. */
export function offsetAfterTokens(text: string, limit: number, tokenizer: Tokenizer = 'new'): number | undefined {
  const { tokens, end } = weigh(text, WEIGHTS[tokenizer], limit);
  return tokens > limit ? end : undefined;
}
