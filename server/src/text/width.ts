import { eastAsianWidth } from 'get-east-asian-width';

const ONE_COLUMN_EACH = /^[\x20-\x7e\xa0-\xac\xae-\u02ff\u2010-\u2027\u2190-\u2193]*$/;
const MAY_NOT_BE_ONE_COLUMN = /[^\x20-\x7e]/gu;

/** Terminal columns, which is how the host measures its listing: wide characters and emoji count twice. */
export function displayWidth(text: string): number {
  if (ONE_COLUMN_EACH.test(text)) return text.length;
  const plain = text
    .replace(/\p{Regional_Indicator}{2}|[\d#*]\ufe0f\u20e3/gu, '..')
    .replace(
      /(?:\p{Emoji_Presentation}|\p{Extended_Pictographic}\ufe0f)(?:\p{Emoji_Modifier}|\u200d\p{Extended_Pictographic}\ufe0f?)*/gu,
      '..',
    )
    .replace(/[\p{Mn}\p{Me}\p{Cf}\p{Cc}]/gu, '');
  let width = plain.length;
  for (const char of plain.match(MAY_NOT_BE_ONE_COLUMN) ?? []) width += eastAsianWidth(char.codePointAt(0)!) - char.length;
  return width;
}
