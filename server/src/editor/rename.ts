import { isReadOnly } from '../catalog/model';
import { requireSkillName } from '../catalog/names';
import { isInside } from '../files/paths';
import type { Project } from '../project/project';
import { readSkill } from '../skill/skill';
import { type Edit, replace, spanAt } from '../text/span';
import { unique, UserError } from '../text/values';
import type { Change } from './changes';

/** Edits each path in a file that leads through the skill's folder by its name. */
function pathEdits(
  { files, folder: project, setup }: Project,
  file: string,
  skillFolder: string,
  name: string,
): Edit[] {
  const { path } = files;
  const old = path.basename(skillFolder);
  const { text } = files.source(file);
  const here = path.dirname(file);
  const bases = [here, project, ...(path.basename(here) === '.claude-plugin' ? [path.dirname(here)] : [])];
  const edits: Edit[] = [];
  for (let at = text.indexOf(old); at >= 0; at = text.indexOf(old, at + 1)) {
    const lead = /[\w./~-]*$/.exec(text.slice(Math.max(0, at - 200), at))![0];
    const next = text.charAt(at + old.length);
    if (/[\w.-]/.test(next) || !(lead.endsWith('/') || (lead === '' && next === '/'))) continue;
    const written = (lead + old).replace(/^~/, setup.home);
    if (bases.some((base) => path.resolve(base, written) === skillFolder))
      edits.push(replace(spanAt(at, old.length), name));
  }
  return edits;
}

/** The folder, the `name` field and the links to it, together. */
export function renameSkill(project: Project, file: string, name: string): Change[] {
  const { files, catalog } = project;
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

  const neighbours = (catalog?.entries ?? [entry]).filter((each) => !isReadOnly(each));
  const texts = unique([
    file,
    ...neighbours.flatMap(({ file: own, baseDir }) =>
      baseDir
        ? files
            .filesBelow(baseDir, (each) => each.startsWith('.') || each === 'node_modules')
            .filter((each) => each.endsWith('.md'))
            .map((each) => files.path.join(baseDir, each))
        : [own],
    ),
    ...(entry.plugin?.manifestFile ? [entry.plugin.manifestFile] : []),
  ]);
  const { frontmatter } = readSkill(files.source(file));
  const nameEdit = frontmatter?.field('name')?.raw
    ? [replace(frontmatter.locate(['name']), /^\d+$/.test(name) ? `"${name}"` : name)]
    : [];
  const edits = texts.flatMap((each): (Change & { kind: 'edit' })[] => {
    const found = [
      ...(each === file ? nameEdit : []),
      ...(to === folder || isInside(files.path, to, each) ? [] : pathEdits(project, each, folder, name)),
    ];
    return found.length > 0 ? [{ kind: 'edit', file: each, edits: found }] : [];
  });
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
