// Names that are known to be those of skills from where they stand, and not from the words around them.
import { lineAt, linesOf } from '../base/lines';
import { anyOf, matchesFrom } from '../base/patterns';
import { spanAt } from '../base/span';
import type { Skill } from '../skill/skill';
import type { NameReference } from './model';

/** One entry of a list of skills. */
export interface ListedSkill extends NameReference {
  /** What the entry says after the name. */
  readonly remark: string;
}

/** A heading or a label that announces other skills. */
const TITLE = new RegExp(
  String.raw`^(?:#{1,6} |[ >*_-]*)` +
    `(?:${anyOf([/(?:related|companion|sibling|complementary|other|see also:?)(?: [\w-]+)? skills/, /see also|cross-references|related/]).source})` +
    String.raw`[*_]*(?::[*_]*|[ \t]*\r?$)`,
  'gim',
);

const NAME = String.raw`([a-z][a-z\d]*(?:-[a-z\d]+)*)`;

/** A name in backticks or in bold at the start of a list item or a table row, or a plain one before its description. */
const FIRST_IN_ENTRY = new RegExp(
  String.raw`^ ?(?:[-*+|]|\d+\.) +(?:[\x60*]+\/?${NAME}(?:[\x60*]+|:\*\*)|\/?${NAME}(?=: | [-–—|]|$))`,
  'd',
);

/** A name in backticks that starts the text after a label, or follows a comma or a semicolon. */
const IN_ENUMERATION = new RegExp(String.raw`(?:^|[,;]|\band) *\**\x60\/?${NAME}\x60\**([^,;]*)`, 'dg');

function listed(match: RegExpExecArray, offset: number, group: number, remark: string): ListedSkill {
  const name = match[group]!;
  return { kind: 'skill', form: 'mention', name, remark, ...spanAt(offset + match.indices![group]![0], name.length) };
}

/** The entries on the lines from an offset up to the next heading. */
function entriesFrom(text: string, offset: number): ListedSkill[] {
  const length = text.slice(offset).search(/\n(?:#|\*\*.*\*\*:?\r?$|---)/m);
  return linesOf(text, { start: offset, end: length < 0 ? text.length : offset + length }).flatMap((line) => {
    const match = FIRST_IN_ENTRY.exec(line.text);
    return match ? listed(match, line.start, match[1] ? 1 : 2, line.text.slice(match[0].length)) : [];
  });
}

export interface SkillList {
  /** Its title and the text before its first entry. */
  readonly introduction: string;
  readonly entries: readonly ListedSkill[];
}

/** The lists under a title such as "Related skills". Those in code are among them, so that nothing has to be parsed. */
export function skillListsIn({ text, bodyStart }: Skill): SkillList[] {
  return matchesFrom(text, TITLE, bodyStart).map(({ 0: title, index }) => {
    const start = index + title.length;
    const rest = text.slice(start, lineAt(text, index).end);
    const entries = rest.trim()
      ? [...rest.matchAll(IN_ENUMERATION)].map((match) => listed(match, start, 1, match[2]!))
      : entriesFrom(text, start);
    return { introduction: text.slice(index, entries[0]?.start ?? start), entries };
  });
}
