// How Claude Code cleans the text that it tells the model, so that a description cannot pass for one of its own tags.
import { unicodePattern } from '../../base/patterns';

const INVISIBLE = String.raw`[\p{Cc}\p{Cf}\p{Co}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]+`;
/** Invisible characters stay where they shape an emoji, or join two letters of a script such as Persian or Hindi. */
const SHAPED = String.raw`\p{RGI_Emoji}|(?<=[\u0600-\u109f])[\u200c\u200d](?=[\u0600-\u109f])`;
const invisible = unicodePattern(INVISIBLE, 'gu');
const shapedOrInvisible = unicodePattern(`(${SHAPED})|${INVISIBLE}`, 'gv');
const PLAIN_ASCII = /^[\x20-\x7e]*$/;

const LOOKS_LIKE_LESS_THAN = /[˂ᐸᚲ‹≪≮≺⊀⋖⋘\u2329❬❮❰⟨⟪⦑⦓⧼⩹⪡⪦⫷\u3008︽︿﹤＜𝈶]/gu;
/** Any `<` but that of a comparison such as `< 5` or `<= $5`, which no `>` follows before the next `<`. */
const POSSIBLE_TAG_START = /<(?!=?[ \t]?\$?\d[^<>＞﹥›\u232a\u3009⟩]*(?:<|$))/g;
const ESCAPED_EXAMPLE_TAG = /&lt;(\/?)(example|commentary)>/g;

function replaceInvisible(text: string, replacement: (run: string) => string): string {
  if (/[\u200c\u200d]|\ufe0f|\u{e007f}/u.test(text))
    return text.replace(shapedOrInvisible(), (run, shaped?: string) => shaped ?? replacement(run));
  return PLAIN_ASCII.test(text) ? text : text.replace(invisible(), replacement);
}

const withoutAngleMarks = (text: string): string =>
  text.replace(/[«《]/g, '“').replace(/[»》]/g, '”').replace(LOOKS_LIKE_LESS_THAN, '&lt;');

/** Text that has to fit on one line of a list. */
export const escapedLine = (text: string): string =>
  replaceInvisible(text, () => ' ')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;');

/** The same for a plugin's text, which also loses the marks that only look like angle brackets. */
export const pluginLine = (text: string): string => withoutAngleMarks(escapedLine(text));

function hasBalancedExampleTags(escaped: string): boolean {
  const open: string[] = [];
  for (const [, slash, name] of escaped.matchAll(ESCAPED_EXAMPLE_TAG)) {
    if (!slash) open.push(name!);
    else if (open.pop() !== name) return false;
  }
  return open.length === 0;
}

/** A plugin's text that may have several lines. `<example>` and `<commentary>` stay if all of them are balanced. */
export function pluginProse(text: string): string {
  const visible = replaceInvisible(text.replace(/[\u2028\u2029]/g, '\n'), (run) => run.replace(/[^\t\n]/g, ''));
  const escaped = withoutAngleMarks(visible.replace(POSSIBLE_TAG_START, '&lt;'));
  return hasBalancedExampleTags(escaped) ? escaped.replace(ESCAPED_EXAMPLE_TAG, '<$1$2>') : escaped;
}
