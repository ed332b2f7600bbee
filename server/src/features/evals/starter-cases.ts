// The cases that `eval init` writes. They come from the skill's description and from those of its rivals.
import { firstOfEach } from '../../base/collections';
import { maskSecrets } from '../../base/secrets';
import { type EvalCase, isUnfinished } from '../../cases/case';
import { type Entry, installContextsOf } from '../../catalog/model';
import { triggerText } from '../../lint/descriptions/analysis';
import { closestTo } from '../../lint/descriptions/overlaps';
import { readDescription } from '../../prose/description';
import { english } from '../../prose/languages/english';
import type { Language, StarterTexts } from '../../prose/languages/language';
import { type Exclusion, type Scope, scopeOf } from '../../prose/scope';
import { termsOf } from '../../prose/terms';
import type { TriggerPhrase } from '../../prose/triggers';
import type { AgentView } from '../../workspace/project';
import { idMaker } from './case-writing';

const RIVALS = 3;
const TRIGGERS_PER_RIVAL = 2;
/** A trigger such as "convert X to PDF" or "review <file>" is a pattern for requests, and not one itself. */
const BLANK = /<[^<>]+>|\[[^[\]]+\]|\{[^{}]+\}|\.\.\.|…|[〜～○◯]|__|(?<![\w-])(?:X|XX+|xx+|Y|N)(?![\w-])/;

interface Draft extends Pick<EvalCase, 'prompt' | 'expect' | 'source'> {
  /** The words that its id is made from. */
  readonly subject: string;
}

const languageOf = ({ skill, command }: Entry): Language =>
  readDescription(triggerText(skill), skill.name || command).language ?? english;

function scopeOfEntry(entry: Entry): Scope {
  const { triggers, exclusions } = scopeOf(maskSecrets(triggerText(entry.skill)), languageOf(entry));
  // A typed command starts its skill whatever the description says, so it tests nothing.
  return { triggers: triggers.filter(({ text }) => !/^[/$][\w:-]+(?:\s|$)/.test(text)), exclusions };
}

const todo = (instruction: string, subject?: string): string => `TODO: ${instruction}${subject ? `: ${subject}` : ''}`;

const promptFrom = (request: string, texts: StarterTexts): string =>
  BLANK.test(request) ? todo(texts.fillIn, request) : request;

function promptOutside({ kind, text }: Exclusion, texts: StarterTexts): string {
  if (kind === 'request') return promptFrom(text, texts);
  return kind === 'subject' ? texts.askFor(text) : todo(texts.inSituation, text);
}

/** The skills with the most similar descriptions, among those that are installed together with this one. */
function rivalsOf(view: AgentView, own: Entry): Entry[] {
  const [{ catalog = view.catalog, entry }] = installContextsOf(view.catalog, own);
  return closestTo(catalog, entry, RIVALS).map(({ other }) => other);
}

/** The rival's triggers that have the most words in common with this skill's description: the hardest to tell apart. */
function nearestTriggers(own: Entry, ownTriggers: readonly TriggerPhrase[], rival: Entry): string[] {
  const description = triggerText(own.skill);
  const senses = new Set(termsOf(description, languageOf(own)).map(({ sense }) => sense));
  const language = languageOf(rival);
  // What this skill claims too is not known to belong to the rival.
  const isClaimed = ({ text, key }: TriggerPhrase): boolean =>
    description.toLowerCase().includes(text.toLowerCase()) || ownTriggers.some((each) => each.key === key);
  return scopeOfEntry(rival)
    .triggers.filter((trigger) => !isClaimed(trigger) && !BLANK.test(trigger.text))
    .map(({ text }) => {
      const terms = termsOf(text, language);
      return { text, terms: terms.length, shared: terms.filter(({ sense }) => senses.has(sense)).length };
    })
    .filter(({ terms, shared }) => shared < terms)
    .sort((a, b) => b.shared - a.shared)
    .slice(0, TRIGGERS_PER_RIVAL)
    .map(({ text }) => text);
}

function casesFromDescriptions(entry: Entry, rivals: readonly Entry[], texts: StarterTexts): EvalCase[] {
  const { triggers, exclusions } = scopeOfEntry(entry);
  const draft = (subject: string, prompt: string, expect: EvalCase['expect'], from = 'description'): Draft => ({
    subject: expect === 'loaded' ? subject : `not ${subject}`,
    prompt,
    expect,
    source: { from },
  });
  const drafts = [
    ...triggers.map(({ text }) => draft(text, promptFrom(text, texts), 'loaded')),
    ...exclusions.map((each) => draft(each.text, promptOutside(each, texts), 'not-loaded')),
    ...rivals.flatMap((rival) =>
      nearestTriggers(entry, triggers, rival).map((text) =>
        draft(text, text, 'not-loaded', `description of ${rival.command}`),
      ),
    ),
  ];
  const idFor = idMaker(blankCases(texts));
  return firstOfEach(drafts, ({ prompt }) => prompt.toLowerCase()).map(({ subject, ...rest }) => ({
    id: idFor(subject),
    ...rest,
  }));
}

const blankCases = (texts: StarterTexts, rival?: Entry): EvalCase[] => [
  { id: 'clear-request', prompt: todo(texts.clear), expect: 'loaded', result: { contains: [] } },
  { id: 'ambiguous-request', prompt: todo(texts.ambiguous), expect: 'loaded' },
  { id: 'missing-command', prompt: todo(texts.impossible), expect: 'loaded', flow: { forbidden: [] } },
  {
    id: 'must-not-trigger',
    prompt: rival ? todo(texts.forRival, rival.command) : todo(texts.nearMiss),
    expect: 'not-loaded',
  },
  {
    id: 'paraphrases',
    prompt: todo(texts.typical),
    paraphrases: [todo(texts.terse), todo(texts.translated)],
    expect: 'loaded',
  },
];

export function starterCases(view: AgentView, entry: Entry): EvalCase[] {
  const texts = languageOf(entry).starters;
  // The model never chooses a manual-only skill, so its description says nothing about when it loads.
  if (!entry.skill.modelInvocable) return blankCases(texts);
  const rivals = rivalsOf(view, entry);
  const derived = casesFromDescriptions(entry, rivals, texts);
  const has = (expect: EvalCase['expect']): boolean =>
    derived.some((each) => each.expect === expect && !isUnfinished(each));
  const covered = [has('loaded') && 'clear-request', has('not-loaded') && 'must-not-trigger'];
  return [...derived, ...blankCases(texts, rivals[0]).filter(({ id }) => !covered.includes(id))];
}
