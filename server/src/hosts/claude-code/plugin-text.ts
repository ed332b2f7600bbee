// Claude Code rewrites the descriptions that come from plugins, so that they cannot pass for its own tags.

const OPENING_QUOTES = /[«《]/g;
const CLOSING_QUOTES = /[»》]/g;
const LOOKS_LIKE_LESS_THAN = /[‹\u2329\u3008＜⟨⟪≪❮﹤˂]/g;

/** Angle quotes become curly quotes, and other opening marks that look like `<` become `<`. */
export const withoutAngleMarks = (text: string): string =>
  text.replace(OPENING_QUOTES, '“').replace(CLOSING_QUOTES, '”').replace(LOOKS_LIKE_LESS_THAN, '<');

const escapeTags = (text: string): string => text.replace(/<(?!\d)/g, '&lt;');

/** Applies `inside` to the content of each pair of this tag, and `outside` to the rest. The pair itself stays. */
function aroundPairs(
  text: string,
  tag: string,
  inside: (text: string) => string,
  outside: (text: string) => string,
): string {
  // Because of its group, the pattern leaves the content of the pairs at the odd indexes.
  return text
    .split(new RegExp(`<${tag}>((?:(?!<${tag}>)[^])*?)</${tag}>`))
    .map((part, index) => (index % 2 === 1 ? `<${tag}>${inside(part)}</${tag}>` : outside(part)))
    .join('');
}

/** In a subagent's description, `<example>` pairs and the `<commentary>` pairs in them are the only tags that stay. */
export function pluginSubagentText(text: string): string {
  const inExample = (example: string): string => aroundPairs(example, 'commentary', escapeTags, escapeTags);
  return aroundPairs(withoutAngleMarks(text), 'example', inExample, escapeTags);
}
