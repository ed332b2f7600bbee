import { spanOfMatch } from '../../base/span';
import { patternsFor } from '../../skill/field-values';
import { defineRule } from '../rule';

export const blanketBash = defineRule({
  id: 'blanket-bash',
  severity: 'info',
  why: '`allowed-tools` restricts nothing: it pre-approves. A bare `Bash` lets any command run without a question while the skill is active.',
  check({ skill, report }) {
    const field = patternsFor('Bash', skill.allowedTools).includes('') && skill.frontmatter?.field('allowed-tools');
    const match = field && /\bBash(?:\(\*?\))?(?![(\w])/.exec(field.raw);
    if (!match) return;
    report(
      spanOfMatch(match, field.valueSpan.start),
      'Every shell command runs without a question while this skill is active. Name the ones it needs, such as Bash(git log *).',
    );
  },
});
