import path from 'node:path';
import type { Command } from 'commander';
import { explainStatus } from '../catalog/explain';
import type { Entry } from '../catalog/model';
import { SKILL_FILE } from '../catalog/skill-folders';
import { disk } from '../node/disk';
import { assemble, type Refusal, resolveInput, withCommandsRun } from '../prompt/invocation';
import type { Preview } from '../protocol';
import { applyEdits, slice } from '../text/span';
import { UserError } from '../text/values';
import { aboutTokens, countOf, printable } from '../text/wording';
import { agentPreview } from '../views/outheis';
import { invocationPreview, listingPreview } from '../views/preview';
import { addCommand, type CommonFlags } from './options';
import { stdout } from './output';
import { fromHere } from './paths';
import { openSession, type Session } from './session';
import { colour, printJson, remark } from './terminal';

interface PreviewFlags extends CommonFlags {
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
    remark(colour.yellow(`── Compaction would cut it in line ${text.slice(0, cutAt).split('\n').length}`));
  if (commands.length > 0 && !hasRun)
    remark(colour.dim(`── ${countOf(commands.length, 'injected command')} shown as written; --run-commands runs them`));
  for (const note of notes) remark((note.isWarning ? colour.yellow : colour.dim)(`── ${printable(note.text)}`));
}

function refuse(refusal: Refusal, flags: PreviewFlags): void {
  if (flags.format === 'json') printJson(refusal);
  else remark(printable(refusal.message));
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

function choose(
  { project, catalog }: Session,
  input: string,
  file: string | undefined,
): { entry: Entry; args: string } | Refusal {
  if (file) {
    const entry = project.entryOf(file);
    if (entry.skill.source.failure)
      throw new UserError(`${input} cannot be read as a skill. "skillwright check" says why.`);
    return { entry, args: '' };
  }
  const resolved = resolveInput(catalog, input);
  const absent =
    'refused' in resolved &&
    resolved.refused === 'unknown' &&
    catalog.entries.find(({ command }) => `/${command}` === input.split(/\s/)[0]);
  return absent
    ? { ...resolved, message: `Claude Code knows no /${absent.command}. ${explainStatus(absent, project.show) ?? ''}` }
    : resolved;
}

async function preview(input: string | undefined, flags: PreviewFlags): Promise<void> {
  const file = input === undefined ? undefined : skillFileAt(input);
  const session = openSession(flags, { roots: file ? [file] : [] });
  const { project, catalog, files } = session;
  if (flags.agent) {
    const shown = agentPreview(project, flags.agent);
    return flags.format === 'json'
      ? printJson({ prompt: shown.text, tokens: shown.tokens, notes: shown.notes })
      : printPreview(shown);
  }
  if (input === undefined) {
    const listing = listingPreview(project, catalog, undefined, '');
    return flags.format === 'json'
      ? printJson({ listing: listing.text, tokens: listing.tokens })
      : printPreview(listing);
  }
  const chosen = choose(session, input, file);
  if ('refused' in chosen) return refuse(chosen, flags);
  const invocation = assemble(files, catalog, chosen.entry, flags.args ?? chosen.args);
  const result = flags.runCommands
    ? await withCommandsRun(invocation, project.folder, (await import('../node/processes')).runInjectedCommand)
    : undefined;
  if (result && 'refused' in result) return refuse(result, flags);
  const shown = invocationPreview(project, invocation, result);
  if (flags.format !== 'json') return printPreview(shown);
  printJson({
    prompt: shown.text,
    file: chosen.entry.file,
    tokens: shown.tokens,
    commands: shown.commands,
    notes: shown.notes,
  });
}

export function addPreview(program: Command): void {
  addCommand(
    program,
    'preview [input]',
    "print what the model gets: the listing, or the prompt of '/name arguments' or of a path",
  )
    .option('--args <text>', 'the arguments, where the skill is given by its path')
    .option('--agent <role>', 'the prompt of an outheis agent')
    .option('--run-commands', 'run the injected commands that Claude Code would allow')
    .action(preview);
}
