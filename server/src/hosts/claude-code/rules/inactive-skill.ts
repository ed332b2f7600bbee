import { identitySpan, valueSpan } from '../../../lint/spans';
import { defineRule } from '../../../lint/rule';
import { explainStatus } from '../catalog/explain';
import { statusOf } from '../catalog/model';
import type { ClaudeContext } from './context';

export const inactiveSkill = defineRule<ClaudeContext>({
  id: 'inactive-skill',
  severity: 'info',
  target: 'claude-code',
  why: 'A valid skill is not available because of a setting, its `paths` or its plugin.',
  check({ skill, entry, show, report }) {
    const { cause, causeFile, override } = entry;
    if (statusOf(entry) === 'off' || cause === 'paths' || cause === 'untrusted-project') {
      report(cause === 'paths' ? valueSpan(skill, 'paths') : identitySpan(skill), explainStatus(entry, show), {
        severity: cause === 'plugin-broken' || cause === 'not-offered' ? 'warning' : undefined,
        related: causeFile?.endsWith('.json') ? [{ file: causeFile, message: 'The cause' }] : undefined,
      });
    } else if (!cause && override && override.mode !== 'on') {
      const effect =
        override.mode === 'name-only' ? "The model sees only this skill's name" : 'The model does not see this skill';
      report(identitySpan(skill), `${effect}: it is set to "${override.mode}" in ${show(override.file)}.`, {
        related: [{ file: override.file, message: 'The setting' }],
      });
    }
  },
});
