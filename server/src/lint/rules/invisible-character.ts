import { groupBy } from '../../base/collections';
import { replace, spanOfMatch } from '../../base/span';
import { sameProblemIn } from '../../base/wording';
import { inlineCodeAt } from '../../markdown/blocks';
import { codeBlockAt } from '../../skill/structure';
import { defineRule } from '../rule';

/**
 * Control codes, zero-width spaces, direction overrides and tag characters. Joiners are left out, as emoji and scripts
 * need them.
 */
const INVISIBLE =
  // eslint-disable-next-line no-control-regex -- control characters are the subject
  /[\0-\x08\x0b\x0e-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufeff]+|(?:\udb40[\udc00-\udc7f])+/g;
/** These come in by copying and pasting. A control code or a direction mark may be there on purpose. */
const ZERO_WIDTH = /^[\u200b\u2060\ufeff]+$/;
const FLAG_BASE = '\u{1f3f4}';

/** If UTF-8 is read as Latin-1 and saved again, some of the bytes of a character become control codes. */
const isGarbled = (text: string, { 0: characters, index }: RegExpExecArray): boolean =>
  /^[\x80-\x9f]+$/.test(characters) && /[\xc2-\xf4][\xa0-\xbf]{0,2}$/.test(text.slice(Math.max(0, index - 3), index));

export const invisibleCharacter = defineRule({
  id: 'invisible-character',
  severity: 'warning',
  why:
    'The model reads invisible characters, but a reviewer cannot see them. They can break keys and commands, or ' +
    'hide instructions.',
  check({ skill, report }) {
    const { text, source } = skill;
    const found = (source.encoding === 'utf-8' ? [...text.matchAll(INVISIBLE)] : []).filter((match) => {
      const isFlag = match[0].length <= 14 && text.startsWith(FLAG_BASE, match.index - 2);
      // A zero-width space is the usual way to show a code fence inside another, or a command that must not run.
      return (
        !isFlag &&
        !(
          match[0] === '\u200b' &&
          /^(?:..\u200b``|.!\u200b`|``\u200b[\s\w])/s.test(text.slice(match.index - 2, match.index + 3))
        )
      );
    });
    // Text that was pasted from a web page often has single spacing characters, which change nothing in prose.
    const isHarmless = ({ 0: characters, index }: RegExpExecArray): boolean =>
      /^[\u200b\u2060-\u2064\ufeff]$/.test(characters) &&
      index >= skill.bodyStart &&
      !codeBlockAt(skill, index) &&
      !inlineCodeAt(text, index);
    const byGarbling = groupBy(found, (match) => isGarbled(text, match));
    const garbled = (byGarbling.get(true) ?? []).map((match) => spanOfMatch(match));
    if (garbled[0])
      report(
        garbled[0],
        'This character is garbled, because the text was once read as Latin-1 instead of UTF-8. Type it again, or ' +
          `restore the file.${sameProblemIn(garbled, 'place')}`,
      );
    for (const [harmless, same] of groupBy(byGarbling.get(false) ?? [], isHarmless)) {
      const spans = same.map((match) => spanOfMatch(match));
      const code = same[0]![0].codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0');
      report(
        spans[0]!,
        `The text contains the invisible character U+${code}. The model reads it, but a reviewer cannot see it. ` +
          `Remove it.${sameProblemIn(spans, 'place')}`,
        {
          severity: harmless ? 'info' : undefined,
          fixes: [
            {
              title: spans.length > 1 ? 'Remove all invisible characters' : 'Remove the invisible character',
              likely: same.every(([characters]) => ZERO_WIDTH.test(characters)),
              edits: spans.map((span) => replace(span, '')),
            },
          ],
        },
      );
    }
  },
});
