import type { Catalog, Entry } from '../catalog/model';
import { isBuiltIn } from '../catalog/visibility';
import type { FileStore } from '../files/file-store';
import { type PermissionContext, type Verdict, judgeCommand } from '../shell/permission';
import { toleratesExitOne } from '../shell/read-only';
import { findInjectedCommands, type InjectedCommand } from '../skill/injected-commands';
import { LIMITS } from '../text/limits';
import { insert, replace, slice } from '../text/span';
import { formatNumber, nearMiss, quoted } from '../text/wording';
import { fillArguments } from './arguments';
import { type MarkedText, type MarkingEdit, rewrite } from './marked-text';
import { fillVariables, variableValues, withVariables } from './variables';

export interface Refusal {
  readonly refused: 'unknown' | 'model-only' | 'turned-off' | 'command-not-allowed' | 'command-failed';
  readonly message: string;
}

export interface Invocation {
  readonly entry: Entry;
  /** With the injected commands still as written. */
  readonly prompt: MarkedText;
  readonly commands: readonly (InjectedCommand & { readonly verdict: Verdict })[];
}

export interface CommandResult {
  /** Standard output and standard error, in the order in which they were written. */
  readonly output: string;
  /** Undefined when it could not start or ran out of time; `output` then says why. */
  readonly status?: number;
  readonly isCut?: boolean;
}

export type CommandRunner = (
  command: string,
  options: { cwd: string; shell: 'bash' | 'powershell' },
) => Promise<CommandResult>;

/** Finds what the host runs for typed text such as `/name some arguments`. */
export function resolveInput(catalog: Catalog, input: string): { entry: Entry; args: string } | Refusal {
  const [, name = '', args = ''] = /^\/?(\S*)\s*([^]*)$/.exec(input.trim()) ?? [];
  const entry = catalog.lookUp(name);
  if (isBuiltIn(catalog, name) && entry?.command !== name) {
    return { refused: 'unknown', message: `/${name} is built into Claude Code, and no skill replaces it.` };
  }
  if (!entry) {
    const meant = nearMiss(
      name,
      catalog.loaded.map(({ command }) => command),
    );
    return { refused: 'unknown', message: `Claude Code knows no /${name}.${meant ? ` Did you mean /${meant}?` : ''}` };
  }
  if (entry.override?.mode === 'off') {
    return { refused: 'turned-off', message: `/${name} is turned off by "skillOverrides" in ${entry.override.file}.` };
  }
  if (!entry.skill.userInvocable) {
    return { refused: 'model-only', message: `/${name} has "user-invocable: false", so only the model can start it.` };
  }
  return { entry, args };
}

export function permissionContext(files: FileStore, { setup, settings }: Catalog, entry: Entry): PermissionContext {
  const { allow, block, extraFolders, mode } = settings.permissions();
  const values = variableValues(files.path, setup, entry);
  return {
    path: files.path,
    cwd: setup.project,
    home: setup.home,
    folders: [setup.project, ...setup.addDirs, ...extraFolders],
    allow: [...entry.skill.allowedTools.map((rule) => withVariables(rule, values)), ...allow],
    block,
    mode,
    realPath: (file) => files.realPath(file),
  };
}

export const shellIsDisabled = ({ settings }: Catalog, { level }: Entry): boolean =>
  settings.shellDisabled && level !== 'enterprise';

function opening({ baseDir, skill }: Entry): MarkedText {
  // The host drops a byte order mark only along with the frontmatter.
  const body = (skill.source.hasBom && !skill.frontmatter ? '\ufeff' : '') + skill.body;
  if (!baseDir) return { text: body, marks: [] };
  const header = `Base directory for this skill: ${baseDir}`;
  return {
    text: `${header}\n\n${body}`,
    marks: [{ start: 0, end: header.length, kind: 'added', note: 'Added by Claude Code' }],
  };
}

/** Builds the prompt in the host's order: arguments, variables, injected commands. It runs nothing. */
export function assemble(files: FileStore, catalog: Catalog, entry: Entry, args: string): Invocation {
  const withArguments = fillArguments(opening(entry), args.trim(), entry.skill.argumentNames);
  let prompt = fillVariables(withArguments, variableValues(files.path, catalog.setup, entry));
  // The host follows such a prompt with a note on the skill's scoped namesakes.
  if (catalog.loaded.some(({ scope }) => scope?.unscoped === entry.command))
    prompt = rewrite(prompt, [insert(prompt.text.length, '\n')]);

  const found = findInjectedCommands(prompt.text);
  if (shellIsDisabled(catalog, entry)) {
    const notices = found.map((each): MarkingEdit => ({
      ...replace(each, '[shell command execution disabled by policy]'),
      kind: 'output',
    }));
    return { entry, prompt: rewrite(prompt, notices), commands: [] };
  }
  const runnable = found.filter(({ command }) => command);
  const context = runnable.length > 0 ? permissionContext(files, catalog, entry) : undefined;
  return {
    entry,
    prompt,
    commands: runnable.map((each) => ({ ...each, verdict: judgeCommand(each.command, context!) })),
  };
}

/** The prompt with its commands marked, not run. */
export function withCommandsMarked({ prompt, commands }: Invocation): MarkedText {
  const noteOf = (verdict: Verdict): string =>
    verdict.outcome === 'allowed'
      ? 'Not run here. Claude Code replaces this with its output.'
      : `Not run here. ${verdict.reason}`;
  return rewrite(
    prompt,
    commands.map((each) => ({
      ...replace(each, slice(prompt.text, each)),
      kind: 'command',
      note: noteOf(each.verdict),
    })),
  );
}

/** Runs the commands only if the host would allow every one of them, since one refusal aborts the invocation. */
export async function withCommandsRun(
  { entry, prompt, commands }: Invocation,
  cwd: string,
  run: CommandRunner,
): Promise<MarkedText | Refusal> {
  for (const { command, verdict } of commands) {
    if (verdict.outcome !== 'allowed')
      return { refused: 'command-not-allowed', message: `${quoted(command)} was not run. ${verdict.reason}` };
  }
  const shell = entry.skill.values.shell === 'powershell' ? 'powershell' : 'bash';
  const edits: MarkingEdit[] = [];
  for (const each of commands) {
    const { output, status, isCut } = await run(each.command, { cwd, shell });
    if (!isCut && status !== 0 && !(status === 1 && toleratesExitOne(each.command))) {
      const how = status === undefined ? 'did not finish' : `ended with status ${status}`;
      return {
        refused: 'command-failed',
        message: `${quoted(each.command)} ${how}, which aborts the invocation. ${output.trim().slice(0, 400)}`.trim(),
      };
    }
    const text = output.replace(/^\s*\n/, '').trimEnd() || '(Bash completed with no output)';
    const cut = isCut
      ? `, cut at ${formatNumber(LIMITS.commandOutputChars)} characters; Claude Code sends only the start of so long an output`
      : '';
    edits.push({ ...replace(each, text), kind: 'output', note: `Output of ${each.command}${cut}` });
  }
  return rewrite(prompt, edits);
}
