import { getOrAdd, groupBy } from '../base/collections';
import { perObject } from '../base/memo';
import { type Catalog, type Entry, hasFolder, type SkillEntry } from '../catalog/model';
import { bareName } from '../catalog/names';
import type { FileStore } from '../platform/file-store';
import { ancestors, isInside, placeOf } from '../platform/paths';
import { realSpelling } from '../platform/spelling';
import {
  isFollowedByAgent,
  type Origin,
  type PathDialect,
  type PathReference,
  type Resolution,
  type ResolvedPath,
} from './model';

const UNKNOWN: Resolution = { outcome: 'unknown' };

/** The part of a pattern that is a real path: the folder before its first wildcard or placeholder. */
export const fixedPartOf = ({ path, isPattern }: PathReference): string =>
  isPattern ? path.replace(/[^/]*(?:[{}<>$*[\]|…].*|\.\.\..*)?$/, '') : path;

function lookUp(files: FileStore, base: string | undefined, path: string): Resolution | undefined {
  if (base === undefined) return undefined;
  const spelling = realSpelling(files, base, path.includes('\\') ? path.replaceAll('\\', '/') : path);
  if (spelling === undefined) return undefined;
  const target = placeOf(files.path, base, spelling);
  return spelling === path
    ? { outcome: 'found', target, from: base }
    : { outcome: 'misspelled', target, from: base, spelling };
}

/** An exact match in any of the folders comes before a misspelled one. */
function lookUpInAny(files: FileStore, bases: readonly (string | undefined)[], path: string): Resolution | undefined {
  let misspelled: Resolution | undefined;
  for (const base of bases.filter((each, index) => bases.indexOf(each) === index)) {
    const resolution = lookUp(files, base, path);
    if (resolution?.outcome === 'found') return resolution;
    misspelled ??= resolution;
  }
  return misspelled;
}

const foldersByName = perObject(
  (catalog: Catalog) =>
    new Map(catalog.entries.filter(hasFolder).map(({ baseDir }) => [baseDir.replace(/.*[\\/]/, ''), baseDir])),
);

/** The folder of the skill with this name, if it is this skill or one that is installed together with it. */
export function folderOfSkill({ path }: FileStore, { skillFolder, catalog }: Origin, name: string): string | undefined {
  if (skillFolder && path.basename(skillFolder) === name) return skillFolder;
  return catalog?.view === 'installed' ? foldersByName(catalog).get(name) : undefined;
}

/** The folder of any skill of this name that the author may have in mind, also in another plugin of the marketplace. */
export function folderOfKnownSkill({ catalog, publication }: Origin, name: string): string | undefined {
  return catalog && foldersByName(widestCatalog({ catalog, publication })).get(name);
}

/** For a folder such as `scripts`, and for each name in it, the skills that have a file or a folder of that name. */
const skillsByContent = perObject<Catalog, Map<string, Map<string, SkillEntry[]>>>(() => new Map());

/** The skills whose own folder has something at a path. Each folder is indexed once, however many paths ask for it. */
export function skillsWithPath(files: FileStore, catalog: Catalog, segments: readonly string[]): SkillEntry[] {
  if (segments.length === 0) return catalog.entries.filter(hasFolder);
  const folder = segments.slice(0, -1);
  const byName = getOrAdd(skillsByContent(catalog), folder.join('/'), () => {
    const index = new Map<string, SkillEntry[]>();
    for (const entry of skillsWithPath(files, catalog, folder))
      for (const { name } of files.list(files.path.join(entry.baseDir, ...folder)))
        getOrAdd(index, name, () => []).push(entry);
    return index;
  });
  return byName.get(segments.at(-1)!) ?? [];
}

/** The file of a skill that a path such as `~/.agents/skills/NAME/scripts/x` means. */
function behindInstallPath(files: FileStore, path: string, origin: Origin): Resolution | undefined {
  const segments = path.split('/');
  const { plugin, publication } = origin;
  for (const [index, name] of segments.entries()) {
    const folders = [
      folderOfSkill(files, origin, name),
      publication && name === plugin?.name ? plugin.root : undefined,
    ];
    const rest = segments.slice(index + 1).join('/');
    const found = rest ? lookUpInAny(files, folders, rest) : undefined;
    if (found) return { outcome: 'install-path', target: found.target, from: found.from };
  }
  return undefined;
}

