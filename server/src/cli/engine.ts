import { setFlagsFromString } from 'node:v8';

/**
 * A command ends within seconds, so V8 should compile quickly rather than thoroughly: it compiles a regular expression
 * at its first use, and optimizes functions without inlining. The flags were measured on Node 20's V8, and another
 * version may not know them.
 */
export function tuneForShortRun(): void {
  if (process.versions.v8.startsWith('11.3.')) setFlagsFromString('--no-regexp-tier-up --no-turbo-inlining');
}
