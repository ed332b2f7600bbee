import path from 'node:path';
import { FileStore } from '../../server/src/platform/file-store';
import { Project } from '../../server/src/workspace/project';
import { applyEdits } from '../../server/src/base/span';
import { runNow } from '../../server/src/base/task';

export { DESCRIPTION as GOOD, skillText } from './skills';

export const at = (name, base = '/p') => `${base}/.claude/skills/${name}/SKILL.md`;

export function memoryDisk(contents, paths = path.posix) {
  const list = (folder) => {
    const prefix = folder.endsWith(paths.sep) ? folder : folder + paths.sep;
    const below = Object.keys(contents)
      .filter((file) => file.startsWith(prefix))
      .map((file) => file.slice(prefix.length).split(paths.sep));
    const entries = new Map(
      below.map(([name, next]) => [name, { name, kind: next ? 'folder' : 'file', isLink: false }]),
    );
    return below.length > 0 ? [...entries.values()] : 'missing';
  };
  const status = (file) =>
    file in contents || list(file) !== 'missing'
      ? { kind: file in contents ? 'file' : 'folder', size: 1, modified: 0, executable: false }
      : undefined;
  return {
    path: paths,
    list,
    status,
    read: (file) => (file in contents ? Buffer.from(contents[file]) : 'missing'),
    realPath: (file) => file,
  };
}

/** A loaded project at /p, with the home folder /h and the managed folder /m. */
export function projectOf(
  contents,
  options = {},
  { platform = 'linux', home = '/h', folder = '/p', env = {}, now = 0 } = {},
) {
  const files = new FileStore(memoryDisk(contents, platform === 'win32' ? path.win32 : path.posix));
  const project = new Project(files, { platform, home, env, now: () => now }, folder, {
    ...(platform === 'linux' && { managedDir: '/m' }),
    ...options,
  });
  return runNow(project.load([folder]));
}

/** The same project as its primary agent sees it. */
export const viewOf = (...args) => projectOf(...args).primary;

/** The texts of all files after an editor has applied the changes. */
export function afterChanges(contents, changes) {
  let result = { ...contents };
  for (const change of changes) {
    if (change.kind === 'create') result[change.file] = change.text;
    if (change.kind === 'edit')
      result[change.movedTo ?? change.file] = applyEdits(result[change.movedTo ?? change.file], change.edits);
    if (change.kind === 'move')
      result = Object.fromEntries(
        Object.entries(result).map(([file, text]) => [file.replace(change.from, change.to), text]),
      );
  }
  return result;
}
