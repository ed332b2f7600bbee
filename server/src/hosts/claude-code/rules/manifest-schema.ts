import { describeViolation } from '../../../base/schemas/validate';
import { defineRule } from '../../../lint/rule';
import { reportMisspelledKey } from '../../common/manifests/misspelled-keys';
import type { SetupContext } from './context';

export const manifestSchema = defineRule<SetupContext>({
  id: 'manifest-schema',
  severity: 'info',
  target: 'claude-code',
  why: '`plugin.json` has a misspelled key, or metadata of the wrong type. The plugin loads without that field.',
  check({ problems, report }) {
    for (const { json, violation, loss } of problems.filter((problem) => problem.kind === 'wrong-manifest')) {
      if (loss !== 'value') continue;
      if (violation.kind === 'unknown-key') reportMisspelledKey(json, violation, 'Claude Code', report);
      else report(json.locate(violation.path), `${describeViolation(violation)} Claude Code ignores this value.`);
    }
  },
});
