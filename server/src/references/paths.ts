import { anyOf, matchesFrom, matchesOpeningWith, sequence } from '../base/patterns';
import type { Span } from '../base/span';
import { hasExtension, type WrittenPath } from './model';

/** A variable or placeholder at the start of a path. */
const ROOT = anyOf([
  /\$\{\w+:?-\$\{\w+\}\}/, // ${A:-${B}}
  /\$\{\w+(?::?-[^}\s]{0,80})?\}/, // ${A} and ${A:-default}
  /\$[A-Za-z_]\w*/, // $A
  /\{\{? ?[\w.-]+ ?\}\}?/, // {a} and {{ a }}
  /<[\w -]{1,40}>/, // <a>
  /\[[\w -]{1,40}\]/, // [a]
  /~/,
]);

/** ASCII, accented Latin letters, kana and Chinese characters. */
const LETTER = String.raw`\w\u00c0-\u024f\u3040-\u30ff\u4e00-\u9fff`;

// The next two patterns start at a rare character and look back from there, since trying every word would be slow.
const PATH_WITH_SLASH = new RegExp(
  [
    '/', // the first slash
    `(?<=(?:(${ROOT.source})("?)`, // before it, either a variable, perhaps with a closing quote,
    String.raw`|(\.{0,2}[\w\u00c0-\u024f.-]{0,100}))/)`, // or the first folder's name
    `[${LETTER}./@+%-]{0,300}`, // the rest
  ].join(''),
  'g',
);

const FILE_NAME = sequence(
  [
    /\.(?:md|txt|json|ya?ml|csv|html|py|sh|[cm]?js|ts|rb|ps1)/, // a well-known extension
    /(?![\w/-]|\.\w)/, // that ends the word
    /(?<=(?<![\w./\\}>*-])([\w-][\w.-]{0,100}))/, // the whole name, unless it is the end of a path or a pattern
  ],
  'gi',
);

const LEADING_ROOT = new RegExp(String.raw`^(${ROOT.source}|)\/`);

function splitRoot(written: string): Pick<WrittenPath, 'root' | 'path'> {
  const match = LEADING_ROOT.exec(written);
  return match ? { root: match[1] || '/', path: written.slice(match[0].length) } : { root: '', path: written };
}

/** Leaves out "and/or" and "/command". */
function looksLikePath({ root, path }: Pick<WrittenPath, 'root' | 'path'>): boolean {
  if (root === '/') return path.includes('/') && !path.startsWith('/');
  return root !== '' || hasExtension(path) || path.endsWith('/') || path.startsWith('.');
}

