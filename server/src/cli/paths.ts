import path from 'node:path';
import { absolute, isInside } from '../files/paths';
import { disk } from '../node/disk';
import { UserError } from '../text/values';
import { printable } from '../text/wording';

export const fromHere = (file: string): string => absolute(path, process.cwd(), file);

/** Relative to the current folder where the file lies below it. */
export const showFile = (file: string): string =>
  printable(isInside(path, fromHere('.'), file) ? path.relative(fromHere('.'), file) || '.' : file);

export function existingPath(written: string): string {
  if (!disk.status(fromHere(written))) throw new UserError(`${written} does not exist.`);
  return fromHere(written);
}
