import { getOrAdd } from '../base/collections';
import { around, lineAt } from '../base/lines';
import { perParse } from '../base/memo';
import { slice, type Span } from '../base/span';
import { type Block, blockAt, closest, inlineCodeAt } from '../markdown/blocks';
import type { FileStore } from '../platform/file-store';
import type { Skill } from '../skill/skill';
import { isInComment, isInNestingSample, structureOf } from '../skill/structure';
import { type CommandUse, commandUseOf } from './commands';
import { type Cue, CUES, type Marking, type Surroundings, teachesAuthoring, type Use } from './cues';
import { markdownPathsOf } from './markdown';
import {
  type Document,
  firstSegmentOf,
  isPath,
  type NameReference,
  type Origin,
  type PathReference,
  type Reference,
  type ResolvedPath,
} from './model';

/** How a text means one reference. */
export interface Classification {
  readonly use: Use;
  /** The name of the cue that decided, if the structure did not. */
  readonly cue?: string;
  readonly place: 'link' | 'inline-code' | 'shell-block' | 'prose' | 'sample' | 'agent';
  /** The line of shell code that it is in. */
  readonly command?: string;
  /** The program that runs the file. Empty if the file is run by itself. */
  readonly runner?: string;
}

const SHELL_LANGUAGE = /^(?:|bash|sh|shell|zsh|console|powershell|pwsh|cmd)$/;

/** By convention these are a skill's own folders, and rarely those of the user's project. */
export const REFERENCE_FOLDERS = ['references', 'reference', 'resources'];

/** The start of a call of a skill, as `/name` or `plugin:name`, up to one of its arguments. */
const ARGUMENT_OF_CALL = /^(?:\/[\w:-]+|[\w-]+:[\w-]+) /;

/** How far around a reference cues are looked for. */
const CONTEXT_CHARS = 300;

/** A full stop ends a sentence unless it ends an abbreviation. A bar ends a table's cell. */
const SENTENCE_END = /(?<!\b(?:e\.g|i\.e|etc|vs|z|B|Ch|No|Sec|Fig))[.!?](?: |$)|[。|]/;

