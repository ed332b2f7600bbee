import { defineRule } from '../../../lint/rule';
import { explainWorkflowDefect } from '../catalog/explain';
import type { SetupContext } from './context';

export const droppedWorkflow = defineRule<SetupContext>({
  id: 'dropped-workflow',
  severity: 'error',
  target: 'claude-code',
  why:
    'A workflow loads only if its first statement is `export const meta = {…}`, with plain values and with a `name` and a ' +
    '`description`. Claude Code drops any other script without a message.',
  check({ problems, report }) {
    for (const { defect, span } of problems.filter((problem) => problem.kind === 'dropped-workflow'))
      report(span, explainWorkflowDefect(defect));
  },
});
