import { around } from '../../base/lines';
import { perParse } from '../../base/memo';
import { shift, type Span, spanHolding, spanOfMatch } from '../../base/span';
import type { Skill } from '../../skill/skill';
import { codeBlockAt, isInComment } from '../../skill/structure';

export interface InjectedCommand extends Span {
  /** Empty for a form without a command, which the host leaves alone. */
  readonly command: string;
  readonly form: 'inline' | 'block';
}

/** Blanks the inside of inline code, as the host does: a `!` at the end of a code span starts nothing. */
function maskInlineCode(text: string): string {
  return text.replace(/`[^`\n]+`/g, (code, at: number) =>
    text[at - 1] === '!' || text[at - 1] === '`' ? code : `\`${' '.repeat(code.length - 2)}\``,
  );
}

/** The commands that the host runs when the skill loads. Code fences and HTML comments do not protect them. */
export function findInjectedCommands(text: string): InjectedCommand[] {
  if (!text.includes('!`') && !text.includes('```!')) return [];
  const find = (source: string, pattern: RegExp, form: InjectedCommand['form']): InjectedCommand[] =>
    [...source.matchAll(pattern)].map((match) => ({ ...spanOfMatch(match), command: match[1]!.trim(), form }));
  const blocks = find(text, /```!([^]*?)```/g, 'block');
  const inline = find(maskInlineCode(text), /(?<!\S)!`([^`]+)`/g, 'inline');
  const outsideBlocks = inline.filter(({ start, end }) => !spanHolding(blocks, start) && !spanHolding(blocks, end - 1));
  return [...blocks, ...outsideBlocks].sort((a, b) => a.start - b.start);
}

/** With offsets into the whole file. */
export const injectedCommandsOf = perParse((skill: Skill): InjectedCommand[] =>
  findInjectedCommands(skill.body)
    .filter(({ command }) => command)
    .map((found) => ({ ...found, ...shift(found, skill.bodyStart) })),
);

/** If a command looks like an example, says what it is inside of, such as "a code block". */
export function examplePlace(skill: Skill, command: InjectedCommand): string | undefined {
  if (isInComment(skill, command.start)) return 'an HTML comment';
  const block = codeBlockAt(skill, command.start);
  if (block && !block.language.startsWith('!')) {
    // A fence around nothing but a command is there to frame its output.
    const rest = skill.text.slice(block.start, command.start) + skill.text.slice(command.end, block.end);
    const framesOutput =
      rest.length < 100 && !/^(?:markdown|md)$/.test(block.language) && /^\s*[`~]+\w*\s+[`~]+\s*$/.test(rest);
    return framesOutput ? undefined : 'a code block';
  }
  return /``\s?$/.test(around(skill.text, command).before) ? 'inline code' : undefined;
}
