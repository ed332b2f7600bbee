import { spanOfMatch } from '../../base/span';
import { patternsFor } from '../../skill/field-values';
import { defineRule } from '../rule';

export const blanketBash = defineRule({
  id: 'blanket-bash',
  severity: 'info',
  why:
    '`allowed-tools` does not restrict tools, it approves them in advance. With a bare `Bash`, any command ' +
    'runs without a permission prompt while the skill is active.',
  check({ skill, report }) {
    const field = patternsFor('Bash', skill.allowedTools).includes('') && skill.frontmatter?.field('allowed-tools');
    const match = field && /\bBash(?:\(\*?\))?(?![(\w])/.exec(field.raw);
    if (!match) return;
    report(
      spanOfMatch(match, field.valueSpan.start),
      '"Bash" in "allowed-tools" lets every shell command run without asking. List only the commands that the ' +
        'skill needs, such as Bash(git log *).',
    );
  },
});
