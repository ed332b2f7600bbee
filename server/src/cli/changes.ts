import type { Command } from 'commander';
import { applyPlan, diffOfPlan, effectiveSteps, listBackups, replacesSomething, restorePlan, type Plan } from '../api';
import { Refused } from '../base/errors';
import { printable, printableLines } from '../base/wording';
import type { BackupSummary } from '../protocol/changes';
import { addCommand, type CommonFlags } from './options';
import { existingPath, showFile } from './paths';
import { openSession } from './session';
import { colour, print, printJson, remark } from './terminal';

export interface WriteFlags extends CommonFlags {
  readonly yes?: boolean;
}

export const YES_OPTION = ['--yes', 'replace files without asking'] as const;

export const canAsk = (): boolean => Boolean(process.stdin.isTTY && process.stderr.isTTY);

export async function ask(question: string): Promise<string> {
  const { createInterface } = await import('node:readline/promises');
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  try {
    return (await terminal.question(`${question} `)).trim();
  } catch {
    throw new Refused('Nothing was written.'); // Ctrl-C or Ctrl-D
  } finally {
    terminal.close();
  }
}

export const agrees = async (question: string): Promise<boolean> =>
  canAsk() && /^(?:y|yes|j|ja)$/i.test(await ask(`${question} [y/N]`));

export const colouredDiff = (diff: string): string =>
  printableLines(diff)
    .replace(/^[+-].*/gm, (line) => {
      if (/^(?:\+\+\+|---) /.test(line)) return colour.bold(line);
      return line.startsWith('+') ? colour.green(line) : colour.red(line);
    })
    .trimEnd();

export const printBackupNote = (backup: string): void =>
  print(colour.dim(`To undo this, run "skillwright restore". The backup is in ${showFile(backup)}.`));

/** Shows and asks before anything is replaced or removed; `always` does so for new files too. */
export async function carryOutPlan(plan: Plan, flags: WriteFlags, result: object, always = false): Promise<void> {
  const notes = plan.notes.map(printable).join('\n');
  const replaces = replacesSomething(plan);
  const mustAsk = always || replaces;
  if (mustAsk) remark(colouredDiff(await diffOfPlan(plan)) || 'The contents stay the same.');
  if (mustAsk && !flags.yes) {
    // A long diff has pushed its first lines off the screen.
    for (const { path, holds } of plan.steps) if (holds) remark(`${showFile(path)} gets ${printable(holds)}.`);
    if (notes) remark(notes);
    if (!(await agrees('Make these changes?')))
      throw new Refused(`Nothing was written.${canAsk() ? '' : ' Add --yes to make these changes.'}`);
  }
  const backup = applyPlan(plan);
  if (flags.format === 'json') return printJson({ ...result, notes: plan.notes, backup });
  const changed = new Set(effectiveSteps(plan));
  for (const step of plan.steps) {
    const verb = step.tree.length > 0 ? 'Wrote' : 'Removed';
    print(changed.has(step) ? `${verb} ${showFile(step.path)}` : `${showFile(step.path)} is already up to date.`);
  }
  if (notes) print(notes);
  if (replaces) printBackupNote(backup!);
}

function printBackups(backups: readonly BackupSummary[], { format }: CommonFlags): void {
  if (format === 'json') return printJson({ backups });
  if (backups.length === 0) print('There is no backup, because skillwright has not changed any files yet.');
  for (const { command, folder } of backups) print(`${showFile(folder)}  ${printable(command)}`);
}

export function addRestore(program: Command): void {
  addCommand(program, 'restore [backup]', 'undo the last command that changed files, or restore a backup')
    .option('--list', 'list the backups, newest first')
    .option(...YES_OPTION)
    .action((backup: string | undefined, flags: WriteFlags & { list?: boolean }) => {
      const view = openSession(flags, { roots: [] });
      if (flags.list) return printBackups(listBackups(view), flags);
      return carryOutPlan(restorePlan(view, backup && existingPath(backup)), flags, {});
    });
}
