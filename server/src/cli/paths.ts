import path from 'node:path';
import { UserError } from '../base/errors';
import { printable } from '../base/wording';
import { disk } from '../platform/disk';
import { absolute, ancestors, isInside, relativeWithSlashes } from '../platform/paths';

export const fromHere = (file: string): string => absolute(path, process.cwd(), file);

/** Relative to the current folder where the file is below it. */
export const showFile = (file: string): string =>
  printable(isInside(path, fromHere('.'), file) ? path.relative(fromHere('.'), file) || '.' : file);

export function existingPath(written: string): string {
  if (!disk.status(fromHere(written))) throw new UserError(`${written} does not exist.`);
  return fromHere(written);
}

/** From the root of the repository that holds the file, or else from the current folder, with `/`. */
export function repositoryPath(file: string): string | undefined {
  const own = ancestors(path, file).find((folder) => disk.status(path.join(folder, '.git')));
  if (own) return relativeWithSlashes(path, own, file);
  const real = disk.realPath(file) ?? file;
  const root = ancestors(path, real).find((folder) => disk.status(path.join(folder, '.git'))) ?? fromHere('.');
  const inside = [file, real].find((each) => isInside(path, root, each));
  return inside === undefined ? undefined : relativeWithSlashes(path, root, inside);
}
