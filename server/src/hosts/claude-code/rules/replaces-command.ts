import { identitySpan } from '../../../lint/spans';
import { defineRule } from '../../../lint/rule';
import { losersOf, replacesBuiltIn } from '../catalog/conflicts';
import type { ClaudeContext } from './context';

export const replacesCommand = defineRule<ClaudeContext>({
  id: 'replaces-command',
  severity: 'warning',
  target: 'claude-code',
  why: 'A skill takes the place of a built-in, or of a command file of any level, that has its name.',
  check({ skill, entry, catalog, show, report }) {
    if (!catalog) return;
    if (replacesBuiltIn(catalog, entry)) {
      report(
        identitySpan(skill),
        `This replaces Claude Code's built-in /${entry.command}, which can then no longer be reached. Rename it unless you mean that.`,
      );
    }
    const command =
      entry.kind === 'skill' &&
      losersOf(catalog)
        .get(entry)
        ?.find(({ kind, level }) => kind === 'command' && level !== entry.level);
    if (!command) return;
    report(
      identitySpan(skill),
      `This replaces the ${command.level} command ${show(command.file)}, which then never runs. Rename or remove one of the two.`,
      {
        related: [{ file: command.file, message: 'The command that is replaced' }],
      },
    );
  },
});
