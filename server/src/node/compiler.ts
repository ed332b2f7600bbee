import type * as V8 from 'node:v8';

/**
 * Node 20 would spend a third of the processor time on optimising code for a run that ends within a second, and so hold
 * up the check. Later versions have other flags, and a cheaper compiler for such code.
 */
export function optimiseLess(): void {
  if (!process.versions.node.startsWith('20.')) return;
  (module.require('node:v8') as typeof V8).setFlagsFromString('--no-turbo-inlining --interrupt-budget=400000');
}
