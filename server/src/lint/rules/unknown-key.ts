import { quoted } from '../../base/wording';
import { explanationOf } from '../context';
import { defineRule } from '../rule';
import { meantKey } from './misspelt-key';

const HINTS = new Map([
  ['tools', 'To pre-approve tools, use "allowed-tools".'],
  ['globs', 'To limit the skill to some files, use "paths".'],
  ...['trigger', 'triggers', 'keywords', 'when'].map(
    (key) => [key, 'The model never sees it, so put triggers in "description".'] as const,
  ),
]);

export const unknownKey = defineRule({
  id: 'unknown-key',
  severity: 'info',
  why: 'An agent ignores keys that it does not know; plain notes such as `version` are not reported. For `spec` every other key is an error, as uploads are refused.',
  check(context) {
    const { skill, dialect, report } = context;
    for (const violation of dialect.schema.violationsIn(skill)) {
      if (violation.kind !== 'unknown-key' || meantKey(skill, violation)) continue;
      const key = String(violation.path.at(-1));
      const isEvent = violation.path.length > 1;
      const problem = `${quoted(key)} is not a known ${isEvent ? 'hook event' : 'key'}.`;
      const advice = isEvent ? '' : (HINTS.get(key) ?? 'Data of your own belongs under "metadata".');
      const explanation = explanationOf(context, { kind: 'unknown-key', violation }, problem, advice);
      report(skill.frontmatter!.locate(violation.path, 'key'), explanation);
    }
  },
});
