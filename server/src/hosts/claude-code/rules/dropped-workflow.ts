import { defineRule } from '../../../lint/rule';
import { explainWorkflowDefect } from '../catalog/explain';
import type { SetupContext } from './context';

export const droppedWorkflow = defineRule<SetupContext>({
  id: 'dropped-workflow',
  severity: 'error',
  target: 'claude-code',
  why:
    'A workflow loads only if its first statement is `export const meta = {…}`, with literal values that ' +
    'include a `name` and a `description`. Claude Code silently drops any other script.',
  check({ problems, report }) {
    for (const { defect, span } of problems.filter((problem) => problem.kind === 'dropped-workflow'))
      report(span, explainWorkflowDefect(defect));
  },
});
