// The usual libraries turn a glob into a regular expression, which one with many stars keeps busy for years. This keeps
// the set of all places that the glob can have reached, so its time is bounded by the two lengths.
import { unique } from './collections';

/** From the offsets in a path at which a piece may start, gives those at which it can end. */
type Piece = (path: string, starts: readonly number[]) => number[];

const LONGEST_GLOB = 1000;
const TOKEN = /\\.|\[!?\^?\]?[^\]/]*\]|(?<=^|[/{,])\*\*(?:\/|(?=$|[,}]))|\{\d{1,3}\.\.\d{1,3}\}|\*+|[^]/g;

const oneChar =
  (accepts: (char: string) => boolean): Piece =>
  (path, starts) =>
    starts.filter((at) => at < path.length && accepts(path[at]!)).map((at) => at + 1);

const inTurn =
  (pieces: readonly Piece[]): Piece =>
  (path, starts) =>
    pieces.reduce((reached, piece) => (reached.length > 0 ? piece(path, reached) : reached), [...starts]);

const either =
  (pieces: readonly Piece[]): Piece =>
  (path, starts) =>
    unique(pieces.flatMap((piece) => piece(path, starts)));

const literal =
  (text: string): Piece =>
  (path, starts) =>
    starts.filter((at) => path.startsWith(text, at)).map((at) => at + text.length);

/** Any number of the characters that `crosses` accepts. */
const run =
  (crosses: (char: string) => boolean): Piece =>
  (path, starts) => {
    const reached = new Set(starts);
    for (const at of reached) if (at < path.length && crosses(path[at]!)) reached.add(at + 1);
    return [...reached];
  };

const anything = run(() => true);

function characterClass(token: string): Piece {
  try {
    const pattern = new RegExp(token.replace(/^\[!/, '[^'));
    return either([oneChar((char) => char !== '/' && pattern.test(char)), literal(token)]);
  } catch {
    return literal(token);
  }
}

function pieceOf(token: string): Piece {
  if (token === '**/') return either([literal(''), inTurn([anything, literal('/')])]);
  if (token.startsWith('*')) return run((char) => char !== '/');
  if (token === '?') return oneChar((char) => char !== '/');
  if (token.length === 1) return literal(token);
  if (token.startsWith('\\')) return literal(token.slice(1));
  if (token.startsWith('[')) return characterClass(token);
  const [low = 0, high = 0] = token.match(/\d+/g)!.map(Number);
  return either(Array.from({ length: high - low + 1 }, (_, index) => literal(String(low + index))));
}

function compile(glob: string): Piece {
  // One entry for each brace that is open: its choices so far.
  const open: Piece[][][] = [[[]]];
  const add = (piece: Piece): number => open.at(-1)!.at(-1)!.push(piece);
  for (const { 0: token, index } of glob.matchAll(TOKEN)) {
    const isWholeSegment = /^(?:^|[/{,])\*\*(?:$|[,}])$/.test(glob.slice(Math.max(0, index - 1), index + 3));
    if (token === '**' && isWholeSegment) add(anything);
    else if (token === '{' && /^[^}]*,.*\}/.test(glob.slice(index))) open.push([[]]);
    else if (token === ',' && open.length > 1) open.at(-1)!.push([]);
    else if (token === '}' && open.length > 1) add(either(open.pop()!.map(inTurn)));
    else add(pieceOf(token));
  }
  return open.length === 1 ? inTurn(open[0]![0]!) : literal(glob);
}

/** `(a|b)` means `{a,b}`. */
const withBraces = (glob: string): string =>
  glob.replace(/\(([^()]*)\)/g, (group, inner: string) =>
    inner.includes('|') ? `{${inner.replaceAll('|', ',')}}` : group,
  );

const compiled = new Map<string, Piece>();

function matches(path: string, glob: string): boolean {
  if (!compiled.has(glob)) compiled.set(glob, compile(withBraces(glob.replace(/^\.\//, ''))));
  const piece = compiled.get(glob)!;
  // `a/**` covers the folder itself too.
  const candidates = glob.endsWith('/**') ? [path, `${path}/`] : [path];
  return candidates.some((each) => piece(each, [0]).includes(each.length));
}

/**
 * Whether a list of globs selects a path, which is relative and uses `/`. The last glob that matches decides, and one
 * with a leading `!` deselects. Supports `*`, `**`, `?`, `[a-z]`, `{a,b}` and `{1..3}`.
 */
export function matchesGlob(path: string, globs: readonly string[]): boolean {
  // macOS may store an accented letter of a file's name as two characters, where an editor writes one.
  const isMatch = (glob: string): boolean => matches(path.normalize(), glob.replace(/^!/, '').normalize());
  const last = globs.findLast((glob) => glob && glob.length <= LONGEST_GLOB && isMatch(glob));
  return last !== undefined && !last.startsWith('!');
}
