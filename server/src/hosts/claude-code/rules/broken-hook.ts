import { describeViolation } from '../../../base/schemas/validate';
import { defineRule } from '../../../lint/rule';
import type { Loss } from '../catalog/problems';
import type { SetupContext } from './context';

const EFFECTS: Record<Loss, string> = {
  marketplace: 'Claude Code cannot add this marketplace',
  plugin: 'Claude Code drops the whole plugin',
  entry: 'None of these hooks loads',
  value: 'This hook never runs',
};

export const brokenHook = defineRule<SetupContext>({
  id: 'broken-hook',
  severity: 'error',
  target: 'claude-code',
  why: 'A hook in another shape than `{"hooks": {Event: [{"hooks": [{type, command}]}]}}` never runs. For `PreToolUse` and `PermissionRequest`, its whole plugin is dropped.',
  check({ problems, report }) {
    for (const { json, violation, loss } of problems.filter((problem) => problem.kind === 'wrong-hooks')) {
      report(
        json.locate(violation.path),
        `${EFFECTS[loss]}. ${describeViolation(violation)} The shape is {"hooks": {Event: [{"hooks": [{type, command}]}]}}.`,
        { severity: loss === 'value' ? 'warning' : undefined },
      );
    }
  },
});
