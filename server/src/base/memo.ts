import { getOrAdd } from './collections';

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

const parseCaches: { results?: WeakMap<object, unknown> }[] = [];

/**
 * As `perObject`, for the large results of parsing a document, and for all that refers to their parts. They last only
 * until `forgetParses`. Call it at the top level of a module, since each cache stays registered.
 */
export function perParse<Key extends object, T>(compute: (key: Key) => T): (key: Key) => T {
  const cache: { results?: WeakMap<Key, T> } = {};
  parseCaches.push(cache);
  return (key) => getOrAdd((cache.results ??= new WeakMap()), key, () => compute(key));
}

export function forgetParses(): void {
  for (const cache of parseCaches) cache.results = undefined;
}

const MOST_TEXTS = 50_000;

/** Remembers results by a short text, such as a word. It starts afresh when it holds too many. */
export function perText<T>(compute: (text: string) => T): (text: string) => T {
  const results = new Map<string, T>();
  return (text) => {
    let result = results.get(text);
    if (result !== undefined) return result;
    if (results.size > MOST_TEXTS) results.clear();
    results.set(text, (result = compute(text)));
    return result;
  };
}
