// outheis is a personal assistant made of six agents, each with a role. It has no SKILL.md files. Instead, it builds
// each agent's prompt from three stores of Markdown files: skills, rules and memory. Skills and rules have a system
// layer in its Python package, and a user layer in the home folder.
import type { Setup } from '../../catalog/model';
import type { FileStore } from '../../platform/file-store';
import { absolute } from '../../platform/paths';
import { MEMORY_TYPES } from './memory';

export const NICKNAMES = {
  relay: 'ou',
  data: 'zeno',
  agenda: 'cato',
  action: 'hiro',
  pattern: 'rumi',
  code: 'alan',
} as const;
export type Role = keyof typeof NICKNAMES;
export const ROLES = Object.keys(NICKNAMES) as Role[];

export interface StoreFile {
  readonly file: string;
  readonly store: 'skills' | 'rules' | 'memory';
  readonly layer: 'system' | 'user';
  /** Its path in its store without `.md`: `common`, a role, or a kind of memory. */
  readonly name: string;
}

export interface Outheis {
  readonly humanDir: string;
  /** The `agents` folder of the Python package, if it was found. */
  readonly systemDir?: string;
  readonly all: readonly StoreFile[];
}

function packageRoots(files: FileStore, folder: string): string[] {
  const { path } = files;
  const pythons = ['lib', 'lib64'].flatMap((lib) =>
    files.list(path.join(folder, lib)).map(({ name }) => path.join(folder, lib, name)),
  );
  return [
    folder,
    path.join(folder, 'src'),
    ...[...pythons, path.join(folder, 'Lib')].map((each) => path.join(each, 'site-packages')),
  ];
}

/** A given folder may be the repository, a virtual environment, the package or its `agents` folder. */
function findSystemDir(files: FileStore, { project, system }: Setup, given: string | undefined): string | undefined {
  const { path } = files;
  const children = files
    .list(project)
    .filter(({ name, kind }) => kind === 'folder' && /env|outheis/i.test(name))
    .map(({ name }) => path.join(project, name));
  const starts = given ? [given] : [project, ...children, ...(system.env.VIRTUAL_ENV ? [system.env.VIRTUAL_ENV] : [])];
  const candidates = [
    ...(given ? [given, path.join(given, 'agents')] : []),
    ...starts.flatMap((start) => packageRoots(files, start)).map((root) => path.join(root, 'outheis', 'agents')),
  ];
  return candidates.find((folder) =>
    ['skills', 'rules'].some((store) => files.list(path.join(folder, store)).some(({ name }) => name.endsWith('.md'))),
  );
}

export const humanDirOf = ({ path }: FileStore, { system, home, project }: Setup): string =>
  absolute(path, project, system.env.OUTHEIS_HUMAN_DIR || path.join(home, '.outheis', 'human'), home);

/** Undefined for a user who has no outheis files. */
export function findOutheis(files: FileStore, setup: Setup, given?: string): Outheis | undefined {
  const humanDir = humanDirOf(files, setup);
  const systemDir = findSystemDir(files, setup, given);
  const filesIn = (base: string | undefined, layer: StoreFile['layer'], store: StoreFile['store']): StoreFile[] =>
    (base ? files.filesBelow(files.path.join(base, store), (name) => name.startsWith('.')) : [])
      .filter((name) => /\.(?:md|markdown|txt)$/i.test(name))
      .map((name) => ({ file: files.path.join(base!, store, name), store, layer, name: name.replace(/\.md$/, '') }));
  const all = [
    ...(['skills', 'rules'] as const).flatMap((store) => [
      ...filesIn(systemDir, 'system', store),
      ...filesIn(humanDir, 'user', store),
    ]),
    ...filesIn(humanDir, 'user', 'memory'),
  ];
  return all.length > 0 || files.list(files.path.join(humanDir, 'memory')).length > 0
    ? { humanDir, systemDir, all }
    : undefined;
}

/** The files of one store that an agent gets, in order. For relay and code, outheis's code differs from its manual. */
export function filesFor({ all }: Outheis, role: Role, store: StoreFile['store']): StoreFile[] {
  const pick = (layer: StoreFile['layer'], names: readonly string[]): StoreFile[] =>
    names.flatMap((name) => all.filter((each) => each.store === store && each.layer === layer && each.name === name));
  if (store === 'memory')
    return role === 'code' ? [] : pick('user', [...MEMORY_TYPES, ...(role === 'pattern' ? ['patterns'] : [])]);
  if (role === 'relay') return store === 'rules' ? pick('user', ['relay']) : [];
  return [...pick('system', ['common', role]), ...pick('user', ['common', role])];
}

export const readersOf = (outheis: Outheis, own: StoreFile): Role[] =>
  ROLES.filter((role) => filesFor(outheis, role, own.store).includes(own));

export const NO_SYSTEM_LAYER =
  'The outheis package was not found in this project or its virtual environment, so its system files are ' +
  'missing. Set its folder with --outheis-dir, or in the settings.';
