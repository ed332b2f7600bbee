/**
 * Secrets that have no format of their own, and are known by what stands before them: a name such as `DB_PASSWORD`, a
 * flag, a header or the user in a URL. The name says how much the value must look like a secret.
 */
import { anyOf } from './patterns';
import { spanAt, type Span } from './span';

/**
 * Any literal can be a `password`. A `token` is no plain word. The value of a `hint`, such as `MAPS_KEY`, is random.
 */
type NameKind = 'password' | 'token' | 'hint';

// These three are matched against a name in lower case, with `_` between its words.
const PASSWORD_NAME = /(?:pass_?(?:wor[dt]|wd|phrase|code)|kennwort|secret|geheimnis|(?:_|db)pass|(?:_|db)pwd?)$/;
const TOKEN_NAME = anyOf([
  /(?:token|credentials?|secret_key_base|(?:^|_)pin)$/,
  /(?:api|secret|access|private|signing|encryption|auth|license|master|account)_?key$/,
  /(?:api|zugangs|zugriffs|lizenz|geheim|geheimer)_?schl(?:ü|ue)ssel$/,
]);
const HINT_NAME = anyOf([
  /(?:^|_)(?:passwor[dt]|secret|token|api_?key|pass|pwd?|auth|authorization|cookie|zugangsdaten)s?(?:_|$)/,
  /(?:^|_)key(?:_|$)|schl(?:ü|ue)ssel$/,
]);
/** Names of facts about a secret, and of keys and tokens that are not secret. */
const HARMLESS_NAME = anyOf([
  /_(?:url|uri|endpoint|file|path|dir|name|id|ids|type|arn|ref|env|var|header|address|mint|hash|version|at)$/,
  /(?:^|_)(?:public|publishable|cache|primary|foreign|sort|row|partition|idempotency|storage|object|issue|project)_key/,
  /(?:^|_)(?:page|next|continuation|cancellation|design|color|[be]os|pad|unk)_token$/,
]);

export function kindOfName(written: string): NameKind | undefined {
  const name = written
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .replace(/[\s.-]+/g, '_')
    .replace(/^_+/, '')
    .toLowerCase();
  if (HARMLESS_NAME.test(name)) return undefined;
  if (PASSWORD_NAME.test(name)) return 'password';
  if (TOKEN_NAME.test(name)) return 'token';
  return HINT_NAME.test(name) ? 'hint' : undefined;
}

const PLACEHOLDER = anyOf([
  /^\$(?:[A-Z_][A-Z\d_]*|[a-z_]+|[a-z]+(?:[A-Z][a-z]+)+|\d|env:\w+)$/, // a shell variable
  /^[$#]?\{.*\}$|\$\{|^\$\(|\{\{|\}\}|\{[a-z_-]+\}|^%\w+%$|^%(?:\(\w+\))?s$/, // a template
  /^<[^>]*>?$|^\[[^\]]*\]?$|\[masked\]/,
  /^(?:\W)\W*$|\*{3}|\.{3}|…|^[xX]+$|[xX]{4}/,
  /^[A-Z]+(?:_[A-Z]+)+$/, // the name of a variable
  /(?:^|[^a-zA-Z])(?:[Yy]our|YOUR|[Dd]eine?|DEINE?)(?![a-z])|[_-](?:here|HERE)$/,
  /^(?:~|\.{1,2})\/|^\/[a-z]+\/[\w./-]+$|^(?:https?|op|vault):\/\/|^(?:env|arn):/, // where the secret is kept
]);

/** Types, keywords and the words that follow "password:" in a sentence. */
const ORDINARY_WORD = anyOf(
  [
    /^(?:string!?|str|text|number|int|bool|boolean|bytes|any|unknown|object|true|false|null|nil|none|undefined)$/,
    /^(?:await|async|new|function|lambda|yield|return|inherit|include|omit|yes|required|optional|missing|empty)$/,
    /^(?:invalid|incorrect|wrong|expired|hidden|redacted|placeholder|(?:change|replace)[_-]?me|todo|minimum|please|should)$/,
    /^(?:passwor[dt]|pass|secret|token|value|erforderlich|falsch|vergessen|bitte|mindestens)$/,
  ],
  'i',
);

/** Long, and switching between letters and digits more often than names and words do. */
export const looksRandom = (value: string): boolean =>
  value.length >= 12 &&
  !/\s/.test(value) &&
  (value.match(/[a-z]\d|\d[a-z]/gi)?.length ?? 0) + (value.match(/[a-z][A-Z]{2}/g)?.length ?? 0) >= 3;

/** A UUID, or an address on a blockchain. */
const IDENTIFIER = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$|^0x[\da-f]{40}$/i;

const CLASS_NAME = /^(?:[A-Z][a-z]{2,}\d*)+$/;

