import type { Finding, Severity } from '../base/finding';
import { matchesGlob } from '../base/glob';
import { lineAt } from '../base/lines';
import { blockAt, closest, inlineCodeAt, parseBlocks } from '../markdown/blocks';
import type { ProblemCounts } from '../protocol/tree';

type Severities = Readonly<Record<string, Severity | 'off'>>;

/** Which findings a project wants to see. Paths and globs are relative to the project. */
export interface Policy {
  readonly rules?: Severities;
  readonly ignore?: readonly string[];
  readonly overrides?: readonly { readonly files: readonly string[]; readonly rules: Severities }[];
  readonly suppress?: readonly { readonly file: string; readonly rule: string; readonly line?: string }[];
}

/** A YAML or HTML comment that silences findings. Group 1 is its scope, and group 2 its list of rules. */
const DIRECTIVE = /(?:#|<!--) *skillwright-disable(-next-line|-line)?(?![\w-])((?:[ ,]+[a-z][a-z-]*[a-z])*)/g;

/** A directive inside code is only an example. */
function directivesIn(text: string): RegExpExecArray[] {
  if (!text.includes('skillwright-disable')) return [];
  const blocks = parseBlocks(text);
  return [...text.matchAll(DIRECTIVE)].filter(
    ({ index }) => closest(blockAt(blocks, index), 'fence') === undefined && !inlineCodeAt(text, index),
  );
}

function isDisabledInline(text: string, directives: readonly RegExpExecArray[], { rule, span }: Finding): boolean {
  const { start } = lineAt(text, span.start);
  return directives.some(({ 1: scope, 2: names = '', index }) => {
    if (names && !names.split(/[ ,]+/).includes(rule)) return false;
    if (!scope) return true;
    return scope === '-line' ? lineAt(text, index).start === start : text.indexOf('\n', index) + 1 === start;
  });
}

export const lineTextOf = (text: string, { span }: Finding): string => lineAt(text, span.start).text.trim();

/**
 * Gives the findings of one file the severities that the project has chosen, and drops those that the project has
 * silenced.
 */
export function applyPolicy(findings: readonly Finding[], text: string, path: string, policy: Policy): Finding[] {
  const matches = (globs: readonly string[] = []): boolean =>
    globs.length > 0 &&
    matchesGlob(
      path,
      globs.flatMap((glob) => [glob, `${glob.replace(/\/$/, '')}/**`]),
    );
  if (findings.length === 0 || matches(policy.ignore)) return [];
  const layers = [
    policy.rules,
    ...(policy.overrides ?? []).filter(({ files }) => matches(files)).map(({ rules }) => rules),
  ];
  const suppressed = (policy.suppress ?? []).filter(({ file }) => file.normalize() === path.normalize());
  const directives = directivesIn(text);

  const rated: Finding[] = [];
  for (const finding of findings) {
    const { rule } = finding;
    const chosen = layers.findLast((layer) => layer?.[rule])?.[rule];
    const severity = chosen ?? finding.severity;
    const isSuppressed = suppressed.some(
      (each) => each.rule === rule && (each.line === undefined || each.line === lineTextOf(text, finding)),
    );
    if (severity !== 'off' && !isSuppressed && !isDisabledInline(text, directives, finding))
      rated.push({ ...finding, severity });
  }
  return rated;
}

export const countProblems = (findings: readonly Finding[]): ProblemCounts => ({
  errors: findings.filter(({ severity }) => severity === 'error').length,
  warnings: findings.filter(({ severity }) => severity === 'warning').length,
});
