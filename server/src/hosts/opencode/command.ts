// When the user types `/name arguments`, OpenCode treats the skill as a command and fills it in. When the model loads
// the same skill with its tool, nothing is filled in.
import { replace, shift, slice, type Span, spanOfMatch } from '../../base/span';
import { quoted } from '../../base/wording';
import { type Invocation, type MarkedText, type MarkingEdit, rewrite } from '../../catalog/invocation';
import type { Entry } from '../../catalog/model';
import type { FileStore } from '../../platform/file-store';
import type { CommandRunner } from '../../platform/shells';
import type { PreviewNote } from '../../protocol/preview';
import type { Skill } from '../../skill/skill';
import { wrapped } from '../common/plain-agent/prompt';

const PLACEHOLDER = /\$(?:ARGUMENTS|(\d+))/g;

/** Unlike in Claude Code, this also counts in the middle of a word, and at the end of inline code. */
const INJECTED_COMMAND = /!`([^`]+)`/g;

const NOT_FOR_THE_MODEL: PreviewNote = {
  title: 'Filled in only when the user starts the skill',
  text: 'When the model loads the skill by itself, OpenCode replaces no arguments and runs no commands.',
};

const RUNS_UNASKED: PreviewNote = {
  title: 'Commands run without asking',
  text: 'OpenCode does not ask for permission, and continues if a command fails.',
};

const placeholdersIn = (text: string): (Span & { readonly position?: number })[] =>
  [...text.matchAll(PLACEHOLDER)].map((match) => ({
    ...spanOfMatch(match),
    position: match[1] === undefined ? undefined : Number(match[1]),
  }));

const commandsIn = (text: string): (Span & { readonly command: string })[] =>
  [...text.matchAll(INJECTED_COMMAND)].map((match) => ({ ...spanOfMatch(match), command: match[1]! }));

const wordsOf = (args: string): string[] =>
  (args.match(/"[^"]*"|'[^']*'|[^\s"']+/g) ?? []).map((word) => word.replace(/^["']|["']$/g, ''));

function argumentEdits({ body }: Skill, args: string): MarkingEdit[] {
  const placeholders = placeholdersIn(body);
  const words = wordsOf(args);
  const highest = placeholders.reduce((most, { position = 0 }) => Math.max(most, position), 0);
  function valueAt(position: number): string {
    if (position === highest) return words.slice(position - 1).join(' ');
    return position === 0 ? 'undefined' : (words[position - 1] ?? '');
  }
  return placeholders.map(({ position, ...span }) => ({
    ...replace(span, position === undefined ? args : valueAt(position)),
    kind: 'argument',
  }));
}

/** The message with its arguments, before any command has run. */
function messageOf(files: FileStore, { skill, file }: Entry, args: string): MarkedText {
  const edits = argumentEdits(skill, args);
  const after = [
    `\n\nBase directory for this skill: ${files.path.dirname(file)}`,
    '\nRelative paths in this skill (e.g., scripts/, references/) are relative to this base directory.',
    edits.length === 0 && args.trim() ? `\n\n${args.trimEnd()}` : '',
  ].join('');
  const { text, marks } = wrapped('OpenCode', '', skill.body, skill.body ? after : after.trimStart());
  return rewrite({ text, marks: marks.filter(({ start, end }) => start < end) }, edits);
}

async function withCommandsRun(message: MarkedText, cwd: string, run: CommandRunner): Promise<MarkedText> {
  const edits: MarkingEdit[] = [];
  for (const each of commandsIn(message.text)) {
    // OpenCode takes only the standard output.
    const { output } = await run(`exec 2>/dev/null\n${each.command}`, { cwd, shell: 'bash' });
    edits.push({ ...replace(each, output), kind: 'output', note: `Output of ${each.command}` });
  }
  return rewrite(message, edits);
}

export const dynamicPartsOf = ({ body, bodyStart }: Skill): (Span & { readonly phrase: string })[] => [
  ...placeholdersIn(body).map((span) => ({ ...shift(span, bodyStart), phrase: `${slice(body, span)} is filled in` })),
  ...commandsIn(body).map((each) => ({
    ...shift(each, bodyStart),
    phrase: `The injected command ${quoted(each.command, 30)} runs`,
  })),
];

export function commandInvocation(files: FileStore, entry: Entry, args: string, cwd: string): Invocation {
  const message = messageOf(files, entry, args);
  const commands = commandsIn(message.text);
  const note = 'The preview did not run this command. OpenCode replaces it with its output.';
  const isFilledIn = commands.length > 0 || placeholdersIn(entry.skill.body).length > 0;
  return {
    prompt: rewrite(
      message,
      commands.map((each) => ({ ...replace(each, slice(message.text, each)), kind: 'command', note })),
    ),
    commands: commands.map(({ command }) => command),
    notes: () => [...(isFilledIn ? [NOT_FOR_THE_MODEL] : []), ...(commands.length > 0 ? [RUNS_UNASKED] : [])],
    refusal: () => undefined,
    runCommands: (run) => withCommandsRun(message, cwd, run),
  };
}
