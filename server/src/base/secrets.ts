/**
 * The one decision on what is a secret. How sure it must be depends on the cost of a mistake: `findSecrets` raises a
 * finding, `findCredentials` stops a command, and `maskSecrets` only hides a value.
 */
import { matchesFrom } from './patterns';
import { findSecretValues, isSecretLiteral, kindOfName, looksRandom } from './secret-values';
import { applyEdits, replace, slice, spanOfMatch, type Span } from './span';

export interface Secret extends Span {
  readonly kind: string;
}

/** Only formats that their issuers made recognisable: guessing from randomness alone raises false alarms. */
const FORMATS: readonly (readonly [kind: string, pattern: string])[] = [
  ['an Anthropic key', String.raw`sk-ant-[\w-]{24,300}`],
  ['a Langfuse key', String.raw`sk-lf-[\w-]{20,100}`],
  ['an API key', String.raw`sk-(?:proj-[\w-]{32,300}|[A-Za-z\d]{32,300})`],
  ['a GitHub token', String.raw`gh[pousr]_[A-Za-z\d]{30,255}|github_pat_\w{40,255}`],
  ['a GitLab token', String.raw`glpat-[\w-]{20,100}`],
  ['an AWS key', String.raw`A[KS]IA[A-Z\d]{16}\b`],
  ['a Slack token', String.raw`xox[abprs]-\d[A-Za-z\d-]{20,200}|hooks\.slack\.com/services/T\w{8,12}/B\w{8,12}/\w{24}`],
  ['a Google key', String.raw`AIza[\w-]{35}`],
  ['a Stripe key', String.raw`[sr]k_live_[A-Za-z\d]{20,200}`],
  ['a LangSmith key', String.raw`lsv2_(?:pt|sk)_\w{30,100}`],
  ['an access token', String.raw`(?:npm|hf)_[A-Za-z\d]{34,40}\b`],
  [
    'a private key',
    String.raw`BEGIN [A-Z ]{0,20}PRIVATE KEY-----(?:\s|\\n){1,20}[A-Za-z\d+/=]{40}[A-Za-z\d+/=\s\\]{0,8000}`,
  ],
];
const ANY_FORMAT = new RegExp(FORMATS.map(([, pattern]) => `(${pattern})`).join('|'), 'g');

const WEB_TOKEN = /eyJ[\w-]{10,2000}\.eyJ[\w-]{10,4000}\.[\w-]{10,2000}/g;

