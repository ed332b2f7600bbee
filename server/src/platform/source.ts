import { getOrAdd } from '../base/collections';
import { LineIndex } from '../base/lines';
import { perObject } from '../base/memo';
import type { ReadFailure } from './file-system';

type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be' | 'legacy' | 'binary';

/** A file's text as the host reads it: always as UTF-8, whatever it was saved as. */
export interface Source {
  readonly file: string;
  /** Without the byte order mark, as editors show it. */
  readonly text: string;
  readonly hasBom: boolean;
  readonly encoding: Encoding;
  readonly failure?: ReadFailure;
}

const strict = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
const lenient = new TextDecoder('utf-8', { ignoreBOM: true });

const DASH = 0x2d;

function wideEncoding(bytes: Uint8Array): Encoding | undefined {
  const [a, b, c, d] = bytes;
  if ((a === 0xff && b === 0xfe) || (a && b === 0 && c && d === 0)) return 'utf-16le';
  if ((a === 0xfe && b === 0xff) || (a === 0 && b && c === 0 && d)) return 'utf-16be';
  // A text with frontmatter can hold a stray NUL, as in a garbled diagram.
  const opensFrontmatter = a === DASH && b === DASH && c === DASH;
  return !opensFrontmatter && bytes.subarray(0, 4096).includes(0) ? 'binary' : undefined;
}

export function decodeSource(file: string, bytes: Uint8Array | ReadFailure): Source {
  if (typeof bytes === 'string') return { file, text: '', hasBom: false, encoding: 'utf-8', failure: bytes };
  let encoding = wideEncoding(bytes);
  let text: string;
  try {
    text = strict.decode(bytes);
  } catch {
    text = lenient.decode(bytes);
    encoding ??= 'legacy';
  }
  const hasBom = text.startsWith('\ufeff');
  return { file, text: hasBom ? text.slice(1) : text, hasBom, encoding: encoding ?? 'utf-8' };
}

/** The text that the author saved, for files that may rightly be UTF-16 or Latin-1. */
export function decodeAsSaved(bytes: Uint8Array): string {
  const { text, encoding } = decodeSource('', bytes);
  if (encoding === 'utf-8' || encoding === 'binary') return text;
  return new TextDecoder(encoding === 'legacy' ? 'windows-1252' : encoding).decode(bytes);
}

export const isText = ({ failure, encoding }: Source): boolean =>
  !failure && (encoding === 'utf-8' || encoding === 'legacy');

export const sourceOfText = (file: string, text: string): Source => ({ file, text, hasBom: false, encoding: 'utf-8' });

const cachesBySource: WeakMap<Source, unknown>[] = [];

/**
 * As `perObject`, for a result that refers to the text. A `WeakMap` would keep both until the next full garbage
 * collection, so `forgetSource` removes them. Call it at the top level of a module, since each cache stays registered.
 */
export function perSource<T>(compute: (source: Source) => T): (source: Source) => T {
  const results = new WeakMap<Source, T>();
  cachesBySource.push(results);
  return (source) => getOrAdd(results, source, () => compute(source));
}

export function forgetSource(source: Source): void {
  for (const results of cachesBySource) results.delete(source);
}

export const linesOfSource = perObject((source: Source) => new LineIndex(source.text));

/** Counted from 1, as people do. */
export const lineNumberAt = (source: Source, offset: number): number => linesOfSource(source).position(offset).line + 1;

/** A new text for the file, with the byte order mark that it had. */
export const withBomOf = ({ hasBom }: Source, text: string): string => (hasBom ? '\ufeff' : '') + text;
