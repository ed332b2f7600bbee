import { posix } from 'node:path';
import { groupBy, unique } from '../../base/collections';
import { lineEndOf } from '../../base/lines';
import { applyEdits, type Edit, insert, replace, shift, slice, type Span, spanHolding } from '../../base/span';
import { type Block, blockAt, inlineCodeAt, isCode, parseBlocks } from '../../markdown/blocks';
import { anchorOf, introductionOf, type Section } from '../../markdown/sections';
import type { FileStore } from '../../platform/file-store';
import { isGeneratedName } from '../../platform/private-files';
import type { Source } from '../../platform/source';
import { realLinksOf } from '../../references/classify';
import { hasExtension } from '../../references/model';
import { linksIn } from '../../references/paths';
import { type Skill, SKILL_FILE } from '../../skill/skill';
import { structureOf } from '../../skill/structure';
import { type Excerpt, fileStemOf, leavingSections, REFERENCES_FOLDER, stubOf } from '../../splitting/excerpts';
import type { AgentView } from '../../workspace/project';
import type { Change } from './workspace-edit';

/** An excerpt and the file that it goes to, relative to the skill's folder. */
interface MovedExcerpt extends Excerpt {
  readonly target: string;
}

/** A stretch of text that leaves the body. */
interface MovedText extends Span {
  readonly move: MovedExcerpt;
}

export interface Extraction {
  readonly created: readonly { readonly file: string; readonly text: string; readonly excerpt: Excerpt }[];
  /** To the skill's own file. */
  readonly edits: readonly Edit[];
  /** To the skill's other files, where they link to a heading that has left. */
  readonly otherFiles: readonly { readonly source: Source; readonly edits: readonly Edit[] }[];
}

/** Why a section cannot move, even if the author asks for it. */
export function obstacleIn({ agent }: AgentView, skill: Skill, section: Section): string | undefined {
  if (section.blocks.length === 0) return 'The section is empty.';
  const live = agent.templating.dynamicParts(skill).find(({ start }) => section.start <= start && start < section.end);
  return live && `${live.phrase} only in SKILL.md, so it would stop working in ${REFERENCES_FOLDER}/.`;
}

function movesOf(files: FileStore, skill: Skill, excerpts: readonly Excerpt[]): MovedExcerpt[] {
  const folder = files.path.join(skill.file, '..', REFERENCES_FOLDER);
  // A name that the skill mentions may be that of a missing file, and must not come to mean the new one.
  const mentioned = new Set(skill.text.toLowerCase().match(/(?<=\/)[^\s/]{1,80}?\.md/g));
  const isTaken = (name: string): boolean => mentioned.has(name) || files.findIgnoringCase(folder, name) !== undefined;
  const lastNumbers = new Map<string, number>();
  return excerpts
    .toSorted((a, b) => a.section.start - b.section.start)
    .map((excerpt) => {
      const stem = fileStemOf(skill, excerpt.section);
      let number = lastNumbers.get(stem) ?? 1;
      let name = `${stem}.md`;
      while (isTaken(name)) name = `${stem}-${++number}.md`;
      lastNumbers.set(stem, number);
      mentioned.add(name);
      return { ...excerpt, target: `${REFERENCES_FOLDER}/${name}` };
    });
}

const fromReferences = (path: string): string =>
  path.startsWith(`${REFERENCES_FOLDER}/`) ? path.slice(REFERENCES_FOLDER.length + 1) : `../${path}`;

/** Links to headings that end up in another file than the link. */
function anchorEdits(skill: Skill, pieces: readonly MovedText[]): Edit[] {
  const { blocks, sections } = structureOf(skill);
  const byAnchor = groupBy(sections, ({ title }) => anchorOf(title));
  const fileAt = (offset: number): string => spanHolding(pieces, offset)?.move.target ?? SKILL_FILE;
  return linksIn(skill.text, skill.bodyStart).flatMap(({ start: index, end, anchor }) => {
    const section = anchor && end === index && byAnchor.get(anchor.name.toLowerCase())?.[0];
    if (!section || isCode(blockAt(blocks, index)) || inlineCodeAt(skill.text, index)) return [];
    const [from, to] = [fileAt(index), fileAt(section.start)];
    // The heading of a moved section stays in the body too.
    const staysInBody = spanHolding(pieces, section.start)?.move.section === section;
    return from === to || (from === SKILL_FILE && staysInBody)
      ? []
      : [insert(index, from === SKILL_FILE ? to : fromReferences(to))];
  });
}

/** Links from the skill's other Markdown files to subheadings that leave the body. */
function editsToOtherFiles(files: FileStore, skill: Skill, pieces: readonly MovedText[]): Extraction['otherFiles'] {
  const byAnchor = groupBy(structureOf(skill).sections, ({ title }) => anchorOf(title));
  const newFileOf = (anchor: string): string | undefined => {
    const [section] = byAnchor.get(anchor.toLowerCase()) ?? [];
    const move = section && spanHolding(pieces, section.start)?.move;
    return move?.section === section ? undefined : move?.target;
  };
  const folder = files.path.dirname(skill.file);
  const names = files.filesBelow(folder, isGeneratedName).filter((name) => name.endsWith('.md') && name !== SKILL_FILE);
  return names.flatMap((name) => {
    const source = files.source(files.path.join(folder, name));
    const links = source.encoding === 'utf-8' ? linksIn(source.text).filter(({ anchor }) => anchor) : [];
    const blocks = links.length > 0 ? parseBlocks(source.text) : [];
    const from = posix.dirname(name);
    const edits = links.flatMap(({ start, end, root, path, anchor }) => {
      const target = root === '' && files.path.join(folder, from, path) === skill.file && newFileOf(anchor!.name);
      if (!target || isCode(blockAt(blocks, start)) || inlineCodeAt(source.text, start)) return [];
      return [replace({ start, end }, posix.relative(`/${from}`, `/${target}`))];
    });
    return edits.length > 0 ? [{ source, edits }] : [];
  });
}

