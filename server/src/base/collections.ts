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

/** Of several items with the same key, keeps the last, at the position of the first. */
export function uniqueBy<T>(items: Iterable<T>, keyOf: (item: T) => unknown): T[] {
  const byKey = new Map<unknown, T>();
  for (const item of items) byKey.set(keyOf(item), item);
  return [...byKey.values()];
}

let collator: Intl.Collator | undefined;

/** The host's sort order. Plain names sort the same by code unit, which spares loading the locale. */
export function byLocale(a: string, b: string): number {
  const first = a.toLowerCase();
  const second = b.toLowerCase();
  if (first !== second && /^[a-zA-Z\d-]*$/.test(a + b)) return first < second ? -1 : 1;
  if (a === b) return 0;
  return (collator ??= new Intl.Collator('en')).compare(a, b);
}

/** Of several items with the same key, keeps the first. */
export const firstOfEach = <T>(items: Iterable<T>, keyOf: (item: T) => unknown): T[] =>
  [...groupBy(items, keyOf).values()].map(([first]) => first!);

/** A `Map` or a `WeakMap`. */
type Cache<Key, T> = Pick<Map<Key, T>, 'has' | 'get'> & { set(key: Key, value: T): unknown };

/** The value under a key, which is computed and stored if there is none yet. */
export function getOrAdd<Key, T>(map: Cache<Key, T>, key: Key, compute: () => T): T {
  let value = map.get(key);
  if (value === undefined && !map.has(key)) map.set(key, (value = compute()));
  return value!;
}