function fromVariable(files: FileStore, reference: PathReference, origin: Origin, dialect: PathDialect): Resolution {
  const path = fixedPartOf(reference);
  // In `${A:-${B}}` the default applies unless the user has set A.
  const variable = /:?-(\$\{\w+\})\}$/.exec(reference.root)?.[1] ?? reference.root;
  const folder = dialect.folderOf(variable, reference.form, origin);
  if (folder === null) return UNKNOWN;
  if (folder)
    return (
      lookUp(files, folder, path) ?? { outcome: 'missing', target: files.path.resolve(folder, path), from: folder }
    );
  // A file of the plugin does not stand in for the user's file of the same name.
  const isOwn = path !== '' && !/project/i.test(variable);
  const meant = isOwn ? lookUpInAny(files, [origin.skillFolder, origin.plugin?.root], path) : undefined;
  return { outcome: 'unreplaced', target: meant?.target, from: meant?.from };
}

function fromRootOrHome(files: FileStore, reference: PathReference, origin: Origin): Resolution {
  const { home, project } = origin;
  const path = fixedPartOf(reference);
  const meant = behindInstallPath(files, path, origin);
  if (!meant) return UNKNOWN;
  const from = home && files.path.resolve(reference.root === '/' ? '/' : home);
  const here = from && files.path.resolve(from, path);
  if (!here || !files.kind(here)) return meant;
  // A personal skill may name its own place. A project's skill is shared, so its absolute path works for nobody else.
  const isInProject = project !== undefined && project !== home && isInside(files.path, project, here);
  return isInProject ? meant : { outcome: 'found', target: here, from };
}

/** The folder of each origin's file. Reusing one string is faster, since V8 hashes a string only once. */
const foldersOfOrigins = new WeakMap<Origin, string>();

function fromRelativePath(files: FileStore, reference: PathReference, origin: Origin): Resolution {
  const { skillFolder, plugin, project, publication } = origin;
  const path = fixedPartOf(reference);
  const folder = getOrAdd(foldersOfOrigins, origin, () => files.path.dirname(origin.file));
  const ownFolders = [folder, skillFolder, files.realPath(folder)];
  // The agent starts in the project. The model is told the skill's folder, and also sees the project.
  const byAgent = isFollowedByAgent(reference);
  const here = byAgent ? lookUp(files, project, path) : lookUpInAny(files, ownFolders, path);
  if (here?.outcome === 'found') return here;
  const inProject = byAgent ? undefined : lookUp(files, project, path);
  if (inProject?.outcome === 'found') return inProject;
  if (here) return here;
  // A skill may contain smaller skills, whose paths are relative to their own folders.
  const isDeep = origin.role === 'document' && reference.form === 'text' && folder !== skillFolder;
  const between = isDeep
    ? ancestors(files.path, folder).filter((each) => isInside(files.path, skillFolder!, each))
    : [];
  const inPart = lookUpInAny(files, between, path);
  if (inPart?.outcome === 'found') return inPart;

  const elsewhere = lookUpInAny(files, [...(byAgent ? ownFolders : []), plugin?.root, publication?.repository], path);
  if (elsewhere?.outcome === 'found') {
    // A build may have put a copy of the file into the plugin.
    const copy = publication?.copies(elsewhere.target!) === false ? behindInstallPath(files, path, origin) : undefined;
    return { outcome: 'wrong-folder', target: (copy ?? elsewhere).target, from: copy ? undefined : elsewhere.from };
  }
  const installed = /^(?:\.\/)?\.[\w-]+\//.test(path) ? behindInstallPath(files, path, origin) : undefined;
  if (installed) return installed;
  const base = byAgent ? project : folder;
  return base ? { outcome: 'missing', target: placeOf(files.path, base, path), from: base } : UNKNOWN;
}

