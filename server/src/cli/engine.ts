import { setFlagsFromString } from 'node:v8';

/**
 * A command ends within seconds, which is before most optimized code has repaid the time that V8 takes to compile it.
 * With a higher threshold, only the functions that run longest are optimized. The flag is that of Node 20's V8, and
 * later versions would complain about it.
 */
export function tuneForShortRun(): void {
  if (process.versions.v8.startsWith('11.3.')) setFlagsFromString('--interrupt-budget=600000');
}
