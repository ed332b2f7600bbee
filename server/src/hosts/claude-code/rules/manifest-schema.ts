import { describeViolation } from '../../../base/schemas/validate';
import { defineRule } from '../../../lint/rule';
import type { SetupContext } from './context';

export const manifestSchema = defineRule<SetupContext>({
  id: 'manifest-schema',
  severity: 'info',
  target: 'claude-code',
  why:
    'A metadata field in `plugin.json`, such as `author`, has the wrong type. The plugin loads without that ' +
    'field.',
  check({ problems, report }) {
    for (const { json, violation, loss } of problems.filter((problem) => problem.kind === 'wrong-manifest'))
      if (loss === 'value')
        report(json.locate(violation.path), `${describeViolation(violation)} Claude Code ignores this value.`);
  },
});
