import { valueSpan } from '../../../lint/spans';
import { defineRule } from '../../../lint/rule';
import { lostAlias } from '../catalog/conflicts';
import type { ClaudeContext } from './context';

export const aliasConflict = defineRule<ClaudeContext>({
  id: 'alias-conflict',
  severity: 'info',
  target: 'claude-code',
  why:
    "In Claude Code, a skill is identified by its folder's name. `name` only adds an alias, and only if no " +
    'other command has that name.',
  check({ skill, entry, catalog, show, report }) {
    const lost = catalog && lostAlias(catalog, entry);
    if (!lost) return;
    const { alias, holder } = lost;
    report(
      valueSpan(skill, 'name'),
      `The name /${alias} is taken by ${holder ? show(holder.file) : 'a built-in command'}, so this skill runs ` +
        `only as /${entry.command}. Choose another name.`,
      {
        related: holder && [{ file: holder.file, message: `The skill that has /${alias}` }],
      },
    );
  },
});
