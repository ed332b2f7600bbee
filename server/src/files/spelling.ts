import type { FileStore } from './file-store';
import { childOf } from './paths';

/** macOS may store an accented letter as the letter and its accent. */
const isSameName = (name: string, wanted: string): boolean =>
  name === wanted || (/[^ -~]/.test(wanted) && name.normalize() === wanted.normalize());

/** A relative path as it is really spelt, segment by segment, since on a Mac a wrong case would go unnoticed. */
export function realSpelling(files: FileStore, from: string, path: string): string | undefined {
  const spelt: string[] = [];
  let folder = from;
  for (const segment of path.split('/')) {
    if (segment === '' || segment === '.' || segment === '..') {
      spelt.push(segment);
      folder = files.path.join(folder, segment);
      continue;
    }
    const entry = files.spelling(folder, segment) ?? files.list(folder).find(({ name }) => isSameName(name, segment));
    if (!entry) return undefined;
    spelt.push(isSameName(entry.name, segment) ? segment : entry.name);
    folder = childOf(files.path, folder, entry.name);
  }
  return spelt.join('/');
}
