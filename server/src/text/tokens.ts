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

const [TAB, NEWLINE, SPACE, C, E, G, H, I, K, N, U, Z] = [...'\t\n ceghiknuz'].map((char) => char.charCodeAt(0));

const isLower = (code: number): boolean => code >= 97 && code <= 122;
const isUpper = (code: number): boolean => code >= 65 && code <= 90;
const isDigit = (code: number): boolean => code >= 48 && code <= 57;
const isLetter = (code: number): boolean => isLower(code) || isUpper(code) || (code >= 0xc0 && code <= 0x24f);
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
function startsGermanPair(text: string, at: number, code: number): boolean {
  if (code !== C && code !== E && code !== U) return false;
  const next = text.charCodeAt(at + 1);
  if (code === C) return next === H;
  if (code === U) return next === N && text.charCodeAt(at + 2) === G;
  return next === I || (next === N && !isAsciiWord(text.charCodeAt(at + 2)));
}

/** Adds up the weights in one pass, and stops early where the sum passes `limit`. */
function weigh(text: string, weights: Weights, limit: number): { tokens: number; end: number } {
  let tokens = 0;
  let at = 0;
  while (at < text.length && tokens <= limit) {
    const start = at;
    let code = text.charCodeAt(at);
    if (isLetter(code)) {
      do {
        tokens += isLower(code) ? weights.lower : isUpper(code) ? weights.upper : weights.rareLetter;
        if (code === K || code === Z) tokens += weights.rareLetter;
        else if (startsGermanPair(text, at, code)) tokens += weights.germanPair;
      } while (++at < text.length && isLetter((code = text.charCodeAt(at))));
      tokens += weights.word + Math.max(0, at - start - 6) * weights.longWordLetter;
    } else if (code === SPACE || code === TAB) {
      let next = code;
      while (++at < text.length && ((next = text.charCodeAt(at)) === SPACE || next === TAB));
      if (at - start > 1 || code === TAB) tokens += weights.indent;
      if (!isLetter(next) && !isWhiteSpace(next) && text.charCodeAt(at - 1) === SPACE) tokens += weights.loneSpace;
    } else if (isDigit(code)) {
      while (++at < text.length && isDigit(text.charCodeAt(at)));
      tokens += Math.ceil((at - start) / 3) * weights.digits;
    } else {
      while (++at < text.length && text.charCodeAt(at) === code);
      const count = at - start;
      if (code === NEWLINE) tokens += weights.lineBreaks;
      else if (code > 32 && code < 127) tokens += Math.ceil(count / 8) * weights.punctuation;
      else if (isSymbol(code)) tokens += Math.ceil(count / 8) * weights.symbol;
      else tokens += count * scriptWeight(code, weights);
    }
  }
  return { tokens, end: at };
}

export function estimateTokens(text: string, tokenizer: Tokenizer = 'new'): number {
  return Math.round(weigh(text, WEIGHTS[tokenizer], Infinity).tokens);
}

/** The offset at which about `limit` tokens are used up, if the text is longer than that. */
export function offsetAfterTokens(text: string, limit: number, tokenizer: Tokenizer = 'new'): number | undefined {
  const { tokens, end } = weigh(text, WEIGHTS[tokenizer], limit);
  return tokens > limit ? end : undefined;
}
