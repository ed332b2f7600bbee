import { lineAt } from '../../../base/lines';
import { listOf } from '../../../base/wording';
import { defineRule } from '../../../lint/rule';
import { MEMORY_TYPES } from '../memory';
import { statementsOf } from '../statements';
import { ROLES } from '../stores';
import type { StoreContext } from './context';

export const unloadedFile = defineRule<StoreContext>({
  id: 'unloaded-file',
  severity: 'warning',
  why:
    "outheis loads only files that are named `common` or after an agent's role. Its relay agent loads no " +
    'skills at all.',
  check({ own, source, report }) {
    if (own.layer !== 'user' || statementsOf(source).length === 0) return;
    const names = own.store === 'memory' ? MEMORY_TYPES : ['common', ...ROLES];
    const why =
      own.name === 'relay'
        ? 'the relay agent gets no skills. Move these lines to rules/relay.md.'
        : `only ${listOf(names.map((name) => `${name}.md`))} are read here. Rename it.`;
    report(lineAt(source.text, 0), `No agent loads this file: ${why}`);
  },
});
