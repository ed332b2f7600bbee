import { overlapsOf, sharedWordsOf } from '../descriptions/overlaps';
import { valueSpan } from '../places';
import { defineRule } from '../rule';

export const overlappingDescription = defineRule({
  id: 'overlapping-description',
  severity: 'warning',
  why: 'Between two active skills that would draw the same requests, the model chooses by chance. A family whose members each name their own subject is left alone.',
  check({ skill, entry, catalog, report }) {
    const overlap = catalog && overlapsOf(catalog).get(entry);
    if (!overlap) return;
    const { command, file } = overlap.other;
    report(
      valueSpan(skill, 'description'),
      `The model can hardly choose between this skill and "${command}": both speak of ${sharedWordsOf(overlap)}. Say what sets this one apart, or merge them.`,
      { related: [{ file, message: `The description of ${command}` }] },
    );
  },
});