/** Markdown as plain words, so that neither markup nor the words in code are taken for cues. */
const plainWords = (markdown: string): string =>
  markdown
    .replace(/`Skill`/g, 'Skill')
    .replace(/!?\[[^\]]*\]\([^)]*\)|`[^`]*`/g, 'CODE')
    .replace(/^[\s>]*(?:[-*+]|\d+[.)]|#+) /, '')
    .replace(/\n[\s>]*/g, ' ')
    .replace(/[*_]{2}|[*\r]/g, '');

/** The block before a code block, list or table, if it introduces it. */
function leadInOf({ text }: Skill, blocks: readonly Block[], block: Block): string {
  const container = block.kind === 'fence' ? block : (closest(block, 'table') ?? closest(block, 'list'));
  if (!container) return '';
  const earlier = text.slice(Math.max(0, container.start - CONTEXT_CHARS), container.start);
  const previous = blockAt(blocks, container.start - (earlier.length - earlier.replace(/[\s>]+$/, '').length) - 1);
  if (previous?.kind !== 'paragraph' && previous?.kind !== 'heading') return '';
  const last = text.slice(Math.max(previous.start, previous.end - CONTEXT_CHARS), previous.end);
  return plainWords(last).split(SENTENCE_END).findLast(Boolean) ?? '';
}

function headingsAround(markdown: Skill, offset: number): string {
  const titles: string[] = [];
  for (let section = blockAt(structureOf(markdown).sections, offset); section; section = section.parent)
    if (section.heading.depth > 1) titles.push(section.title);
  return titles.join('\n');
}

function columnHeaderOf(markdown: Skill, row: Block, offset: number): string {
  const header = closest(blockAt(structureOf(markdown).blocks, row.parent!.start), 'row');
  const bars = markdown.text
    .slice(row.start, offset)
    .trimStart()
    .slice(1)
    .match(/(?<!\\)\|/g);
  return header?.cells[bars?.length ?? 0] ?? '';
}

/** In a block without a language, a command starts with a program in lower case, a variable or a path. */
const COMMAND_LINE =
  /^\s*(?:\$ )?(?:[a-z][\w.-]* +(?=[-"'$~./]|\w+[/.])|[a-z][\w-]* [a-z][\w-]* [-"'$~./]|\w+=|["'$~]|\.?\/)/;

const isShellCommand = (text: string, { start }: Span, block: Block): boolean =>
  block.kind === 'fence' && (block.language !== '' || COMMAND_LINE.test(lineAt(text, start).text));

/** `holder` is the code span or link around the reference, or else the reference itself. */
function surroundingsOf(markdown: Skill, reference: Reference, holder: Span, block: Block): Surroundings {
  const { text } = markdown;
  const written = slice(text, reference);
  const headings = headingsAround(markdown, reference.start);
  const leadIn = leadInOf(markdown, structureOf(markdown).blocks, block);
  const earlier = text.slice(Math.max(block.start, holder.start - CONTEXT_CHARS), holder.start);
  if (block.kind === 'fence') {
    // In code, the nearest comment above introduces the line, as in "# Wrong:".
    const comment = earlier.match(/^\s*(?:#|\/\/) .*/gm)?.at(-1);
    // A block without a language often holds a checklist or a diagram, whose lines read like prose.
    const line = isShellCommand(text, reference, block) ? { before: '', after: '' } : around(text, holder);
    return {
      written,
      ...line,
      sentence: leadIn,
      nextSentence: '',
      leadIn: comment ?? leadIn,
      headings,
      row: '',
      column: '',
    };
  }
  const later = text.slice(holder.end, Math.min(block.end, holder.end + CONTEXT_CHARS));
  const before = plainWords(earlier).split(SENTENCE_END).at(-1)!.trimStart();
  const [rest, nextSentence = ''] = plainWords(`x${later}`).slice(1).split(SENTENCE_END);
  const after = rest!.trimEnd();
  return {
    written,
    before,
    after,
    sentence: `${before}CODE${after}`,
    nextSentence,
    leadIn,
    headings,
    row: block.kind === 'row' ? slice(text, block) : '',
    column: block.kind === 'row' ? columnHeaderOf(markdown, block, holder.start) : '',
  };
}

function holderOf(text: string, reference: Reference, code: Span | undefined): Span {
  const { start, end } = reference;
  if (code) return { start: code.start - 1, end: code.end + 1 };
  const { before, after } = around(text, reference);
  const [opening, closing] = reference.form === 'link' ? [/!?\[[^[]*\]\(<?$/, /^[^)]*\)/] : [/[@/]$/, /^/];
  return { start: start - (opening.exec(before)?.[0].length ?? 0), end: end + (closing.exec(after)?.[0].length ?? 0) };
}

function matchingCue(
  { markdown, owner }: Document,
  reference: Reference,
  block: Block,
  code: Span | undefined,
  marking: Marking | undefined,
): Cue | undefined {
  const surroundings = surroundingsOf(markdown!, reference, holderOf(markdown!.text, reference, code), block);
  const parts = Object.keys(surroundings) as (keyof Surroundings)[];
  const isInListing = block.kind === 'row' || (block.kind === 'paragraph' && block.parent?.kind === 'item');
  return CUES.find(
    (cue) =>
      cue.only !== (isPath(reference) ? 'names' : 'paths') &&
      (!marking || cue.overrules?.includes(marking)) &&
      (!cue.inListing || isInListing) &&
      parts.every((part) => cue[part]?.test(surroundings[part]) ?? true) &&
      (!cue.inTutorial || teachesAuthoring(markdown!) || (owner !== undefined && teachesAuthoring(owner))),
  );
}

/** What the shell code in a code span or a fenced block does with a path. */
function inCommand(
  text: string,
  reference: ResolvedPath,
  code: Span,
  isBlock: boolean,
): CommandUse & { command: string } {
  const line = lineAt(text, reference.start);
  const command = text.slice(Math.max(code.start, line.start), Math.min(code.end, line.end));
  const from = Math.max(code.start, reference.start - 2000);
  const { runner, use } = commandUseOf(
    text.slice(from, Math.min(code.end, line.end)),
    reference.start - from,
    reference,
  );
  if (runner !== '') return { command, runner, use };
  // A path at the start of a code span more often names a file than runs it, so something has to show that it is run.
  const continuesLine = isBlock && /\\\r?\n$/.test(text.slice(Math.max(0, line.start - 3), line.start));
  const hasArguments = /^["']? {1,2}[\w"'<$[{.-]/.test(
    text.slice(reference.end, Math.min(code.end, reference.end + 40)),
  );
  const isInstructed = /\b(?:run|execute|führe|starte):? `$/i.test(
    text.slice(Math.max(0, code.start - 12), code.start),
  );
  const isSpelledAsCommand = isBlock && (reference.root !== '' || reference.path.startsWith('./'));
  const isRun = !continuesLine && (hasArguments || isInstructed || isSpelledAsCommand);
  return { command, runner: isRun ? runner : undefined, use };
}

/** Whether `classify` may find that a path in Markdown is run by itself. This does not parse the document. */
export function mayBeCommand(text: string, reference: ResolvedPath): boolean {
  const code = inlineCodeAt(text, reference.start);
  if (code && inCommand(text, reference, code, false).runner === '') return true;
  return inCommand(text, reference, lineAt(text, reference.start), true).runner === '';
}

