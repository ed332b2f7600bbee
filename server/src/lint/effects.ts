import { groupBy, unique } from '../base/collections';
import type { Effect, Explanation, Severity } from '../base/finding';
import { capitalise, formatNumber, listOf, quoted } from '../base/wording';

interface EffectPhrase {
  /** The verb for one agent, and for several. */
  readonly verb: readonly [string, string];
  readonly rest: string;
}

const phrase = (singular: string, plural: string, rest: string): EffectPhrase => ({ verb: [singular, plural], rest });

function phraseOf(effect: Effect): EffectPhrase {
  switch (effect.kind) {
    case 'drops-skill':
      return phrase('drops', 'drop', 'this skill');
    case 'drops-subagent':
      return phrase('drops', 'drop', 'this subagent');
    case 'drops-subagent-fields':
      return phrase(
        'drops',
        'drop',
        `all fields, so the subagent gets every tool and is described only as ${quoted(effect.seen)}`,
      );
    case 'rejects-skill':
      return phrase('rejects', 'reject', 'this skill');
    case 'refuses-upload':
      return phrase('allows', 'allow', 'no other keys, so uploading the skill fails');
    case 'ignores-file':
      return phrase('ignores', 'ignore', 'this file');
    case 'hides-from-model':
      return phrase('hides', 'hide', 'this skill from the model');
    case 'hides-from-menu':
      return phrase('reads', 'read', 'it as false, which hides the skill from the / menu');
    case 'finds-no-fields':
      return phrase('finds', 'find', 'no frontmatter fields in this file');
    case 'repairs-yaml':
      return phrase('repairs', 'repair', 'it');
    case 'reads-plain-lines':
      return phrase('reads', 'read', 'the name and the description as plain lines');
    case 'keeps-last-value':
      return phrase('keeps', 'keep', 'the last value');
    case 'ignores-field':
    case 'ignores-setting':
      return phrase('ignores', 'ignore', 'it');
    case 'reads-as-false':
      return phrase('reads', 'read', 'it as false');
    case 'ignores-guard':
      return phrase('lets', 'let', 'the model start the skill anyway');
    case 'leaves-as-written':
      return phrase('leaves', 'leave', 'it as plain text');
    case 'drops-fields':
      return phrase('drops', 'drop', `all fields, so the model sees only ${quoted(effect.seen)}`);
    case 'reads-fields-as-body':
      return phrase('reads', 'read', `all fields as body text, so the model sees only ${quoted(effect.seen)}`);
    case 'replaces-description':
      return phrase('discards', 'discard', `it, so the model sees only ${quoted(effect.seen)}`);
    case 'shows-only':
      return phrase('shows', 'show', `the model only ${quoted(effect.seen)}`);
    case 'misreads-fields':
      return phrase('repairs', 'repair', `it in a way that changes ${listOf(effect.keys.map((key) => quoted(key)))}`);
    case 'cuts-description':
      return phrase('cuts', 'cut', `it at ${formatNumber(effect.limit)} characters`);
    case 'accepts':
      return phrase('accepts', 'accept', 'it');
    case 'supports':
      return phrase('supports', 'support', 'it');
  }
}

/** "Codex drops this skill", or "Codex and Copilot CLI drop this skill". */
export function describeEffect(agents: readonly string[], effect: Effect): string {
  const { verb, rest } = phraseOf(effect);
  return `${listOf(agents)} ${verb[agents.length > 1 ? 1 : 0]} ${rest}`;
}

/** An effect that is not listed here changes what the skill does, and so is an error. */
const SEVERITIES: Partial<Record<Effect['kind'], Severity>> = {
  'finds-no-fields': 'info',
  'repairs-yaml': 'info',
  'reads-plain-lines': 'info',
  'shows-only': 'warning',
  'ignores-setting': 'warning',
  'cuts-description': 'warning',
  'ignores-guard': 'warning',
  'leaves-as-written': 'warning',
};

export const severityOf = ({ kind, isHarmless }: Effect): Severity =>
  isHarmless ? 'info' : (SEVERITIES[kind] ?? 'error');

/** All agents give this advice in the same words, so that a merged finding has it only once. */
export const SHORTEN_DESCRIPTION = 'Shorten it, and move details to the body.';

/** One message for one problem: what it is, what each agent does about it, and what the author should do. */
export function explain(
  explanations: readonly [Explanation, ...Explanation[]],
  unaffected: readonly string[] = [],
): string {
  const [{ problem, effect }] = explanations;
  const byEffect = groupBy(explanations, (each) => describeEffect([], each.effect));
  const clauses = [...byEffect.values()].map((same) =>
    describeEffect(unique(same.map(({ agent }) => agent)), same[0]!.effect),
  );
  // An agent may ignore a guard and still have no finding, because the description tells the model to wait. For a feature
  // of one agent, the problem already names that agent.
  if (unaffected.length > 0 && effect.kind !== 'ignores-guard' && effect.kind !== 'leaves-as-written')
    clauses.push(describeEffect(unaffected, { kind: 'accepts' }));
  // One agent's advice may be part of another's.
  const all = unique(explanations.map((each) => each.advice));
  const advice = all.filter((each) => !all.some((other) => other !== each && other.includes(each)));
  return [problem, `${capitalise(clauses.join('; '))}.`, ...advice].join(' ').trim();
}