/**
 * A generated password can contain any character, so it may look like a template or code. Only a random part reveals
 * it.
 */
const hasRandomPart = (value: string): boolean =>
  !/^\w+:\/\/|^arn:/.test(value) &&
  (value.match(/[A-Za-z\d]{16,}/g) ?? []).some((part) => looksRandom(part) && !CLASS_NAME.test(part));

const isPlaceholder = (value: string): boolean =>
  (PLACEHOLDER.test(value) || ORDINARY_WORD.test(value)) && !hasRandomPart(value);

/** Whether a value that is known to be a literal, and no code, is a secret under a name of this kind. */
export function isSecretLiteral(kind: NameKind, value: string): boolean {
  if (value.length < 4 || value !== value.trim() || isPlaceholder(value)) return false;
  // A label or a message about a password is not itself a password.
  if (kind === 'password') return !(/\s/.test(value) && /passwor|kennwort|secret/i.test(value));
  if (kind === 'hint')
    return (hasRandomPart(value) || (looksRandom(value) && /^[\w+/=-]+$/.test(value))) && !IDENTIFIER.test(value);
  return !/\s/.test(value) && value.length >= 6 && (/\d/.test(value) || /^[A-Za-z+/=]{20,}$/.test(value));
}

const NAME =
  /(?<![\wÀ-ÿ-])[\wÀ-ÿ-]{0,60}?(?:pass|pw|kennwort|secret|geheim|token|key|schl(?:ü|ue)ssel|credential|auth|cookie|pin|zugangsdaten)[\wÀ-ÿ-]{0,40}/gi;