/** Where a reference is in the Markdown. A `sample` is in a comment, or in code that is not a shell command. */
export function placeOfReference(markdown: Skill, reference: PathReference | NameReference): Classification['place'] {
  const { start, form } = reference;
  const block = blockAt(structureOf(markdown).blocks, start);
  if (block?.kind === 'fence') {
    const isComment = /(?:^|\s)(?:#|\/\/) /.test(around(markdown.text, reference).before);
    // A call inside a line of a transcript is sample output.
    const isRecorded = /^\s*\{"type":/.test(lineAt(markdown.text, start).text);
    const isShellCode = !isRecorded && (SHELL_LANGUAGE.test(block.language) || form === 'call');
    return isShellCode && !isComment && form !== 'link' ? 'shell-block' : 'sample';
  }
  if (!block || block.kind === 'indented-code' || isInComment(markdown, start) || isInNestingSample(markdown, start))
    return 'sample';
  const isInCode = inlineCodeAt(markdown.text, start) !== undefined;
  if (form === 'link') return isInCode ? 'sample' : 'link';
  return isInCode ? 'inline-code' : 'prose';
}

/** The links to files that are real links, and not samples of one. */
export const realLinksOf = (markdown: Skill): PathReference[] =>
  markdownPathsOf(markdown).filter((each) => each.form === 'link' && placeOfReference(markdown, each) === 'link');

/**
 * A path into the skill's own reference folder, or behind a variable, is meant to be used unless a cue says otherwise.
 */
function isOwnPath(files: FileStore, { skillFolder }: Origin, { root, path }: ResolvedPath): boolean {
  const first = firstSegmentOf(path);
  const isOwnFolder =
    REFERENCE_FOLDERS.includes(first) && skillFolder !== undefined && files.findIgnoringCase(skillFolder, first);
  return !/^(?:|\/|~|\$\{?HOME\}?)$/.test(root) || Boolean(isOwnFolder);
}

function classifyInMarkdown(
  files: FileStore,
  document: Document,
  markdown: Skill,
  reference: Reference,
): Classification {
  const { text } = markdown;
  const place = placeOfReference(markdown, reference);
  if (place === 'sample') return { use: 'example', place };
  const block = blockAt(structureOf(markdown).blocks, reference.start)!;
  const code = place === 'inline-code' ? inlineCodeAt(text, reference.start) : undefined;

  const isInCode = place === 'shell-block' || place === 'inline-code';
  const shell = isPath(reference) && isInCode ? inCommand(text, reference, code ?? block, !code) : undefined;
  const { command, runner } = shell ?? {};
  if (shell?.use) return { use: shell.use, place, command, runner };

  // A heading is a title, even if it has the form of a command.
  if (block.kind === 'heading' && !isPath(reference)) return { use: 'explained', place };
  // A comment that is quoted as code is a marker, as in `<!-- shop:begin -->`.
  if (code && /^(?:<!--|# )/.test(text.slice(code.start, code.start + 4))) return { use: 'example', place };
  // In `/lint docs/a.md` the path is a sample argument, whatever the sentence around it says.
  const isArgument = code && runner === undefined && ARGUMENT_OF_CALL.test(text.slice(code.start, reference.start));
  if (isArgument && isPath(reference)) return { use: 'example', place, command };

  const isCommand =
    runner !== undefined || reference.form === 'call' || (isPath(reference) && isShellCommand(text, reference, block));
  const asCommand = isCommand ? 'command' : undefined;
  const marking = place === 'link' ? 'link' : asCommand;
  const cue = matchingCue(document, reference, block, code, marking);
  const isInstruction = marking !== undefined || (isPath(reference) && isOwnPath(files, document.origin, reference));
  return { use: cue?.use ?? (isInstruction ? 'instruction' : 'mention'), cue: cue?.name, place, command, runner };
}

function decide(files: FileStore, document: Document, reference: Reference): Classification {
  if (isPath(reference) && reference.command) {
    const { text, offset } = reference.command;
    const { use = 'followed-by-agent', runner } = commandUseOf(text, offset, reference);
    return { use, place: 'agent', command: text, runner };
  }
  if (!document.markdown || reference.form === 'field' || reference.form === 'attachment')
    return { use: 'followed-by-agent', place: 'agent' };
  return classifyInMarkdown(files, document, document.markdown, reference);
}

const classifications = perParse<Document, Map<Reference, Classification>>(() => new Map());

/**
 * Decides once how a document means one of its references. This parses the document, so filter by cheaper tests first.
 */
export const classify = (files: FileStore, document: Document, reference: Reference): Classification =>
  getOrAdd(classifications(document), reference, () => decide(files, document, reference));
