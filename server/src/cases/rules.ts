import type { Finding } from '../base/finding';
import { describeViolation } from '../base/schemas/validate';
import { spanAt } from '../base/span';
import { defineRule, type Report, runRules } from '../lint/rule';
import type { Source } from '../platform/source';
import { isUnfinished } from './case';
import { type CasesFile, readCasesFile } from './cases-file';

const LEAVES_FOLDER = /^[\\/]|^\w:|(?:^|[\\/])\.\.(?:[\\/]|$)/;

function isRegularExpression(pattern: string): boolean {
  try {
    new RegExp(pattern);
    return true;
  } catch {
    return false;
  }
}

/** What the schema cannot tell. */
function reportCases({ cases, locate }: CasesFile, report: Report): void {
  const ids = new Set<string>();
  for (const [index, { id, result, fixtures = [], span }] of cases.entries()) {
    if (ids.has(id))
      report(span, `Another case already has the id "${id}". Results are stored by id, so give each case its own.`);
    ids.add(id);
    for (const [at, pattern] of (result?.matches ?? []).entries()) {
      if (!isRegularExpression(pattern))
        report(
          locate(['cases', index, 'result', 'matches', at]),
          'The pattern is not a valid JavaScript regular expression.',
        );
    }
    for (const [at, path] of fixtures.entries()) {
      // One step up from evals/ is still in the skill.
      if (LEAVES_FOLDER.test(path.replace(/^\.\.\//, '')))
        report(
          locate(['cases', index, 'fixtures', at]),
          "The fixture is outside the skill's folder. Copy it into evals/.",
        );
    }
  }
}

const invalidEvalCase = defineRule<CasesFile>({
  id: 'invalid-eval-case',
  severity: 'error',
  why: 'If `evals/cases.yaml` does not match its schema, none of its cases can run.',
  check(context) {
    const { source, yamlError, violations, locate, report } = context;
    if (source.failure === 'missing') return;
    if (source.failure) return report(spanAt(0, 0), 'The file is too large, or cannot be read.');
    if (source.encoding !== 'utf-8') return report(spanAt(0, 0), 'The file is not UTF-8. Save it as UTF-8.');
    if (yamlError) return report(yamlError.span, `No case can run, because the YAML is invalid: ${yamlError.message}.`);
    for (const each of violations)
      report(locate(each.path, each.kind === 'unknown-key' ? 'key' : 'value'), describeViolation(each));
    reportCases(context, report);
  },
});

const unfinishedEvalCase = defineRule<CasesFile>({
  id: 'unfinished-eval-case',
  severity: 'info',
  why: 'A case with a `todo` field, or a prompt that starts with TODO, is not run and never counts as passed.',
  check({ cases, report }) {
    for (const { span } of cases.filter(isUnfinished))
      report(
        span,
        'The case is unfinished, so it is not run and never counts as passed. Complete it and remove its TODO.',
      );
  },
});

export const CASE_RULES = [invalidEvalCase, unfinishedEvalCase];

/** With any of these no case runs, so that nothing runs on half a file. */
export const errorsInCases = (source: Source): Finding[] =>
  runRules([invalidEvalCase], source.file, readCasesFile(source));

export function checkCasesFile(source: Source): Finding[] {
  const errors = errorsInCases(source);
  return errors.length > 0 ? errors : runRules([unfinishedEvalCase], source.file, readCasesFile(source));
}