const SEPARATOR = anyOf(
  [
    // In YAML, the value may be on the next line. Lists of variables give it a field of its own.
    /:(?: [|>][+-]?)?\r?\n[ \t]{1,40}(?=\S{0,4000}[^\s:](?:\r?\n|$))/,
    /["']?,?\s{1,40}["']?(?<field>value)["']?: ?/,
    // The name may be quoted or in bold, and may have a type.
    /(?:\\{0,3}["'`]\]?|\*\*)?(?:: ?(?:string|str)(?= =))?[ \t]{0,40}(?<sign>:=|=>|=(?!=)|:(?!:))(?:\*\*(?= ))?[ \t]{0,40}/,
    /(?<tag>>)(?=[^<\n]{1,2000}<\/)/,
    /(?: (?:for|of|für|von) \S{1,60}(?: \S{1,60})?)? (?<verb>is|ist|lautet):? /,
    /[ \t]{1,40}\|[ \t]{1,4}|[ \t]{1,4}/, // the next cell of a table, or the next word
  ],
  'y',
);

/** The quotes may be escaped, as in JSON within JSON. */
const QUOTED = /(\\{0,3}["'`])((?:(?!\1)(?:\\.|[^\\\n])){0,4000})\1/y;
/** Ends at a space, at an escaped line break, or at a quote that closes a surrounding string. */
const UNQUOTED = /(?:(?!\\+[nr"]|["'`](?![\w!@#$%^&])|<\/)\S){1,4000}/y;

function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

/** Whether an unquoted value is an expression. `rest` is the value with the rest of its line. */
function isCode(value: string, rest: string, isAssignment: boolean): boolean {
  const callee = /^[&*!@$]?[A-Za-z_][\w$]*(?:(?:\??\.|::|->)[\w$#]+)*!?(?=[([<])/.exec(value)?.[0];
  if (callee && !callee.split(/[._]/).some(looksRandom) && /[)\]>]|[([{,]\s*$/.test(rest)) return true;
  if (/^[([{]/.test(value) && !looksRandom(value)) return true;
  if (/^\$?[A-Za-z_]+\d{0,2}(?:(?:\??\.|::|->)[A-Za-z_]\w*)+!?$/.test(value)) return !looksRandom(value);
  if (!/^[A-Za-z_]+$/.test(value)) return false;
  const isVariable = /^[A-Za-z][a-z]*(?:[A-Z][a-z]+|_[a-z]+)+$/.test(value);
  return isVariable || isAssignment || /^[,;)]|^ ?[}|?]/.test(rest.slice(value.length));
}

/** A name of a secret, up to where its value starts. */
interface Label {
  readonly name: string;
  readonly kind: NameKind;
  /** The few characters before the name. */
  readonly before: string;
  /** A `setting` is `NAME=value` or `--name=value`. In `prose`, no sign marks the next word as a value. */
  readonly form: 'setting' | 'field' | 'statement' | 'prose';
  readonly end: number;
}

function labelAt(text: string, { 0: written, index }: RegExpExecArray): Label | undefined {
  const before = text.slice(Math.max(0, index - 12), index);
  const nameEnd = index + written.length;
  // `${TOKEN:-…}` is a variable, and `arn:aws:secret:…` is one long name.
  if (/\$\{?$/.test(before) || (/\w:$/.test(before) && text[nameEnd] === ':')) return undefined;
  const name = before.endsWith('\\') ? written.slice(1) : written; // without the `n` of an escaped line break
  const firstWord = /^key$/i.test(name) ? (/[A-Za-z]+ $/.exec(before)?.[0] ?? '') : ''; // as in "API key"
  const kind = kindOfName(firstWord + name);
  const separator = kind && matchAt(SEPARATOR, text, nameEnd);
  if (!kind || !separator) return undefined;
  const { sign, tag, field, verb } = separator.groups!;
  const label = { name, kind, before, end: nameEnd + separator[0].length };
  const isFlag = name.startsWith('-');
  if (separator[0] === '=' && (isFlag || /[?&]$/.test(before) || name === name.toUpperCase()))
    return { ...label, form: 'setting' };
  if (sign || tag || field || isFlag) return { ...label, form: 'field' };
  return { ...label, form: verb ? 'statement' : 'prose' };
}

/** Whether a value can be told from the words of a sentence. */
const standsOut = (kind: NameKind, value: string): boolean =>
  kind === 'password' ? /\d/.test(value) && /[a-z]/i.test(value) && value.length >= 6 : looksRandom(value);

/** `rest` is the value with the rest of its line. */
function isUnquotedSecret({ name, kind, before, form }: Label, value: string, rest: string): boolean {
  if (hasRandomPart(value)) return isSecretLiteral(kind, value);
  if (/^--?[a-z]|^["'`]\W/.test(value)) return false; // the next flag, or the end of a string
  if (form === 'setting' && /^[\w-]+$/.test(value))
    return isSecretLiteral(kind === 'token' && value.length >= 8 ? 'password' : kind, value);
  if (isCode(value, rest, /(?:const|let|var) $|(?:this|self)\.$/.test(before))) return false;
  if ((form === 'prose' || form === 'statement') && !standsOut(kind, value)) return false;
  const startsSentence = /^[a-zà-ÿ-]{1,5}$/i.test(value) || (/^secret$/i.test(name) && /^[a-z]+ [a-z]/i.test(rest));
  return !startsSentence && isSecretLiteral(kind, value);
}

function valueAfter(text: string, label: Label): Span | undefined {
  const { kind, before, form, end: start } = label;
  const quoted = matchAt(QUOTED, text, start);
  if (quoted) {
    const value = quoted[2]!;
    const isSecret = isSecretLiteral(kind, value) && (form !== 'prose' || standsOut(kind, value));
    return isSecret ? spanAt(start + quoted[1]!.length, value.length) : undefined;
  }
  const word = matchAt(UNQUOTED, text, start)?.[0] ?? '';
  const isInQuery = /[?&]$/.test(before);
  // Punctuation at the end belongs to the sentence or the code around the value.
  const value = (isInQuery ? word.split('&')[0]! : word).replace(/(?<![.,:;)}])[.,:;)}]{1,3}$/, '');
  const rest = text.slice(start, start + value.length + 200).split('\n')[0]!;
  return !isPlaceholder(word) && isUnquotedSecret(label, value, rest) ? spanAt(start, value.length) : undefined;
}

/** In each of these, the first group is the secret. */
const BY_POSITION: readonly (readonly [NameKind, RegExp])[] = [
  ['token', /\b(?:Bearer|Basic|Authorization: [Tt]oken) ([\w.~+/=-]{15,4000}[\w=])/dg],
  ['hint', /(?:password|secret|token|key)\(["']([^\s"']{12,400})["']\)/dgi],
  ['password', /:\/\/[^\s:/@]{0,100}:([^\s/"']{1,200})@(?=[\w[])/dg],
  ['password', /\bcurl\b[^\n]{0,300}? (?:-u ?|--user[ =])["']?[^\s:]{1,100}:([^\s"']{1,200})/dg],
  [
    'password',
    /\b(?:(?:mysql\w*|mariadb)\b[^\n]{0,300}? -p|(?:sshpass|docker login\b[^\n]{0,300}?) -p ?)["']?([^\s"']{1,200})/dg,
  ],
];

/** The spans may overlap, and are in no order. */
export function findSecretValues(text: string): Span[] {
  const spans: Span[] = [];
  for (const name of text.matchAll(NAME)) {
    if (name.index < (spans.at(-1)?.end ?? 0)) continue;
    const label = labelAt(text, name);
    const value = label && valueAfter(text, label);
    if (value) spans.push(value);
  }
  for (const [kind, pattern] of BY_POSITION) {
    for (const { 1: value, indices } of text.matchAll(pattern))
      if (isSecretLiteral(kind, value!)) spans.push(spanAt(indices![1]![0], value!.length));
  }
  return spans;
}
