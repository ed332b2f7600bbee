import { FIELD_NAMES, schemaViolations } from '../../skill/schema';
import { quoted } from '../../text/wording';
import { defineRule } from '../rule';
import { meantKey } from './misspelt-key';

/** Notes for people and catalogues, from which no author expects an effect. */
const BOOKKEEPING =
  /^(?:version|authors?|tags|category|homepage|repository|source|created|updated|date(?:_added)?|maintainer|owner|title)$/;

const HINTS = new Map([
  ['tools', 'To pre-approve tools, use "allowed-tools".'],
  ['globs', 'To limit the skill to some files, use "paths".'],
  ...['trigger', 'triggers', 'keywords', 'when'].map(
    (key) => [key, 'The model never sees it; put triggers in "description" or "when_to_use".'] as const,
  ),
]);

export const unknownKey = defineRule({
  id: 'unknown-key',
  severity: 'info',
  why: 'Claude Code ignores keys that it does not know; plain notes such as `version` are not reported. For `spec` every other key is an error, as uploads are refused.',
  example: { bad: 'triggers: [invoice, billing]', good: 'when_to_use: When asked about an invoice or billing.' },
  check({ skill, options, report }) {
    for (const violation of schemaViolations(skill, options.target)) {
      if (violation.kind !== 'unknown-key' || meantKey(skill, violation)) continue;
      const key = String(violation.path.at(-1));
      if (options.target !== 'spec' && BOOKKEEPING.test(key)) continue;
      const span = skill.frontmatter!.locate(violation.path, 'key');
      if (options.target === 'spec') {
        const advice = FIELD_NAMES.includes(key)
          ? 'Only Claude Code reads it; remove it for other agents.'
          : 'Move it under "metadata".';
        report(span, `The portable format has no ${quoted(key)}, so an upload is refused. ${advice}`, {
          severity: 'error',
        });
      } else if (violation.path.length > 1)
        report(span, `${quoted(key)} is no hook event that skillwright knows, so these hooks may never run.`);
      else
        report(
          span,
          `Claude Code ignores ${quoted(key)}. ${HINTS.get(key) ?? 'Data of your own belongs under "metadata".'}`,
        );
    }
  },
});
