/** Written by the build: the stems of each language's word lists, by its code, with spaces between them. */
export const STEMS: Readonly<Record<string, Readonly<Record<'generic' | 'praise' | 'frame', string>>>>;
