import { lazy } from './values';

/** A regular expression with `\p{…}`. As a literal it would load the Unicode tables at each start, needed or not. */
export const unicodePattern = (source: string, flags: 'u' | 'gu' | 'gv'): (() => RegExp) =>
  lazy(() => new RegExp(source, flags));
