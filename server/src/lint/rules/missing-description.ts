import { explanationOf } from '../context';
import { frontmatterFixes } from '../descriptions/fixes';
import { isReadByPath } from '../read-by-path';
import { defineRule } from '../rule';
import { hasUsableFrontmatter, valueSpan } from '../spans';
import { fenceErrorOf } from './frontmatter-not-read';

const ADVICE = 'Add a "description" that says what the skill does and when to use it.';

export const missingDescription = defineRule({
  id: 'missing-description',
  severity: 'warning',
  why:
    "Without a description, the model has only the first line of the body to choose the skill by. A plugin's " +
    'skill is not listed at all, which is an error.',
  check(context) {
    const { skill, entry, dialect, report } = context;
    const { description } = skill.values;
    if (skill.description || entry.declared?.description || (typeof description === 'object' && description !== null))
      return;
    if (skill.frontmatter ? !hasUsableFrontmatter(skill) : fenceErrorOf(skill)) return;
    const hasOtherCause =
      skill.frontmatter?.field('description')?.raw.startsWith('#') === true &&
      !skill.frontmatter.field('description')?.raw.startsWith('# ');
    if (hasOtherCause || dialect.schema.violationsIn(skill).some(({ suggestion }) => suggestion === 'description'))
      return;

    const problem = skill.text.trim() ? 'The skill has no description.' : 'This file is empty.';
    report(valueSpan(skill, 'description'), explanationOf(context, { kind: 'missing-description' }, problem, ADVICE), {
      severity: isReadByPath(context) ? 'info' : undefined,
      fixes: frontmatterFixes(skill, entry.baseDir && context.files.path.basename(entry.baseDir)),
    });
  },
});