/** A key starts a word, or follows an escape that ends in a letter or digit: `\n`, `\u000a`, `%3D` or a colour code. */
const BEFORE_KEY = /(?:^|[\W_]|\\[nrt]|\\u[\da-fA-F]{4}|%[\dA-F]{2}|\[[\d;]{1,12}m)$/;

/** The start is tested afterwards, since a lookbehind makes the search four times as slow. */
const keysIn = (text: string, pattern: RegExp): RegExpExecArray[] =>
  matchesFrom(text, pattern).filter(({ index }) => BEFORE_KEY.test(text.slice(Math.max(0, index - 16), index)));

const SAMPLE = /example|sample|your|dummy|fake|placeholder|redacted|xxxx|0{8}|1234567|abcdefg|abc123|1a2b3c|a1b2c3/i;

const isMadeUp = (value: string): boolean => SAMPLE.test(value) || new Set(value.slice(-16)).size < 7;

/** A key that ends in 123456 is made up. This is not part of `isMadeUp`, since a real password may end that way. */
const isSampleKey = (key: string): boolean => isMadeUp(key) || key.endsWith('123456');

/** Keys in their issuers' formats, without evident samples. A private key that ends in "..." is a sample. */
export function findSecrets(text: string): Secret[] {
  return keysIn(text, ANY_FORMAT)
    .filter(({ 0: key, index }) =>
      key.startsWith('BEGIN') ? !text.startsWith('...', index + key.length) : !isSampleKey(key),
    )
    .map((match) => ({ ...spanOfMatch(match), kind: FORMATS[match.slice(1).findIndex(Boolean)]![0] }));
}

/** What must not be copied to others: the keys of `findSecrets`, and named values that nobody would make up. */
export function findCredentials(text: string): Secret[] {
  const keys = findSecrets(text);
  const values = findSecretValues(text).filter((span) => {
    const value = slice(text, span);
    if (/\.{3}|…/.test(text.slice(span.end - 3, span.end + 3))) return false; // shortened for a manual
    return (
      looksRandom(value) && !isMadeUp(value) && !keys.some(({ start, end }) => start < span.end && span.start < end)
    );
  });
  return [...keys, ...values.map((span) => ({ ...span, kind: 'a password or key' }))];
}

type Mask = (secret: string) => string;

const MASKED = '[masked]';

const asWord: Mask = () => MASKED;

/** Keeps every offset. */
export const asStars: Mask = (secret) => secret.replace(/\S/g, '*');

/** For messages: only what is surely a key. */
export const maskKeys = (text: string): string =>
  text.length < 20
    ? text
    : applyEdits(
        text,
        findSecrets(text).map((secret) => replace(secret, MASKED)),
      );

function joinOverlapping(spans: readonly Span[]): Span[] {
  const joined: Span[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    const last = joined.at(-1);
    if (last && span.start <= last.end) joined[joined.length - 1] = { ...last, end: Math.max(last.end, span.end) };
    else joined.push(span);
  }
  return joined;
}

/** What `maskSecrets` hides, in order. */
function secretSpans(text: string): Span[] {
  const keys = [...keysIn(text, ANY_FORMAT), ...keysIn(text, WEB_TOKEN)].map((match) => spanOfMatch(match));
  return joinOverlapping([...keys, ...findSecretValues(text)]);
}

/** For whole texts that are stored or shown. Code, variables and placeholders stay as they are. */
export function maskSecrets(text: string, mask = asWord): string {
  return applyEdits(
    text,
    secretSpans(text).map((span) => replace(span, mask(slice(text, span)))),
  );
}

/** The length of a private key, which is the longest secret. */
const LONGEST_SECRET = 8200;
/** How far from a secret the name or the command that gives it away can be. */
const CONTEXT = 400;

/**
 * The first and the last `length` characters of a text, or fewer. A secret next to a cut is left out, because it could
 * not be masked later without its name or its other half.
 */
export function endsOf(text: string, length: number): [start: string, end: string] {
  const head = text.slice(0, length + LONGEST_SECRET);
  const firstCut = secretSpans(head).find(({ end }) => end > length - CONTEXT)?.start ?? length;
  const tail = text.slice(-length - LONGEST_SECRET);
  const from = tail.length - length;
  const secondCut = secretSpans(tail).findLast(({ start }) => start < from + CONTEXT)?.end ?? from;
  return [head.slice(0, Math.min(length, firstCut)), tail.slice(Math.max(from, secondCut))];
}

function maskField(value: unknown, name: string): unknown {
  if (typeof value === 'string' || typeof value === 'number') {
    const kind = kindOfName(name);
    if (typeof value === 'number') return kind === 'password' && isSecretLiteral(kind, `${value}`) ? MASKED : value;
    return kind && isSecretLiteral(kind, value) ? MASKED : maskSecrets(value);
  }
  if (Array.isArray(value)) {
    // In a list of arguments, a flag names the item after it.
    const isFlag = (item: unknown): item is string => typeof item === 'string' && /^--[\w-]+$/.test(item);
    return value.map((item, index) => {
      const previous: unknown = value[index - 1];
      return maskField(item, isFlag(previous) && !isFlag(item) ? previous : name);
    });
  }
  if (typeof value !== 'object' || value === null) return value;
  // Headers, form fields and environment variables are often listed as `{ name, value }`.
  const { name: label, key } = value as Record<string, unknown>;
  const nameOfValue = [label, key, name].find((each) => typeof each === 'string') as string;
  return Object.fromEntries(
    Object.entries(value).map(([field, item]) => [
      maskKeys(field),
      maskField(item, field === 'value' ? nameOfValue : field),
    ]),
  );
}

/** A copy of JSON data in which each text is masked, and so is the value of each field that is named like a secret. */
export const maskJson = <T>(data: T): T => maskField(data, '') as T;
