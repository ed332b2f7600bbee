import { uniqueBy } from '../../base/collections';
import { listOf, quoted } from '../../base/wording';
import { type DescriptionReading, missingParts, type Vagueness } from '../../prose/description';
import { isGeneric, mayBeClear } from '../../prose/evidence';
import { english } from '../../prose/languages/english';
import type { DescriptionPart } from '../../prose/languages/language';
import { isWrittenByAuthor, openBlanksIn } from '../../prose/leftovers';
import type { Term } from '../../prose/terms';
import { descriptionReadingOf, triggerText } from '../descriptions/analysis';
import { blankFixes, nextBlankFixes } from '../descriptions/fixes';
import { defineRule } from '../rule';
import { valueSpan } from '../spans';

const MAX_NAMED_WORDS = 4;
const MAX_SURELY_VAGUE_CHARS = 60;

const REASONS: Record<Exclude<Vagueness, 'nothing-concrete' | 'open-blank'>, string> = {
  placeholder: 'it is a placeholder or a note to the author',
  'yaml-line': 'it is a stray line of YAML',
  'repeats-name': 'it says little more than the name',
  'breaks-off': 'it ends at a colon, with nothing after it',
  'claims-everything': 'it claims to apply to every request',
};

const PARTS: Record<DescriptionPart, string> = {
  what: 'what the skill does',
  when: 'when to use it',
  whenNot: 'when not to use it',
};

/** Names the words that do not help the model to choose. */
function explainGenericWords({ terms }: DescriptionReading): string {
  const wordsThat = (test: (term: Term) => boolean): string[] =>
    uniqueBy(terms.filter(test), ({ stem }) => stem)
      .slice(0, MAX_NAMED_WORDS)
      .map(({ word }) => quoted(word));
  const fields = wordsThat(({ kind }) => kind === 'field');
  const generic = wordsThat((term) => isGeneric(term) || term.kind === 'action' || term.kind === 'frame');
  const remarks = [
    fields.length > 0 && `${listOf(fields)} ${fields.length > 1 ? 'are only broad topics' : 'is only a broad topic'}`,
    generic.length > 0 && `${listOf(generic)} ${generic.length > 1 ? 'fit' : 'fits'} almost any skill`,
  ];
  return remarks.filter(Boolean).join('; ') || 'it names no task or subject';
}

/** Whether a description that reads as vague may still tell the model enough. */
function isOnlyGuess(text: string, reading: DescriptionReading, isCommand: boolean): boolean {
  const { vagueness, language, terms } = reading;
  // The name of a product is enough to choose by, as in "How to use Prisma".
  const namesProduct = (): boolean => reading.names().length > 0 || terms.some(({ kind }) => kind === 'narrow');
  if (vagueness === 'repeats-name') return isCommand || (isWrittenByAuthor(text, terms) && namesProduct());
  if (isCommand || (vagueness !== 'nothing-concrete' && vagueness !== 'claims-everything')) return false;
  // In a longer text, the words that a vocabulary does not value often add up to one definite task.
  if (text.length > MAX_SURELY_VAGUE_CHARS) return true;
  return vagueness === 'nothing-concrete' && mayBeClear(text, language ?? english, terms);
}

export const vagueDescription = defineRule({
  id: 'vague-description',
  severity: 'warning',
  why:
    'The model chooses a skill by its description alone, so the description must name a specific product, format or ' +
    'task. English, German, French, Spanish, Chinese and Japanese are checked.',
  check({ skill, entry, report }) {
    const reading = descriptionReadingOf(skill, entry);
    if (!reading?.vagueness) return;
    if (reading.vagueness === 'open-blank') {
      const [inDescription] = openBlanksIn(skill.description);
      const [blank] = inDescription ?? openBlanksIn(skill.whenToUse)[0] ?? [''];
      const span = valueSpan(skill, inDescription ? 'description' : 'when_to_use');
      return report(
        span,
        `The description still contains the blank ${quoted(blank)}, which the model reads as written. Fill it ` +
          'in, or delete its sentence.',
        { fixes: nextBlankFixes(skill, span) },
      );
    }
    // A command file is written to be typed, so a few plain words will do for it.
    if (entry.kind === 'command' && reading.vagueness === 'nothing-concrete') return;
    const reason = reading.vagueness === 'nothing-concrete' ? explainGenericWords(reading) : REASONS[reading.vagueness];
    const text = triggerText(skill);
    const missing = missingParts(text, reading);
    const isGuess = isOnlyGuess(text, reading, entry.kind === 'command');
    const problem = isGuess
      ? `The description may be too general: ${reason}.`
      : `Vague description: ${reason}. The model cannot tell when to pick this skill.`;
    report(valueSpan(skill, 'description'), `${problem} Say ${listOf(missing.map((part) => PARTS[part]))}.`, {
      severity: isGuess ? 'info' : undefined,
      fixes: blankFixes(skill, reading, missing),
    });
  },
});
