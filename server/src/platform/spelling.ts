import type { FileStore } from './file-store';
import type { FolderEntry } from './file-system';
import { childOf } from './paths';

/** macOS may store an accented letter as the letter and its accent. */
function otherwiseEncoded(files: FileStore, folder: string, wanted: string): FolderEntry | undefined {
  if (!/[^ -~]/.test(wanted)) return undefined;
  return files.list(folder).find(({ name }) => name === wanted || name.normalize() === wanted.normalize());
}

/** A relative path as it is really spelled, segment by segment, since on a Mac a wrong case would go unnoticed. */
export function realSpelling(files: FileStore, from: string, path: string): string | undefined {
  const spelled: string[] = [];
  let folder = from;
  for (const segment of path.split('/')) {
    if (segment === '' || segment === '.' || segment === '..') {
      spelled.push(segment);
      folder = files.path.join(folder, segment);
      continue;
    }
    const same = otherwiseEncoded(files, folder, segment);
    const entry = same ?? files.findIgnoringCase(folder, segment);
    if (!entry) return undefined;
    spelled.push(same ? segment : entry.name);
    folder = childOf(files.path, folder, entry.name);
  }
  return spelled.join('/');
}
