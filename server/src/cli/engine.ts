import { setFlagsFromString } from 'node:v8';

/**
 * A command ends within seconds, so V8 should compile quickly rather than thoroughly: it compiles a regular expression
 * at its first use, and optimizes functions without inlining. The flags were measured on the V8 of Node 20 and
 * Node 22, and another version may not know them.
 */
export function tuneForShortRun(): void {
  if (/^(?:11\.3|12\.4)\./.test(process.versions.v8)) setFlagsFromString('--no-regexp-tier-up --no-turbo-inlining');
}
