import type { RatedFinding } from '../lint/policy';
import type { ProblemCounts } from '../protocol';

export const countProblems = (findings: readonly RatedFinding[]): ProblemCounts => ({
  errors: findings.filter(({ severity }) => severity === 'error').length,
  warnings: findings.filter(({ severity }) => severity === 'warning').length,
});
