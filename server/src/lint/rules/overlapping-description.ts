import { describeOverlap, overlapOn, type Overlap } from '../descriptions/overlaps';
import { defineRule } from '../rule';
import { valueSpan } from '../spans';

const ADVICE: Record<Overlap['kind'], string> = {
  'near-copy': 'The model may pick either one. Say what sets this skill apart, or merge the two.',
  'same-trigger':
    'The model may pick either one. Keep each phrase in one description, or say when the other skill applies.',
  similar: 'If they are meant for different requests, say what sets this skill apart.',
};

export const overlappingDescription = defineRule({
  id: 'overlapping-description',
  severity: 'warning',
  why:
    'If two skills have nearly the same description, or quote the same trigger phrase, the model may pick either ' +
    'one.',
  check({ skill, entry, catalog, report }) {
    const overlap = catalog && overlapOn(catalog, entry);
    if (!overlap) return;
    const { command, file } = overlap.other;
    report(valueSpan(skill, 'description'), `${describeOverlap('This skill', overlap)} ${ADVICE[overlap.kind]}`, {
      severity: overlap.isCertain ? undefined : 'info',
      related: [{ file, message: `The description of ${command}` }],
    });
  },
});
