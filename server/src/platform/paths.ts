import type { PlatformPath } from 'node:path';

/** Whether `child` is `folder` or is below it. Both are absolute and normalised. */
export function isInside(path: PlatformPath, folder: string, child: string): boolean {
  const outer = path.sep === '\\' ? folder.toLowerCase() : folder;
  const inner = path.sep === '\\' ? child.toLowerCase() : child;
  if (!inner.startsWith(outer)) return false;
  return inner.length === outer.length || inner[outer.length] === path.sep || outer.endsWith(path.sep);
}

/** The folder itself, then each parent up to the root. */
export function ancestors(path: PlatformPath, folder: string): string[] {
  const chain = [folder];
  for (let parent = path.dirname(folder); parent !== chain.at(-1); parent = path.dirname(parent)) chain.push(parent);
  return chain;
}

export const withSlashes = (path: PlatformPath, file: string): string =>
  path.sep === '/' ? file : file.replaceAll(path.sep, '/');

export function relativeWithSlashes(path: PlatformPath, from: string, to: string): string {
  // `relative` normalises both paths again, which is slow.
  const isBelow = to.startsWith(from + path.sep) && !to.includes('..');
  return withSlashes(path, isBelow ? to.slice(from.length + 1) : path.relative(from, to));
}

/** Joins a name that is known to be one plain segment, without normalising the whole path again. */
export const childOf = (path: PlatformPath, folder: string, name: string): string =>
  folder.endsWith(path.sep) ? folder + name : folder + path.sep + name;

/** Where a relative path with `/` leads from a normalised folder. Most need no normalising, which is slow. */
export function placeOf(path: PlatformPath, folder: string, relative: string): string {
  const isPlain = !/(?:^|\/)\.{0,2}(?:\/|$)|[\\:]/.test(relative);
  if (!isPlain) return path.resolve(folder, relative);
  return childOf(path, folder, path.sep === '/' ? relative : relative.replaceAll('/', path.sep));
}

/** An absolute path in one spelling: editors and shells disagree on the case of a drive letter. */
export function absolute(path: PlatformPath, base: string, file: string, home?: string): string {
  const expanded = home && /^~(?=$|[\\/])/.test(file) ? home + file.slice(1) : file;
  return path.resolve(base, expanded).replace(/^[a-z](?=:)/, (drive) => drive.toUpperCase());
}

/** An absolute path as Git Bash and permission rules spell it: `C:\a` is `/c/a`. */
export const posixForm = (path: PlatformPath, file: string): string =>
  withSlashes(path, file).replace(/^([a-z]):/i, (_, drive: string) => `/${drive.toLowerCase()}`);
