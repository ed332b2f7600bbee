import { setFlagsFromString } from 'node:v8';

/** The flags were measured on the V8 of Node 20 and Node 22, and another version may not know them. */
function setFlags(flags: string): void {
  if (/^(?:11\.3|12\.4)\./.test(process.versions.v8)) setFlagsFromString(flags);
}

/**
 * A command, and the server's first check of a workspace, end within seconds. So V8 should compile each regular expression
 * at its first use, and optimize functions without inlining. The last flag stops V8 from treating short-lived documents as
 * long-lived, which it otherwise does because the same code creates the skills, and those stay in memory.
 */
export const tuneForQuickStart = (): void =>
  setFlags('--no-regexp-tier-up --no-turbo-inlining --no-allocation-site-pretenuring');

/** By default V8 lets the heap grow to four times what is in use before it collects the skills that were released. */
export const limitHeapGrowth = (): void => setFlags('--heap-growing-percent=10');
