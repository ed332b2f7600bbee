import { groupBy, unique, uniqueBy } from '../base/collections';
import type { Finding, Severity } from '../base/finding';
import { maskKeys } from '../base/secrets';
import { printable } from '../base/wording';
import { explain } from './effects';

/** What one agent finds in a file. */
export interface AgentFindings {
  readonly agent: string;
  readonly findings: readonly Finding[];
}

const SEVERITY_ORDER: readonly Severity[] = ['error', 'warning', 'info'];

/** A file has at most one finding of these rules, wherever each agent puts it. */
const ONCE_PER_FILE = ['wrong-encoding', 'frontmatter-not-read'];

/** Findings with the same key have the same cause. */
function causeOf({ rule, span, message }: Finding): string {
  if (ONCE_PER_FILE.includes(rule)) return rule;
  // Each agent has its own budget, so an overflow in one is not the same problem as in another.
  return `${rule} ${span.start} ${rule === 'description-dropped' ? message : ''}`;
}

function mergeSameCause(findings: readonly Finding[], unaffected: readonly string[]): Finding {
  const sorted = findings.toSorted((a, b) => SEVERITY_ORDER.indexOf(a.severity) - SEVERITY_ORDER.indexOf(b.severity));
  const [first, ...others] = sorted.flatMap(({ explanation }) => explanation ?? []);
  if (!first) return sorted[0]!;
  const fixes = uniqueBy(
    sorted.flatMap((finding) => finding.fixes ?? []),
    ({ title }) => title,
  );
  return { ...sorted[0]!, message: printable(maskKeys(explain([first, ...others], unaffected))), fixes };
}

/** Gives one finding for each cause, which names the agents and says what each of them does. */
export function mergeFindings(byAgent: readonly AgentFindings[]): Finding[] {
  if (byAgent.length === 1) return [...byAgent[0]!.findings];
  const all = byAgent.flatMap(({ agent, findings }) => findings.map((finding) => ({ agent, finding })));
  // Skip agents that reject this file for another reason: to say that they accept this part would be misleading.
  const accepting = byAgent
    .filter(({ findings }) => !findings.some(({ explanation, severity }) => explanation && severity === 'error'))
    .map(({ agent }) => agent);
  // `unportable-name` goes by the specification, so it gives way to an agent that is known to reject the name.
  const isSuperseded = ({ rule, span }: Finding): boolean =>
    rule === 'unportable-name' && all.some(({ finding }) => finding.explanation && finding.span.start === span.start);

  const byCause = groupBy(
    all.filter(({ finding }) => !isSuperseded(finding)),
    ({ finding }) => causeOf(finding),
  );
  return [...byCause.values()].flatMap((same) => {
    const agents = unique(same.map(({ agent }) => agent));
    const findings = same.map(({ finding }) => finding);
    // One agent can report several different things at one place.
    if (agents.length === 1 && findings.length > 1) return findings;
    return mergeSameCause(
      findings,
      accepting.filter((agent) => !agents.includes(agent)),
    );
  });
}
