import { createRequire } from 'node:module';
import path from 'node:path';
import type * as V8 from 'node:v8';
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Catalog } from '../catalog/model';
import { FileStore } from '../files/file-store';
import { absolute, isInside } from '../files/paths';
import { linesOfSource } from '../files/source';
import { disk } from '../node/disk';
import { thisSystem } from '../node/system';
import { Project } from '../project/project';
import type { Options } from '../protocol';
import { runNow, type Task } from '../text/task';
import { UserError } from '../text/values';
import { printable } from '../text/wording';

export interface CommonFlags extends Omit<Options, 'pluginDirs' | 'addDirs'> {
  readonly project?: string;
  readonly pluginDir?: string[];
  readonly addDir?: string[];
  readonly format: string;
}

export interface Session {
  readonly project: Project;
  readonly catalog: Catalog;
  readonly files: FileStore;
}

export const fromHere = (file: string): string => absolute(path, process.cwd(), file);

/** Relative to the current folder where the file lies below it. */
export const showFile = (file: string): string =>
  printable(isInside(path, fromHere('.'), file) ? path.relative(fromHere('.'), file) || '.' : file);

export function positiveNumber(text: string): number {
  if (!(Number(text) > 0) || !Number.isFinite(Number(text)))
    throw new InvalidArgumentError('It must be a number above 0.');
  return Number(text);
}

export function wholeNumber(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number above 0.');
  return Number(text);
}

export const repeatable = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** Adds a command with the options that all commands have. */
export function addCommand(parent: Command, signature: string, summary: string, formats = ['text', 'json']): Command {
  return parent
    .command(signature)
    .description(summary)
    .optionsGroup('Options of every command:')
    .option('--project <dir>', 'where Claude Code would be started (default: the current folder)')
    .option('--home <dir>', 'the home folder, for the personal level')
    .option('--managed-dir <dir>', 'the folder of the enterprise level')
    .option('--plugin-dir <dir>', 'a plugin to load, as in Claude Code; repeatable', repeatable)
    .option('--add-dir <dir>', 'a further folder, as in Claude Code; repeatable', repeatable)
    .option('--outheis-dir <dir>', "where outheis's Python package lies")
    .option('--context-window <tokens>', "sets the listing's budget (default: 1000000)", wholeNumber)
    .addOption(new Option('--tokenizer <generation>', 'for token estimates (default: new)').choices(['new', 'old']))
    .addOption(new Option('--format <format>', 'the form of the output').choices(formats).default('text'))
    .optionsGroup('Options:');
}

export function existingPath(written: string): string {
  if (!disk.status(fromHere(written))) throw new UserError(`${written} does not exist.`);
  return fromHere(written);
}

/** Paths on the command line count from the current folder. */
export const optionsOf = (flags: CommonFlags): Options => ({
  ...flags,
  home: flags.home && fromHere(flags.home),
  managedDir: flags.managedDir && fromHere(flags.managedDir),
  outheisDir: flags.outheisDir && fromHere(flags.outheisDir),
  pluginDirs: flags.pluginDir?.map(fromHere),
  addDirs: flags.addDir?.map(fromHere),
});

const STEPS_OF_A_LONG_RUN = 300;

/** A check of many skills lasts about a second. Optimised code that is ready soon beats better code that is ready as it ends. */
function* tunedIfLong<T>(task: Task<T>): Task<T> {
  for (let steps = 0; steps < STEPS_OF_A_LONG_RUN; steps++) {
    const step = task.next();
    if (step.done) return step.value;
  }
  (createRequire(__filename)('node:v8') as typeof V8).setFlagsFromString('--no-turbo-inlining');
  return yield* task;
}

interface SessionOptions {
  /** Where to look for skills beyond the levels. By default, in the project. */
  readonly roots?: readonly string[];
  readonly ignoresBaseline?: boolean;
}

export function openSession(flags: CommonFlags, { roots, ignoresBaseline }: SessionOptions = {}): Session {
  const folder = existingPath(flags.project ?? '.');
  if (disk.status(folder)?.kind !== 'folder')
    throw new UserError(`--project must be a folder, but ${flags.project} is a file.`);
  const files = new FileStore(disk);
  const project = new Project(files, thisSystem(), folder, optionsOf(flags));
  const fault = [...project.config.problems, ...(ignoresBaseline ? [] : project.baseline.problems)].find(
    ({ severity }) => !severity,
  );
  if (fault) {
    const { line } = linesOfSource(files.source(fault.file)).position(fault.span.start);
    throw new UserError(`${showFile(fault.file)}:${line + 1}: ${fault.message}`);
  }
  return { project, files, catalog: runNow(tunedIfLong(project.load(roots ?? [folder]))) };
}
