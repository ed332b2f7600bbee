import { identitySpan } from '../../../lint/spans';
import { defineRule } from '../../../lint/rule';
import { explainStatus } from '../catalog/explain';
import { listingOf } from '../prompt/listing';
import type { ClaudeContext } from './context';

export const shadowedSkill = defineRule<ClaudeContext>({
  id: 'shadowed-skill',
  severity: 'warning',
  target: 'claude-code',
  why: 'Of two skills with one folder name, enterprise beats personal beats project, and a skill beats a command. The loser never runs.',
  checksAnyFile: true,
  check({ skill, entry, catalog, show, report }) {
    if (!catalog || !entry.shadowedBy) return;
    const isStillListed = listingOf(catalog).lineOf.has(entry);
    const twist = isStillListed
      ? " The winner is hidden from the model, so the listing still shows this one's description."
      : '';
    report(identitySpan(skill), `Shadowed: ${explainStatus(entry, show)}${twist}`, {
      related: [
        { file: entry.shadowedBy.file, message: `The ${entry.shadowedBy.level} ${entry.shadowedBy.kind} that wins` },
      ],
    });
  },
});
