import path from 'node:path';
import type { Command } from 'commander';
import {
  agentPreview,
  invocationPreview,
  listedSkills,
  listedSubagents,
  listingPreview,
  previewWithOutput,
  readableEntry,
  readerOf,
  type Refusal,
  resolveTyped,
  SKILL_FILE,
  startUpPreview,
} from '../api';
import { UserError } from '../base/errors';
import { applyEdits, slice } from '../base/span';
import { aboutTokens, countOf, printable } from '../base/wording';
import { disk } from '../platform/disk';
import { runInjectedCommand } from '../platform/shells';
import type { Preview } from '../protocol/preview';
import { addCommand } from './options';
import { fromHere } from './paths';
import { openSession } from './session';
import { colour, printJson, remark, stdout } from './terminal';
import { agentViewOf, choosesView, installedRemark, type ViewFlags, viewOf, withViewOptions } from './views';

interface PreviewFlags extends ViewFlags {
  readonly args?: string;
  readonly agent?: string;
  readonly runCommands?: boolean;
}

/** The text goes to standard output alone, so that it can be piped; all that is about it goes to standard error. */
function printPreview({ text, marks, notes, tokens, cutAt, commands, hasRun }: Preview): void {
  const safe = text.replace(/[^\r\n]+|\r(?!\n)/g, printable);
  const painted = marks
    .filter(({ kind }) => kind !== 'highlight')
    .map((mark) => ({ ...mark, text: (mark.kind === 'added' ? colour.dim : colour.cyan)(slice(safe, mark)) }));
  stdout.write(applyEdits(safe, painted) + (safe.endsWith('\n') ? '' : '\n'));
  remark(colour.dim(`── ${aboutTokens(tokens)} (estimate)`));
  if (cutAt !== undefined)
    remark(colour.yellow(`── Compaction would cut the prompt at line ${text.slice(0, cutAt).split('\n').length}`));
  if (commands.length > 0 && !hasRun)
    remark(
      colour.dim(
        `── ${countOf(commands.length, 'injected command')} shown as written. Use --run-commands to see the output.`,
      ),
    );
  for (const note of notes) remark((note.isWarning ? colour.yellow : colour.dim)(`── ${printable(note.text)}`));
}

function refuse(refusal: Refusal, flags: PreviewFlags): void {
  if (flags.format === 'json') printJson(refusal);
  else {
    const advice = refusal.refused === 'model-only' ? " To preview it, pass the skill's path instead." : '';
    remark(printable(refusal.message) + advice);
  }
  process.exitCode = 1;
}

/** `/name` is typed input even where a folder of that name exists, unless that folder is a skill. */
function skillFileAt(input: string): string | undefined {
  const place = fromHere(input);
  const file = disk.status(place)?.kind === 'folder' ? path.join(place, SKILL_FILE) : place;
  if (disk.status(file)) return file;
  if (input.startsWith('/') && !/^\S*\.md$/i.test(input)) return undefined;
  throw new UserError(`There is no skill at ${input}. To preview one by its name, write /${path.basename(input)}.`);
}

async function preview(input: string | undefined, flags: PreviewFlags): Promise<void> {
  const file = input === undefined ? undefined : skillFileAt(input);
  if (flags.runCommands && flags.asInstalled)
    throw new UserError(
      "Injected commands cannot run for a published skill, because they need a user's project. To run them in " +
        'this project, load the plugin with --plugin-dir.',
    );
  // A path names its skill in any view, and commands and outheis's agents run here.
  const viewFlags = { ...flags, here: flags.here ?? Boolean(file ?? flags.runCommands ?? flags.agent) };
  const needsWorkspace = flags.asInstalled ?? choosesView(viewFlags);
  const opened = openSession(flags, { roots: needsWorkspace ? undefined : [file ?? []].flat() });
  const start = agentViewOf(opened, flags);
  const view = file && flags.format === 'text' ? readerOf(start, file) : start;
  const viewName = viewOf(view, viewFlags);
  if (viewName === 'installed' && flags.format === 'text') remark(colour.dim(`── ${installedRemark(flags)}`));
  const isJson = flags.format === 'json';
  if (flags.agent) {
    const shown = agentPreview(view, flags.agent);
    return isJson ? printJson({ prompt: shown.text, tokens: shown.tokens, notes: shown.notes }) : printPreview(shown);
  }
  if (input === undefined) {
    const options = { withIntro: false, view: viewName };
    if (!isJson) return printPreview(startUpPreview(view, options));
    const { text: listing, tokens } = listingPreview(view, options);
    return printJson({
      listing,
      tokens,
      skills: listedSkills(view, viewName),
      subagents: listedSubagents(view, viewName),
    });
  }
  const chosen = file ? { entry: readableEntry(view, file, viewName), args: '' } : resolveTyped(view, input, viewName);
  if ('refused' in chosen) return refuse(chosen, flags);
  const args = flags.args ?? chosen.args;
  const shown = flags.runCommands
    ? await previewWithOutput(view, chosen.entry, args, runInjectedCommand)
    : invocationPreview(view, chosen.entry, args, viewName);
  if ('refused' in shown) return refuse(shown, flags);
  if (!isJson) return printPreview(shown);
  const { text: prompt, tokens, commands, notes } = shown;
  printJson({ prompt, file: chosen.entry.file, tokens, commands, notes });
}

export function addPreview(program: Command): void {
  withViewOptions(
    addCommand(
      program,
      'preview [input]',
      "print what the model gets: the skill listing, or the prompt for '/name arguments' or a path",
    ),
  )
    .option('--args <text>', "the skill's arguments, if the skill is given by its path")
    .option('--agent <role>', 'print the prompt of an outheis agent')
    .option('--run-commands', 'run the injected commands that the agent would allow')
    .action(preview);
}
