import { groupBy, unique } from '../base/collections';
import type { Effect, Explanation, Severity } from '../base/finding';
import { capitalise, formatNumber, listOf, quoted } from '../base/wording';

interface Wording {
  /** The verb for one agent, and for several. */
  readonly verb: readonly [string, string];
  readonly rest: string;
}

const wording = (singular: string, plural: string, rest: string): Wording => ({ verb: [singular, plural], rest });

function wordingOf(effect: Effect): Wording {
  switch (effect.kind) {
    case 'drops-skill':
      return wording('drops', 'drop', 'this skill');
    case 'rejects-skill':
      return wording('rejects', 'reject', 'this skill');
    case 'refuses-upload':
      return wording('allows', 'allow', 'no other keys, so an upload is refused');
    case 'ignores-file':
      return wording('ignores', 'ignore', 'this file');
    case 'hides-from-model':
      return wording('hides', 'hide', 'this skill from the model');
    case 'hides-from-menu':
      return wording('reads', 'read', 'it as false, which hides the skill from the / menu');
    case 'finds-no-fields':
      return wording('finds', 'find', 'no fields in it');
    case 'repairs-yaml':
      return wording('repairs', 'repair', 'it');
    case 'reads-plain-lines':
      return wording('reads', 'read', 'the name and the description as plain lines');
    case 'keeps-last-value':
      return wording('keeps', 'keep', 'the last value');
    case 'ignores-field':
      return wording('ignores', 'ignore', 'it');
    case 'reads-as-false':
      return wording('reads', 'read', 'it as false');
    case 'ignores-guard':
      return wording('lets', 'let', 'the model start the skill anyway');
    case 'leaves-as-written':
      return wording('leaves', 'leave', 'it as written');
    case 'drops-fields':
      return wording('drops', 'drop', `all fields, so the model sees only ${quoted(effect.seen)}`);
    case 'reads-fields-as-body':
      return wording('reads', 'read', `all fields as body text, so the model sees only ${quoted(effect.seen)}`);
    case 'replaces-description':
      return wording('discards', 'discard', `it, so the model sees only ${quoted(effect.seen)}`);
    case 'shows-only':
      return wording('shows', 'show', `the model only ${quoted(effect.seen)}`);
    case 'misreads-fields':
      return wording('repairs', 'repair', `it in a way that changes ${listOf(effect.keys.map((key) => quoted(key)))}`);
    case 'cuts-description':
      return wording('cuts', 'cut', `it at ${formatNumber(effect.limit)} characters`);
    case 'accepts':
      return wording('accepts', 'accept', 'it');
    case 'supports':
      return wording('supports', 'support', 'it');
    case 'fills-in':
      return wording('fills', 'fill', 'it in');
  }
}

/** "Codex drops this skill", or "Codex and Copilot CLI drop this skill". */
export function describeEffect(agents: readonly string[], effect: Effect): string {
  const { verb, rest } = wordingOf(effect);
  return `${listOf(agents)} ${verb[agents.length > 1 ? 1 : 0]} ${rest}`;
}

/** An effect that is not listed here changes what the skill does, and so is an error. */
const SEVERITIES: Partial<Record<Effect['kind'], Severity>> = {
  'finds-no-fields': 'info',
  'repairs-yaml': 'info',
  'reads-plain-lines': 'info',
  'shows-only': 'warning',
  'ignores-guard': 'warning',
  'leaves-as-written': 'warning',
};

export const severityOf = ({ kind, isHarmless }: Effect): Severity =>
  isHarmless ? 'info' : (SEVERITIES[kind] ?? 'error');

/** What the agents do that have no finding. */
function effectOnOthers({ kind }: Effect): Effect {
  if (kind === 'ignores-guard') return { kind: 'supports' };
  return { kind: kind === 'leaves-as-written' ? 'fills-in' : 'accepts' };
}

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
  if (unaffected.length > 0) clauses.push(describeEffect(unaffected, effectOnOthers(effect)));
  const advice = unique(explanations.map((each) => each.advice));
  return [problem, `${capitalise(clauses.join('; '))}.`, ...advice].join(' ').trim();
}
