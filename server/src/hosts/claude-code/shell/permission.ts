import { unique } from '../../../base/collections';
import { readScript, type Script, type SimpleCommand } from '../../../base/shell-script';
import { quoted } from '../../../base/wording';
import { absolute, isInside, posixForm, relativeWithSlashes } from '../../../platform/paths';
import { matchesCommand, patternsFor } from '../../../skill/field-values';
import { commandLineOf, matchesPath, type PermissionContext, unwrap } from './context';
import { onlyChangesFiles, onlyReads, pathsOf, sourcesOfCopy } from './read-only';

/** `rules` are the narrowest that would let a refused command pass; there may be none. */
export type Permission =
  | { readonly outcome: 'allowed' }
  | { readonly outcome: 'refused' | 'unsure'; readonly reason: string; readonly rules: readonly string[] };

interface Need {
  readonly what: string;
  readonly rule?: string;
}

/** Quotes a part of the command in a reason. */
type Quote = (text: string, length?: number) => string;

function fileNeeds(
  script: Script,
  commands: readonly SimpleCommand[],
  context: PermissionContext,
  quote: Quote,
): Need[] {
  const { path, cwd, home, folders, allow, block } = context;
  const resolve = (written: string): string => absolute(path, cwd, written.replace(/^\$HOME\b/, '~'), home);
  const isWithin = (file: string): boolean =>
    folders.some((folder) => isInside(path, folder, file)) &&
    (context.files.realPath(file) === file ||
      folders.some((folder) => isInside(path, context.files.realPath(folder), context.files.realPath(file))));
  const covers = (tool: string, rules: readonly string[], file: string): boolean =>
    patternsFor(tool, rules).some((pattern) => matchesPath(pattern, file, context));
  const spell = (file: string): string => {
    if (isInside(path, cwd, file)) return `./${relativeWithSlashes(path, cwd, file)}`;
    return `/${posixForm(path, file)}`;
  };

  const reads = [...script.reads, ...commands.flatMap((command) => pathsOf(command).reads)].flatMap(
    (written): Need[] => {
      const file = resolve(written);
      if (covers('Read', block, file)) return [{ what: `a rule in the settings forbids reading ${quote(written)}` }];
      if (isWithin(file) || covers('Read', allow, file)) return [];
      return [{ what: `${quote(written, 80)} is outside the project`, rule: `Read(${spell(file)})` }];
    },
  );
  const leavesProject = commands
    .flatMap((command) => pathsOf(command).writes)
    .filter((written) => !isWithin(resolve(written)));
  // Claude Code checks the source of a copy as if it were written to, so a `Read` rule is not enough.
  const isOnlyCopied = (written: string): boolean =>
    !script.writes.includes(written) &&
    commands.every((command) => !pathsOf(command).writes.includes(written) || sourcesOfCopy(command).includes(written));
  const writes = [...script.writes, ...leavesProject].flatMap((written): Need[] => {
    const file = resolve(written);
    if (covers('Edit', allow, file) || (context.mode === 'acceptEdits' && isWithin(file))) return [];
    const what = isOnlyCopied(written)
      ? `it copies ${quote(written, 80)} from outside the project, for which Claude Code requires an Edit rule`
      : `it writes to ${quote(written, 80)}`;
    return [{ what, rule: `Edit(${spell(file)})` }];
  });
  return [...reads, ...writes];
}

/** A rule also allows a command whose program is in quotes. Quotes around an argument must be in the rule too. */
export const allowsCommand = (pattern: string, line: string): boolean =>
  matchesCommand(pattern, line) || matchesCommand(pattern, line.replace(/^(["'])(.*?)\1/, '$2'));

function commandNeeds(
  commands: readonly SimpleCommand[],
  patterns: readonly string[],
  mode: string | undefined,
  quote: Quote,
): Need[] {
  // After `cd`, git might run the hooks of another repository.
  const changesFolder = commands.some(({ words }) => words[0] === 'cd');
  return commands.flatMap((command): Need[] => {
    const line = commandLineOf(command);
    const isHarmless = onlyReads(command) && !(changesFolder && command.words[0] === 'git');
    const passes =
      command.assignments.length === 0 && (isHarmless || (mode === 'acceptEdits' && onlyChangesFiles(command)));
    if (passes || patterns.some((pattern) => allowsCommand(pattern, line))) return [];
    return [{ what: `no rule allows ${quote(line)}`, rule: `Bash(${line})` }];
  });
}

function refuse(needs: readonly Need[]): Permission {
  const rules = needs.every(({ rule }) => rule) ? unique(needs.map(({ rule }) => rule!)) : [];
  return { outcome: 'refused', reason: `The skill fails to load, because ${needs[0]!.what}.`, rules };
}

/** Whether Claude Code would run an injected command. It cannot ask the user at that point, so a refusal is final. */
export function decidePermission(text: string, context: PermissionContext, quote: Quote = quoted): Permission {
  const script = readScript(text);
  const commands = script.commands.map(unwrap);
  const lines = [text, ...commands.map(commandLineOf)];
  const blocking = patternsFor('Bash', context.block).find((pattern) =>
    lines.some((line) => matchesCommand(pattern, line)),
  );
  if (blocking !== undefined)
    return refuse([{ what: `the settings deny or require approval for Bash${blocking && `(${blocking})`}` }]);

  const patterns = patternsFor('Bash', context.allow);
  if (patterns.includes('') || context.mode === 'bypassPermissions') return { outcome: 'allowed' };
  if (script.isBroken)
    return {
      outcome: 'unsure',
      reason: 'The command cannot be parsed, so skillwright cannot tell whether Claude Code allows it.',
      rules: [],
    };

  const isNamedWhole = patterns.includes(text);
  if (script.dynamic) {
    const used = 'code' in script.dynamic ? quote(script.dynamic.code) : script.dynamic.construct;
    const what = `a command that uses ${used} needs a rule that matches it exactly`;
    return isNamedWhole
      ? { outcome: 'allowed' }
      : refuse([{ what, rule: text.includes('\n') ? undefined : `Bash(${text})` }]);
  }
  if (script.grouping) return refuse([{ what: `no specific rule allows ${script.grouping}` }]);
  const needs = [
    ...fileNeeds(script, commands, context, quote),
    ...(isNamedWhole ? [] : commandNeeds(commands, patterns, context.mode, quote)),
  ];
  return needs.length === 0 ? { outcome: 'allowed' } : refuse(needs);
}
