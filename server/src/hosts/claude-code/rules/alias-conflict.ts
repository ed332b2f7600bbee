import { valueSpan } from '../../../lint/spans';
import { defineRule } from '../../../lint/rule';
import { lostAlias } from '../catalog/conflicts';
import type { ClaudeContext } from './context';

export const aliasConflict = defineRule<ClaudeContext>({
  id: 'alias-conflict',
  severity: 'warning',
  target: 'claude-code',
  why: "`name` only adds an alias, and only if it is free. A skill's identity is its folder name.",
  check({ skill, entry, catalog, show, report }) {
    const lost = catalog && lostAlias(catalog, entry);
    if (!lost) return;
    const { alias, holder } = lost;
    report(
      valueSpan(skill, 'name'),
      `/${alias} runs ${holder ? show(holder.file) : 'a built-in'}; this one answers to /${entry.command}. Choose another name.`,
      {
        related: holder && [{ file: holder.file, message: `The skill that has /${alias}` }],
      },
    );
  },
});