function follow(files: FileStore, reference: PathReference, origin: Origin, dialect: PathDialect): Resolution {
  const { root, base } = reference;
  if (base !== undefined) {
    const path = fixedPartOf(reference);
    return lookUp(files, base, path) ?? { outcome: 'missing', target: files.path.resolve(base, path), from: base };
  }
  if (root === '') return fromRelativePath(files, reference, origin);
  return /^(?:[/~]|\$\{?HOME\}?)$/.test(root)
    ? fromRootOrHome(files, reference, origin)
    : fromVariable(files, reference, origin, dialect);
}

/** Follows a path as the host, or its model, would. */
export function resolvePath(
  files: FileStore,
  reference: PathReference,
  origin: Origin,
  dialect: PathDialect,
): ResolvedPath {
  const { outcome, target, from, spelling } = follow(files, reference, origin, dialect);
  // A skill's own files go wherever the skill goes, even if its folder is reached through a link.
  const isLeftBehind =
    outcome === 'found' &&
    origin.publication?.copies(target!) === false &&
    !(origin.skillFolder && isInside(files.path, origin.skillFolder, target!));
  return { outcome: isLeftBehind ? 'not-copied' : outcome, target, from, spelling, ...reference };
}

/**
 * Where a path that `resolvePath` could not follow leads on this machine. A rule cannot rely on that, since it may be
 * different for the skill's users, but the author can open it, and expects it to follow a move.
 */
export function resolveOnThisMachine(files: FileStore, reference: ResolvedPath, origin: Origin): Resolution {
  const { outcome, target, root, form } = reference;
  if (target && (outcome !== 'missing' || root !== '' || form !== 'text')) return reference;
  const path = fixedPartOf(reference);
  // A leading slash stands for the project in a link, and in a permission rule.
  const startsAtProject = form === 'link' || (form === 'text' && origin.role === 'json');
  const isOfProject = root === '' || /project|workspace|repo/i.test(root) || (root === '/' && startsAtProject);
  const home = /^(?:~|\$\{?HOME\}?)$/.test(root) ? origin.home : undefined;
  const from = isOfProject ? origin.project : home;
  // The file itself may be one that a run creates, so it is enough that the first folder exists.
  const first = /^(?:\.\/)?[^/]+/.exec(path)?.[0];
  const isOwn = root === '' && lookUpInAny(files, [reference.from, origin.skillFolder], first ?? '') !== undefined;
  if (!from || !first || isOwn || !lookUp(files, from, first)) return reference;
  return lookUp(files, from, path) ?? { outcome: 'missing', target: placeOf(files.path, from, path), from };
}

/** The part of an origin that decides which names it can reach. */
export type NameScope = Pick<Origin, 'plugin' | 'publication'> & { readonly catalog: Catalog };

/** A published file can also name what the other plugins of its marketplace offer. */
export const widestCatalog = ({ catalog, publication }: NameScope): Catalog =>
  catalog.view === 'installed' && publication ? publication.marketplaceCatalog() : catalog;

const entriesByName = perObject(({ entries }: Catalog) =>
  groupBy(
    entries.flatMap((entry) =>
      [entry.command, ...entry.aliases, bareName(entry.command)].map((name) => ({ name, entry })),
    ),
    ({ name }) => name,
  ),
);

/** All skills that answer to a name, with or without their plugin's prefix. */
export const entriesCalled = (catalog: Catalog, name: string): Entry[] =>
  (entriesByName(catalog).get(name) ?? []).map(({ entry }) => entry);

/**
 * The skill that the model starts with a name. That may be a plugin skill's bare name, or a skill that loads only
 * later.
 */
export function resolveSkill(scope: NameScope, name: string): Entry | undefined {
  const within = (catalog: Catalog): Entry | undefined => catalog.lookUp(name) ?? entriesCalled(catalog, name)[0];
  return within(scope.catalog) ?? within(widestCatalog(scope));
}
