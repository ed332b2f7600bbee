import { unique } from '../../base/collections';
import type { Effect } from '../../base/finding';
import { AGENTS } from '../../hosts';
import type { Agent } from '../../hosts/host';
import { describeEffect } from '../../lint/effects';
import type { AgentView } from '../../workspace/project';
import { isOnlyAgent } from '../../workspace/views';

/** Which agents support a field. Undefined for someone who uses only one, and would learn nothing. */
export function readersNote({ project }: AgentView, file: string, key: string): string | undefined {
  const inUse = unique([...project.targets.agents, ...project.viewsFor(file).map(({ agent }) => agent)]);
  if (isOnlyAgent(inUse)) return undefined;
  const clause = (agents: readonly Agent[], effect: Effect): string[] =>
    agents.length > 0
      ? [
          describeEffect(
            agents.map(({ name }) => name),
            effect,
          ),
        ]
      : [];
  const supports = ({ supportedFields }: Agent): boolean => supportedFields.includes(key);
  const ignoring = inUse.filter((agent) => !supports(agent));
  return `${[...clause(AGENTS.filter(supports), { kind: 'supports' }), ...clause(ignoring, { kind: 'ignores-field' })].join('; ')}.`;
}
