import subagentSchema from '../../../../schemas/claude-code-subagent.schema.json';
import type { Effect } from '../../base/finding';
import { wordList } from '../../base/patterns';
import type { Violation } from '../../base/schemas/validate';
import { slice } from '../../base/span';
import { asList, asRecord } from '../../base/values';
import { nearMiss } from '../../base/wording';
import type { Entry } from '../../catalog/model';
import type { Mistake } from '../../lint/context';
import { isTrue, looseText } from '../../skill/field-values';
import type { Frontmatter } from '../../skill/frontmatter';
import type { Skill } from '../../skill/skill';
import { injectedCommandsOf } from '../common/injected-commands';
import { CLAUDE_CODE_KEYS } from '../common/placeholders';
import { effectiveDescription, parseAsHost } from './frontmatter';

/** Fields that authors add for people and catalogs, and that they do not expect to have an effect. */
const BOOKKEEPING = new Set(
  wordList(`
  version author authors tags category homepage repository source created updated date date_added maintainer owner title
`),
);

/** Fields of the specification that Claude Code accepts and does not use. */
export const UNUSED_FIELDS = ['license', 'compatibility', 'metadata'];

const FLAG_DEFAULTS = new Map([
  ['user-invocable', true],
  ['disable-model-invocation', false],
  ['background', false],
]);

/** Whether Claude Code does anything with a field, in a skill or in a subagent. */
const isUsedField = (key: string): boolean =>
  (CLAUDE_CODE_KEYS.includes(key) || key in subagentSchema.properties) && !UNUSED_FIELDS.includes(key);

/** Fields that are fine as written, and that Claude Code's second attempt at invalid YAML reads differently. */
function keysChangedByRetry(text: string, { fields, field, values }: Frontmatter): string[] {
  const changed = fields().filter((each) => {
    const alone = parseAsHost(slice(text, each));
    const meant = asRecord(alone.value)[each.key];
    const read = values[each.key];
    return !alone.error && field(each.key) === each && typeof read === 'string' && meant !== read;
  });
  return changed.map(({ key }) => key);
}

function effectOfInvalidYaml(skill: Skill): Effect {
  const frontmatter = skill.frontmatter!;
  if (frontmatter.outcome !== 'retried' || !frontmatter.isMap)
    return { kind: 'drops-fields', seen: effectiveDescription(skill) };
  const keys = keysChangedByRetry(skill.text, frontmatter).filter(isUsedField);
  return keys.length > 0 ? { kind: 'misreads-fields', keys } : { kind: 'repairs-yaml' };
}

/** Claude Code accepts more spellings of an effort level than the schemas offer. */
export const isOtherEffort = (key: string, value: unknown): boolean =>
  key === 'effort' && /^(?:low|med|medium|high|xhigh|max|\d+)$/i.test(looseText(value));

/** Words by which an author asks for a subagent. Any other word in `context` is a label of their own. */
const ASKS_FOR_FORK = /fork|agent|isolat|separat|fresh|\bnew\b|^true$/i;

/** A longer `context` is background that was written for the model. */
const MAX_LABEL_CHARS = 64;

/** Whether the skill works differently because an invalid field is ignored. */
function mattersIfIgnored(skill: Skill, key: string): boolean {
  const value = skill.values[key];
  if (Array.isArray(value) && value.length === 0) return false;
  switch (key) {
    case 'context': {
      const text = looseText(Array.isArray(value) ? value[0] : value);
      return (
        ASKS_FOR_FORK.test(text) ||
        nearMiss(text, ['fork']) !== undefined ||
        text.length > MAX_LABEL_CHARS ||
        'agent' in skill.values
      );
    }
    // It applies only to injected commands.
    case 'shell':
      return injectedCommandsOf(skill).length > 0;
    // The typed arguments are appended anyway, unless the body asks for one by its name.
    case 'arguments':
      return asList(value).some((each) => skill.body.includes(`$${looseText(asRecord(each).name ?? each)}`));
    default:
      return !UNUSED_FIELDS.includes(key);
  }
}

function effectOfInvalidValue(skill: Skill, { path, value }: Violation): Effect | undefined {
  const key = String(path[0]);
  const isUnset = value === null && key !== 'user-invocable';
  // `invalid-yaml` reports the fields that the second attempt has changed.
  const isMadeByRetry = skill.frontmatter!.outcome === 'retried' && typeof value === 'string' && value.includes(' #');
  if (isUnset || isMadeByRetry || isOtherEffort(key, value)) return undefined;
  if (key === 'description') return { kind: 'replaces-description', seen: effectiveDescription(skill) };
  if (key === 'when_to_use') return { kind: 'shows-only', seen: looseText(skill.values[key]) };
  if (key === 'user-invocable') return { kind: 'hides-from-menu' };
  if (FLAG_DEFAULTS.has(key)) return { kind: 'reads-as-false' };
  return { kind: 'ignores-field', isHarmless: !mattersIfIgnored(skill, key) };
}

function effectOfMissingDescription(skill: Skill, entry: Entry): Effect | undefined {
  const isEmpty = !skill.text.trim();
  // The user types a command, so it needs no description.
  if (!isEmpty && (!skill.modelInvocable || skill.whenToUse || entry.kind === 'command')) return undefined;
  return entry.plugin ? { kind: 'hides-from-model' } : { kind: 'shows-only', seen: effectiveDescription(skill) };
}

export function effectOf(mistake: Mistake, skill: Skill, entry: Entry): Effect | undefined {
  switch (mistake.kind) {
    case 'no-frontmatter':
      return { kind: 'reads-fields-as-body', seen: effectiveDescription(skill) };
    case 'invalid-yaml':
      return effectOfInvalidYaml(skill);
    case 'duplicate-key':
      return { kind: 'keeps-last-value', isHarmless: mistake.isSameValue || !isUsedField(mistake.key) };
    case 'misspelled-key': {
      const asksForDefault = FLAG_DEFAULTS.get(mistake.meant) === isTrue(skill.values[mistake.key]);
      const isInDescription = mistake.meant === 'when_to_use' && /\buse (?:this \w+ )?when/i.test(skill.description);
      return {
        kind: 'ignores-field',
        isHarmless:
          asksForDefault ||
          looseText(skill.values[mistake.key]) === '' ||
          isInDescription ||
          UNUSED_FIELDS.includes(mistake.meant),
      };
    }
    case 'unknown-key':
      return BOOKKEEPING.has(String(mistake.violation.path.at(-1)))
        ? undefined
        : { kind: 'ignores-field', isHarmless: true };
    case 'invalid-value':
      return effectOfInvalidValue(skill, mistake.violation);
    case 'missing-description':
      return effectOfMissingDescription(skill, entry);
  }
}
