import { LIMITS } from '../../../base/limits';
import { replace, slice } from '../../../base/span';
import { asString } from '../../../base/values';
import { formatNumber, quoted, shorten } from '../../../base/wording';
import { type Invocation, type MarkedText, type MarkingEdit, type Refusal, rewrite } from '../../../catalog/invocation';
import type { ShowPath } from '../../../catalog/model';
import { meantCommand } from '../../../catalog/names';
import type { FileStore } from '../../../platform/file-store';
import type { CommandRunner } from '../../../platform/shells';
import { looseText } from '../../../skill/field-values';
import { explainStatus } from '../catalog/explain';
import type { ClaudeCatalog, ClaudeEntry } from '../catalog/model';
import { isBuiltIn } from '../catalog/visibility';
import type { Permission } from '../shell/permission';
import { toleratesExitOne } from '../shell/read-only';
import { assemble, type Assembly } from './assembly';
import { notesOn } from './invocation-notes';
import { workflowInvocation } from './workflow';

/** The prompt with its commands marked, not run. */
function withCommandsMarked({ prompt, commands }: Assembly): MarkedText {
  const noteOf = (permission: Permission): string =>
    permission.outcome === 'allowed'
      ? 'The preview did not run this command. Claude Code replaces it with its output.'
      : `The preview did not run this command. ${permission.reason}`;
  return rewrite(
    prompt,
    commands.map((each) => ({
      ...replace(each, slice(prompt.text, each)),
      kind: 'command',
      note: noteOf(each.permission),
    })),
  );
}

/** One refusal aborts the invocation, so either all commands run or none. Being unsure counts as a refusal. */
function refusalOf({ commands }: Assembly): Refusal | undefined {
  for (const { command, permission, uncertainty } of commands) {
    const lead = `${quoted(command)} was not run.`;
    if (permission.outcome !== 'allowed')
      return { refused: 'command-not-allowed', message: `${lead} ${permission.reason}` };
    const cause = uncertainty();
    if (!cause) continue;
    const advice = 'To run it in the preview, add the exact command to "allowed-tools".';
    return {
      refused: 'command-not-allowed',
      message: `${lead} Claude Code may refuse it, because ${cause}. ${advice}`,
    };
  }
  return undefined;
}

async function withCommandsRun(assembly: Assembly, cwd: string, run: CommandRunner): Promise<MarkedText | Refusal> {
  const { entry, prompt, commands } = assembly;
  const refusal = refusalOf(assembly);
  if (refusal) return refusal;
  const shell = entry.skill.values.shell === 'powershell' ? 'powershell' : 'bash';
  const edits: MarkingEdit[] = [];
  for (const each of commands) {
    const { output, status, isCut } = await run(each.command, { cwd, shell });
    if (!isCut && status !== 0 && !(status === 1 && toleratesExitOne(each.command))) {
      const how = status === undefined ? 'did not finish' : `ended with status ${status}`;
      return {
        refused: 'command-failed',
        message: `${quoted(each.command)} ${how}, so the skill does not load. ${shorten(output, 400)}`.trim(),
      };
    }
    const text = output.replace(/^\s*\n/, '').trimEnd() || '(Bash completed with no output)';
    const cut = isCut
      ? `, cut at ${formatNumber(LIMITS.commandOutputChars)} characters, because Claude Code sends only the ` +
        'start of a long output'
      : '';
    edits.push({ ...replace(each, text), kind: 'output', note: `Output of ${each.command}${cut}` });
  }
  return rewrite(prompt, edits);
}

export function invocationOf(files: FileStore, catalog: ClaudeCatalog, entry: ClaudeEntry, args: string): Invocation {
  if (entry.kind === 'workflow') return workflowInvocation(entry, args);
  const assembly = assemble(files, catalog, entry, args);
  const hint = entry.skill.values['argument-hint'];
  return {
    prompt: withCommandsMarked(assembly),
    commands: assembly.commands.map(({ command }) => command),
    argumentHint: Array.isArray(hint) ? `[${looseText(hint)}]` : asString(hint),
    notes: (show) => notesOn(assembly, files, catalog.setup, show),
    refusal: () => refusalOf(assembly),
    runCommands: (run) => withCommandsRun(assembly, catalog.setup.project, run),
  };
}

/** Finds what the host runs for typed text such as `/name some arguments`. */
export function resolveInput(
  catalog: ClaudeCatalog,
  input: string,
  show: ShowPath,
): { entry: ClaudeEntry; args: string } | Refusal {
  const [, name = '', args = ''] = /^\/?(\S*)\s*([^]*)$/.exec(input.trim()) ?? [];
  const entry = catalog.lookUp(name);
  const isTakenByBuiltIn = isBuiltIn(catalog, name) && entry?.command !== name;
  const unloaded = !entry || isTakenByBuiltIn ? catalog.entries.find(({ command }) => command === name) : undefined;
  if (unloaded)
    return {
      refused: 'unknown',
      message: `Claude Code has no command /${name}. ${explainStatus(unloaded, show) ?? ''}`,
    };
  if (isTakenByBuiltIn) {
    return { refused: 'unknown', message: `/${name} is built into Claude Code, and no skill replaces it.` };
  }
  if (!entry) {
    const meant = meantCommand(catalog.loaded, name);
    return {
      refused: 'unknown',
      message: `Claude Code has no command /${name}.${meant ? ` Did you mean /${meant}?` : ''}`,
    };
  }
  if (entry.override?.mode === 'off') {
    return { refused: 'turned-off', message: `/${name} is turned off by "skillOverrides" in ${entry.override.file}.` };
  }
  if (!entry.skill.userInvocable) {
    return { refused: 'model-only', message: `/${name} has "user-invocable: false", so only the model can start it.` };
  }
  return { entry, args };
}
