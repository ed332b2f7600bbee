import { bareName } from '../../../catalog/names';
import { valueSpan } from '../../../lint/spans';
import { defineRule } from '../../../lint/rule';
import type { ClaudeContext } from './context';

export const nobodyCanInvoke = defineRule<ClaudeContext>({
  id: 'nobody-can-invoke',
  severity: 'error',
  target: 'claude-code',
  why: 'If neither the user nor the model is allowed to start a skill, it can never run.',
  check({ skill, entry, catalog, show, report }) {
    if (skill.modelInvocable && skill.userInvocable) return;
    const { override, command } = entry;
    const span = valueSpan(skill, skill.userInvocable ? 'disable-model-invocation' : 'user-invocable');
    const isSpaced = /\s/.test(command) && entry.level !== 'workspace' && !skill.name;
    if (!skill.modelInvocable && !skill.userInvocable) {
      report(
        span,
        'Nobody can start this skill: "user-invocable: false" blocks the user, and "disable-model-invocation: ' +
          'true" blocks the model. Remove one of them.',
        // Other skills may read it as a file.
        {
          severity: catalog?.entries.some(
            (other) => other.file !== entry.file && other.skill.body.includes(bareName(command)),
          )
            ? 'info'
            : undefined,
        },
      );
    } else if (!skill.modelInvocable && isSpaced) {
      report(
        span,
        'Nobody can start this skill: it is manual-only, and a name with a space cannot be typed. Rename it.',
      );
    } else if (!skill.userInvocable && override?.mode === 'user-invocable-only') {
      report(
        span,
        'Nobody can start this skill: "user-invocable: false" blocks the user, and "user-invocable-only" in ' +
          `${show(override.file)} blocks the model. Remove one of them.`,
        { severity: 'warning' },
      );
    }
  },
});
