import { unique, uniqueBy } from '../../base/collections';
import { UserError } from '../../base/errors';
import { replace, spanAt, touches, type Edit, type Span } from '../../base/span';
import { isReadOnly, type Entry, type SkillEntry } from '../../catalog/model';
import { requireSkillName } from '../../catalog/names';
import { folderEdits } from '../../lint/references/folder-edits';
import { isGeneratedName } from '../../platform/private-files';
import { skillEntryAt, type Project } from '../../workspace/project';
import { documentAt } from '../../workspace/references';
import type { Change } from './workspace-edit';

/** The Markdown files of all skills that the author may change. */
function markdownFilesOf({ files, catalog }: Project, renamed: Entry): string[] {
  const isSkipped = (name: string): boolean => name.startsWith('.') || isGeneratedName(name);
  const below = (folder: string): string[] =>
    files
      .filesBelow(folder, isSkipped)
      .filter((each) => each.endsWith('.md'))
      .map((each) => files.path.join(folder, each));
  const entries = (catalog?.entries ?? [renamed]).filter((entry) => !isReadOnly(entry) && !entry.declared?.isInline);
  return unique(entries.flatMap(({ file, baseDir }) => (baseDir ? below(baseDir) : [file])));
}

/** Every path that leads through the skill's folder, and every call of the skill, by file. */
function referenceEdits(project: Project, entry: SkillEntry, name: string): Map<string, Edit[]> {
  const { files, catalog, agent } = project;
  const edits = catalog ? agent.renameEdits(files, catalog, entry, name) : new Map<string, Edit[]>();
  const old = files.path.basename(entry.baseDir);
  for (const file of markdownFilesOf(project, entry)) {
    const { text } = files.source(file);
    const references = text.includes(old) ? (documentAt(project, file)?.references ?? []) : [];
    edits.set(file, [...(edits.get(file) ?? []), ...folderEdits(files, text, references, entry.baseDir, name)]);
  }
  return edits;
}

/** The folder, the `name` field and all that points at the skill, together. */
export function renameSkill(project: Project, file: string, name: string): Change[] {
  const { files } = project;
  const entry = project.entryOf(file);
  const folder = entry.baseDir;
  if (!folder || folder === entry.plugin?.root || folder === project.folder)
    throw new UserError('Only a skill in a folder of its own can be renamed here.');
  if (isReadOnly(entry))
    throw new UserError('This skill belongs to the enterprise or to an installed plugin. Rename it at its source.');
  requireSkillName(name);
  const to = files.path.join(folder, '..', name);
  if (to !== folder && files.list(files.path.dirname(folder)).some((other) => other.name === name))
    throw new UserError(`${project.show(to)} exists already.`);

  const { frontmatter } = project.skillAt(file);
  const nameEdit = frontmatter?.field('name')?.raw
    ? [replace(frontmatter.locate(['name']), /^\d+$/.test(name) ? `"${name}"` : name)]
    : [];
  const byFile = to === folder ? new Map<string, Edit[]>() : referenceEdits(project, skillEntryAt(project, file), name);
  byFile.set(file, [...nameEdit, ...(byFile.get(file) ?? [])]);
  const edits = [...byFile]
    .filter(([, found]) => found.length > 0)
    .map(([each, found]) => ({ kind: 'edit', file: each, edits: uniqueBy(found, ({ start }) => start) }) as const);
  return to === folder
    ? edits
    : [
        { kind: 'move', from: folder, to },
        ...edits.map((change) => ({
          ...change,
          movedTo: change.file.replace(folder + files.path.sep, () => to + files.path.sep),
        })),
      ];
}

/** What a rename from this offset starts with. In the body, renaming is left to the editor's own Markdown support. */
export function renameStartAt(
  project: Project,
  file: string,
  offset: number,
): { span: Span; name: string } | undefined {
  const frontmatter = project.holdsSkill(file) ? project.skillAt(file).frontmatter : undefined;
  if (!frontmatter || offset > frontmatter.close.end) return undefined;
  const { path } = project.files;
  const name = frontmatter.locate(['name']);
  return { span: touches(name, offset) ? name : spanAt(offset, 0), name: path.basename(path.dirname(file)) };
}