/** A link is relative to its file. One that starts with a variable leads to the same place from anywhere. */
const linkEdits = (skill: Skill): Edit[] =>
  realLinksOf(skill)
    .filter((link) => link.root === '' && !link.isPattern && (hasExtension(link.path) || link.path.includes('/')))
    .map((link) => replace(link, fromReferences(slice(skill.text, link).replace(/^\.\//, ''))));

/** The definitions of reference-style links that end up in another file than a use of them, by the move of that use. */
function definitionsToCopy(skill: Skill, pieces: readonly MovedText[]): Map<MovedExcerpt | undefined, string[]> {
  const { text } = skill;
  const { blocks } = structureOf(skill);
  const definitions = groupBy(
    [...text.matchAll(/^\[([^\]\n]+)\]: [^\r\n]*/gm)].filter(({ index }) => !isCode(blockAt(blocks, index))),
    ([, label]) => label!.toLowerCase(),
  );
  const copies = [...text.matchAll(/\[([^[\]\n]+)\](?![(:])/g)].flatMap(({ 1: label, index }) => {
    const [definition] = definitions.get(label!.toLowerCase()) ?? [];
    const move = spanHolding(pieces, index)?.move;
    if (!definition || isCode(blockAt(blocks, index)) || spanHolding(pieces, definition.index)?.move === move)
      return [];
    const line = move ? definition[0].replace(/(?<=^\[[^^].*\]: )(?![a-z]+:|[#/<])\S+/, fromReferences) : definition[0];
    return [{ move, line }];
  });
  const byMove = groupBy(copies, ({ move }) => move);
  return new Map([...byMove].map(([move, own]) => [move, unique(own.map(({ line }) => line))]));
}

/** The line end that keeps a pointer apart from the next line. A `---` there would turn it into a heading. */
const gapAt = (text: string, offset: number): string =>
  /^(\r?\n)[ \t]*\S/.exec(text.slice(offset, offset + 80))?.[1] ?? '';

/** Removes a subsection with the blank lines above it, and with a horizontal rule there, which would be left over. */
function removalOf(text: string, piece: Span, blocks: readonly Block[]): Edit {
  const endOfTextBefore = (offset: number): number => {
    while (/\s/.test(text.charAt(offset - 1))) offset--;
    return blockAt(blocks, offset - 1)?.end ?? offset;
  };
  const start = endOfTextBefore(piece.start);
  const before = blockAt(blocks, start - 1);
  return replace({ start: before?.kind === 'rule' ? endOfTextBefore(before.start) : start, end: piece.end }, '');
}

/** Moves excerpts, of which none overlaps another, to files of their own. Each leaves its heading and a pointer. */
export function extractSections({ files, agent }: AgentView, skill: Skill, excerpts: readonly Excerpt[]): Extraction {
  const { text } = skill;
  const eol = lineEndOf(text);
  const moves = movesOf(files, skill, excerpts);
  const pieces = moves
    .flatMap((move) => leavingSections(move).map(({ start, end }): MovedText => ({ start, end, move })))
    .sort((a, b) => a.start - b.start);
  const anchors = anchorEdits(skill, pieces);
  const definitions = definitionsToCopy(skill, pieces);
  const escapes = agent.templating.escapes(skill).map((backslash) => replace(backslash, ''));
  const editsByPiece = groupBy([...anchors, ...linkEdits(skill), ...escapes], ({ start }) =>
    spanHolding(pieces, start),
  );
  const movedText = (piece: MovedText): string =>
    applyEdits(
      slice(text, piece),
      (editsByPiece.get(piece) ?? []).map((edit) => replace(shift(edit, -piece.start), edit.text)),
    );

  const created = [...groupBy(pieces, ({ move }) => move)].map(([move, own]) => ({
    file: files.path.join(skill.file, '..', move.target),
    text:
      [
        ...(move.subsections ? [`${'#'.repeat(move.section.heading.depth)} ${move.section.title}`] : []),
        ...own.map(movedText),
        ...(definitions.get(move) ?? []),
      ].join(eol + eol) + eol,
    excerpt: move,
  }));
  const replacements = moves.flatMap((move) => {
    const { section, subsections } = move;
    const copies = move === moves.at(-1) ? (definitions.get(undefined) ?? []) : [];
    const stub = [stubOf(skill, move, move.target), ...copies].join(eol + eol);
    if (!subsections) return [replace(section, stub + gapAt(text, section.end))];
    const { end } = introductionOf(section).findLast(({ kind }) => kind !== 'rule') ?? section.heading;
    const removals = subsections.map((each) => removalOf(text, each, structureOf(skill).blocks));
    return [insert(end, eol + eol + stub + gapAt(text, end)), ...removals];
  });
  return {
    created,
    edits: [...anchors.filter(({ start }) => !spanHolding(pieces, start)), ...replacements],
    otherFiles: editsToOtherFiles(files, skill, pieces),
  };
}

/** The same for one section, as steps for an editor, or why it cannot be done. */
export function extractSection(view: AgentView, skill: Skill, section: Section): Change[] | string {
  const obstacle = obstacleIn(view, skill, section);
  if (obstacle) return obstacle;
  const { created, edits, otherFiles } = extractSections(view, skill, [{ section }]);
  return [
    ...created.map(({ file, text }): Change => ({ kind: 'create', file, text })),
    { kind: 'edit', file: skill.file, edits },
    ...otherFiles.map((other): Change => ({ kind: 'edit', file: other.source.file, edits: other.edits })),
  ];
}
