export type Values = Readonly<Record<string, unknown>>;

/** A mistake of the user's: its message is shown as it is, without a stack. */
export class UserError extends Error {
  override readonly name = 'UserError';
}

/** The command could run, and declined to. */
export class Refused extends UserError {}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const isRecord = (value: unknown): value is Values =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const asRecord = (value: unknown): Values => (isRecord(value) ? value : {});

export const asList = (value: unknown): readonly unknown[] => (Array.isArray(value) ? value : []);

export const asString = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

export const asNumber = (value: unknown): number | undefined => (typeof value === 'number' ? value : undefined);

/** The strings of a value that is one string or a list. */
export const asStrings = (value: unknown): string[] =>
  typeof value === 'string' ? [value] : asList(value).filter((item) => typeof item === 'string');

/** The words of a list that is written as running text. */
export const wordList = (text: string): string[] => text.trim().split(/\s+/);

export function groupBy<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export const sum = (numbers: readonly number[]): number => numbers.reduce((total, each) => total + each, 0);

export const unique = <T>(items: Iterable<T>): T[] => [...new Set(items)];

/** Of several with one key, the last stands at the place of the first. */
export function uniqueBy<T>(items: Iterable<T>, keyOf: (item: T) => unknown): T[] {
  const byKey = new Map<unknown, T>();
  for (const item of items) byKey.set(keyOf(item), item);
  return [...byKey.values()];
}

/** Computes a value when it is first asked for. */
export function lazy<T>(compute: () => T): () => T {
  let box: { value: T } | undefined;
  return () => (box ??= { value: compute() }).value;
}

/** Remembers a result for as long as the object that it was computed from lives. */
export function perObject<Key extends object, T>(compute: (key: Key) => T): (key: Key) => T {
  const results = new WeakMap<Key, T>();
  return (key) => {
    let result = results.get(key);
    if (result === undefined) results.set(key, (result = compute(key)));
    return result;
  };
}

let collator: Intl.Collator | undefined;

/** The host's sort order. Plain names sort the same by code unit, which spares loading the locale. */
export function byLocale(a: string, b: string): number {
  const [first, second] = [a.toLowerCase(), b.toLowerCase()];
  if (first !== second && /^[a-zA-Z\d-]*$/.test(a + b)) return first < second ? -1 : 1;
  if (a === b) return 0;
  return (collator ??= new Intl.Collator('en')).compare(a, b);
}
