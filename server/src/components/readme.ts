import type { FileStore } from '../platform/file-store';
import type { Source } from '../platform/source';

/** The README at the top of a repository. It says how the repository is installed, and for which agents. */
export function readmeOf(files: FileStore, repository: string): Source | undefined {
  const entry = files.findIgnoringCase(repository, 'README.md');
  return entry && files.source(files.path.join(repository, entry.name));
}
