// Reads from a description which requests a skill is for, and which it is not for.
import { english } from './languages/english';
import type { Language } from './languages/language';
import { type Clause, clausesOf, quotedPhrasesIn, type TriggerPhrase, triggerPhrasesIn } from './triggers';

/** Something that a skill is not for: a quoted request, a subject such as "code review", or a condition. */
export interface Exclusion {
  readonly kind: 'request' | 'subject' | 'situation';
  readonly text: string;
}

export interface Scope {
  readonly triggers: readonly TriggerPhrase[];
  readonly exclusions: readonly Exclusion[];
}

/** An aside often names the skill to use instead, and then it ends an item of a list. */
const ASIDE = /[(（][^()（）]*(?:[)）]|$)/g;
/** Where a list ends and advice begins, as in "not for PDFs, use pdf-tools instead". */
const END_OF_LIST =
  /\s[-–]+\s|—|→|->| (?:unless|except) |[,:] (?:use|see|prefer|try|for (?:that|those|these)|instead|but|only|sondern|dafür|stattdessen|siehe|nutze|verwende|utilise[rz]?|voir|mais|us[ae]r?|sino)(?![\wÀ-ÿ-])/i;
/** A comma does not start a new item before a relative clause or an example, or between verbs that share an object. */
const SEPARATOR =
  /(?<!(?:^|,) *\w+ing(?=, (?:or |and )?\w+ing\b)),(?! *(?:which|where|such|including|e\.g|like|die|der|das|wie|z\. ?B|wenn|qui|que|comm?[eo])\b)|[、•]/i;
const CONJUNCTION = /^(?:(?:and|or|nor|not|for|und|oder|für|et|ou|ni|pour|[yo]|para) |以?及|或者?|和)+/i;
const MAX_ITEM_LENGTH = 160;

function subjectsIn(list: string): string[] {
  return list
    .replace(ASIDE, (aside, at: number) =>
      /^ *(?:or|and|oder|und|ou|et|[yo]) /.test(list.slice(at + aside.length)) ? ',' : '',
    )
    .split(END_OF_LIST, 1)[0]!
    .split(SEPARATOR)
    .map((item) => item.replace(/\s+/g, ' ').trim().replace(CONJUNCTION, ''))
    .filter((item) => item.length > 1 && item.length <= MAX_ITEM_LENGTH && !/^(?:etc|usw)$/.test(item));
}

/** Takes a clause apart into what it excludes, and the text before that. */
function readClause({ text, masked }: Clause, language: Language): { rest: string; exclusions: Exclusion[] } {
  // Authors write labels such as "NOT for:" in English, whatever their own language is.
  const match = [...language.exclusions, ...english.exclusions].map((pattern) => pattern.exec(masked)).find(Boolean);
  if (!match) return { rest: text, exclusions: [] };
  const { subjects, situation } = match.indices!.groups!;
  const written = text.slice(...(subjects ?? situation)!);
  const [beforeAdvice = ''] = written.replace(ASIDE, '').split(END_OF_LIST, 1);
  const rest = `${text.slice(0, match.index)}. `;
  const requests = quotedPhrasesIn(beforeAdvice).filter(({ key }) => key);
  if (requests.length > 0) return { rest, exclusions: requests.map(({ text }) => ({ kind: 'request', text })) };
  if (situation) return { rest, exclusions: [{ kind: 'situation', text: beforeAdvice.replace(/\s+/g, ' ').trim() }] };
  return { rest, exclusions: subjectsIn(written).map((text) => ({ kind: 'subject', text })) };
}

/** Joins wrapped lines. The items of a bulleted list get commas, and a line that starts with a label is a sentence. */
const asOneLine = (text: string): string =>
  text
    .replace(/(?<=[:：])\s*\n\s*[-*•] /g, ' ')
    .replace(/[.;]?\s*\n\s*[-*•] /g, ', ')
    .replace(/\n\s*(?=\n|[A-Z][\w ]{1,30}:|Use (?:when|for))/g, '. ')
    .replace(/\s+/g, ' ');

export function scopeOf(description: string, language: Language): Scope {
  const text = asOneLine(description.slice(0, 4000));
  const clauses = clausesOf(text).map((clause) => readClause(clause, language));
  return {
    triggers: triggerPhrasesIn(clauses.map(({ rest }) => rest).join(''), language).filter(({ key }) => key),
    exclusions: clauses.flatMap(({ exclusions }) => exclusions).filter(({ text }) => text),
  };
}
