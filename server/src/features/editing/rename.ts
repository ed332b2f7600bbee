import { groupBy, uniqueBy } from '../../base/collections';
import { UserError } from '../../base/errors';
import { type Edit, replace, type Span, spanAt, touches } from '../../base/span';
import { isReadOnly, type SkillEntry } from '../../catalog/model';
import { requireSkillName } from '../../catalog/names';
import { renameInName, renameInPath } from '../../references/edits';
import { isPath } from '../../references/model';
import type { IndexedReference } from '../../references/reference-index';
import type { AgentView } from '../../workspace/project';
import { skillEntryAt } from '../../workspace/views';
import type { Change } from './workspace-edit';

/** The edits to every path that leads through the skill's folder, and to every use of its name, by file. */
function referenceEdits({ files, project }: AgentView, entry: SkillEntry, name: string): Map<string, Edit[]> {
  const { references } = project;
  const old = files.path.basename(entry.baseDir);
  const uses = [
    ...references.referencesTo({ kind: 'file', file: entry.baseDir }, old),
    ...references.referencesTo({ kind: 'skill', file: entry.file }),
  ];
  const editsFor = ({ document, reference }: IndexedReference): Edit[] =>
    isPath(reference)
      ? renameInPath(files, document.text, reference, entry.baseDir, name)
      : [renameInName(reference, name)];
  const byFile = groupBy(uses, ({ document }) => document.origin.file);
  return new Map([...byFile].map(([file, own]) => [file, own.flatMap(editsFor)]));
}

/** The folder, the `name` field and all that points at the skill, together. */
export function renameSkill(view: AgentView, file: string, name: string): Change[] {
  const { files } = view;
  const entry = view.entryOf(file);
  const folder = entry.baseDir;
  if (!folder || folder === entry.plugin?.root || folder === view.project.folder)
    throw new UserError('Only a skill in a folder of its own can be renamed here.');
  if (isReadOnly(entry))
    throw new UserError('This skill belongs to the enterprise or to an installed plugin. Rename it at its source.');
  requireSkillName(name);
  const to = files.path.join(folder, '..', name);
  if (to !== folder && files.list(files.path.dirname(folder)).some((other) => other.name === name))
    throw new UserError(`${view.show(to)} exists already.`);

  const { frontmatter } = view.skillAt(file);
  const nameEdit = frontmatter?.field('name')?.raw
    ? [replace(frontmatter.locate(['name']), /^\d+$/.test(name) ? `"${name}"` : name)]
    : [];
  const byFile = to === folder ? new Map<string, Edit[]>() : referenceEdits(view, skillEntryAt(view, file), name);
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
export function renameStartAt(view: AgentView, file: string, offset: number): { span: Span; name: string } | undefined {
  const frontmatter = view.project.isSkillFile(file) ? view.skillAt(file).frontmatter : undefined;
  if (!frontmatter || offset > frontmatter.close.end) return undefined;
  const { path } = view.files;
  const name = frontmatter.locate(['name']);
  return { span: touches(name, offset) ? name : spanAt(offset, 0), name: path.basename(path.dirname(file)) };
}
