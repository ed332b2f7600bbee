import { schemaViolations } from '../../skill/schema';
import { effectiveDescription } from '../../skill/skill';
import { quoted } from '../../text/wording';
import { hasSoundFrontmatter, valueSpan } from '../places';
import { defineRule } from '../rule';
import { fenceFault } from './frontmatter-not-read';

const ADVICE = 'Add a "description" that says what the skill does and when to use it.';

export const missingDescription = defineRule({
  id: 'missing-description',
  severity: 'warning',
  why: "Without a description the model chooses by the body's first line, and a plugin's skill is not listed at all.",
  example: {
    bad: 'name: invoices',
    good: 'name: invoices\ndescription: Lists overdue invoices. Use when asked who has not paid.',
  },
  check({ skill, entry, options, report }) {
    const { description } = skill.values;
    if (skill.description || entry.declared?.description || (typeof description === 'object' && description !== null))
      return;
    if (skill.frontmatter ? !hasSoundFrontmatter(skill) : fenceFault(skill)) return;
    const hasOtherCause =
      skill.frontmatter?.field('description')?.raw.startsWith('#') === true &&
      !skill.frontmatter.field('description')?.raw.startsWith('# ');
    if (hasOtherCause || schemaViolations(skill, options.target).some(({ suggestion }) => suggestion === 'description'))
      return;

    const span = valueSpan(skill, 'description');
    if (options.target === 'spec')
      return report(span, `The portable format rejects a skill without a description. ${ADVICE}`, {
        severity: 'error',
      });
    if (!skill.text.trim())
      return report(span, `This file is empty, so the model gets no instructions. Start with frontmatter. ${ADVICE}`);
    // Commands are typed, and need none.
    if (!skill.modelInvocable || skill.whenToUse || entry.kind === 'command') return;
    const effect = entry.plugin
      ? "A plugin's skill without a description is not listed, so the model never picks it."
      : `The model sees only ${quoted(effectiveDescription(skill))}.`;
    report(span, `${effect} ${ADVICE}`);
  },
});