/** In `zones/rates-<zone>.md` the extension comes after a placeholder. */
const LATER_EXTENSION = /^[<{*][\w<>{}*/-]*\.[a-z]{1,5}\b/;

function pathWithSlash(text: string, match: RegExpExecArray): WrittenPath | undefined {
  const { 0: tail, 1: variable, 2: quote = '', 3: head = '', index } = match;
  const start = index - (variable ?? head).length - quote.length;
  // A full stop ends the sentence, and Chinese or Japanese text follows an extension without a space.
  const kept = tail.includes('.') ? tail.replace(/(?<=[^./])\.+$|(?<=\.[a-z]{1,5})[\u3040-\u9fff].*/, '') : tail;
  const end = index + kept.length;
  const parts = head ? { root: '', path: head + kept } : { root: variable ?? '/', path: kept.slice(1) };
  // It may be the rest of a longer path or address, such as the part after a wildcard.
  const isRest =
    /[/\\*)}>\]]/.test(text.charAt(start - 1)) &&
    (variable ? text[start - 1] === '/' : head === '' || text[start - 1] !== '*');
  if (isRest) return undefined;
  if (!looksLikePath(parts) && (head === '' || !LATER_EXTENSION.test(text.slice(end, end + 80)))) return undefined;
  // A placeholder, an ellipsis or a wildcard follows. A closing `**` of bold text is not a wildcard.
  const isPattern =
    /^(?:[<{[$…]|\.\{|\.\*[`"']|\*(?!\*(?![/.])))/.test(text.slice(end, end + 4)) || kept.includes('...');
  return { start, end, root: parts.root, path: parts.path, isPattern };
}

/** Everything in a text that reads like the path or the name of a file, in order. */
export function pathsIn(text: string, from = 0): WrittenPath[] {
  const paths = matchesFrom(text, PATH_WITH_SLASH, from).flatMap((match) => pathWithSlash(text, match) ?? []);
  for (const { 0: extension, 1: name, index } of matchesFrom(text, FILE_NAME, from)) {
    const end = index + extension.length;
    paths.push({ start: end - name!.length, end, root: '', path: name!, isPattern: false });
  }
  return paths.sort((a, b) => a.start - b.start);
}

/** `[text](target "title")`. The target is in group 1 if it has angle brackets, and otherwise in group 2. */
const INLINE_LINK = sequence(
  [
    /\]\(\s*/,
    /<([^<>\n]+)>|((?:[^\s()\\]|\\.|\([^\s()]*\)){1,400})/, // the target, in which parentheses must be balanced
    /(?:\s+["'][^\n]{0,200}?["'])?/, // the title
    /\s*\)/,
  ],
  'dg',
);

/** `[label]: target "title"`, with the same groups. */
const LINK_DEFINITION = sequence(
  [
    /\]:(?<=^ {0,3}\[[^\]^\n][^\]\n]{0,200}\]:) +/, // a label at the start of a line that is no footnote
    /<([^<>\n]+)>|(\S+\.\w+(?:#\S*)?)/, // the target
    /(?: +".*")? *\r?$/, // the title
  ],
  'dgm',
);

/** It is found from the attribute's value, since trying every `<` would be slow. */
const HTML_LINK = /="(?<=<(?:a|img) [^<>]{0,200}?\b(?:href|src)=")([^"\n]+)"/dg;

const ADDRESS = /^(?:[a-z][\w+.-]*:|\\|\/\/|www\.)/i;

/** The target of a link. The span covers its path alone, which is empty for a link within the same file. */
export interface Link extends WrittenPath {
  readonly anchor?: Span & { readonly name: string };
}

function decode(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

function linkOf(match: RegExpExecArray): Link[] {
  const group = match[1] === undefined ? 2 : 1;
  const [start, end] = match.indices![group]!;
  const written = match[group]!;
  if (ADDRESS.test(written)) return [];
  const target = written.replace(/[#?].*/s, '');
  const { root, path } = splitRoot(decode(target.replace(/\\(?=[()_ ])/g, '')));
  const hash = written.indexOf('#') + 1;
  const anchor = hash > 0 ? { start: start + hash, end, name: decode(written.slice(hash)) } : undefined;
  return [{ start, end: start + target.length, root, path, isPattern: /[{}<>$*[\]|…]|\.\.\./.test(path), anchor }];
}

/** A link's text may wrap, but not across an empty line. */
function hasOpeningBracket(text: string, closing: number): boolean {
  const before = text.slice(Math.max(0, closing - 600), closing);
  const opening = before.lastIndexOf('[');
  return opening >= 0 && before[opening - 1] !== '\\' && !/\n\s*\n/.test(before.slice(opening));
}

/** The links to files and headings, in order. Those in code are among them. */
export function linksIn(text: string, from = 0): Link[] {
  const find = (opening: string, pattern: RegExp): RegExpExecArray[] =>
    matchesOpeningWith(text, opening, pattern, from);
  const inline = find('](', INLINE_LINK).filter(({ index }) => hasOpeningBracket(text, index));
  return [...inline, ...find(']:', LINK_DEFINITION), ...find('="', HTML_LINK)]
    .flatMap(linkOf)
    .sort((a, b) => a.start - b.start);
}
