import { sum } from '../../../base/collections';
import { type Listing, listingFrom, type ListingLine } from '../../../catalog/listing';
import type { PreviewNote } from '../../../protocol/preview';
import type { PlainEntry } from './model';

const ENTITIES: Readonly<Record<string, string>> = { '&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot', "'": 'apos' };

export const escapeXml = (text: string): string => text.replace(/[&<>"']/g, (character) => `&${ENTITIES[character]};`);

/** A listing in `<available_skills>` that has no budget. */
export function unlimitedListing(
  entries: readonly PlainEntry[],
  fieldsOf: (entry: PlainEntry) => { description: string; location: string },
  notes?: readonly PreviewNote[],
): Listing {
  const lines = entries.map((entry): ListingLine => {
    const { description, location } = fieldsOf(entry);
    const text = `  <skill>\n    <name>${entry.command}</name>\n    <description>${description}</description>\n    <location>${location}</location>\n  </skill>`;
    return { entry, text, description, fullWidth: text.length + 1, isNameOnly: false, isDropped: false };
  });
  const used = sum(lines.map(({ fullWidth }) => fullWidth));
  return listingFrom(lines, {
    intro: '<available_skills>\n',
    text: [...lines.map(({ text }) => text), '</available_skills>'].join('\n'),
    notes,
    budget: { limit: used, used, wanted: used, bundled: 0, isUnlimited: true },
  });
}
