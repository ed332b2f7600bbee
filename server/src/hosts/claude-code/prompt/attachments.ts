import { unique } from '../../../base/collections';
import type { Setup } from '../../../catalog/model';
import type { FileStore } from '../../../platform/file-store';
import { absolute } from '../../../platform/paths';

const MOST_MENTIONS = 200;

/** The files and folders that `@path` attaches. Paths count from the project, not from the skill. */
export function attachmentsOf(files: FileStore, { project, home }: Setup, prompt: string): string[] {
  const mentions = [...prompt.matchAll(/(?<!\S)@(?:"([^"\n]{1,300})"|(\S{1,300})\b)/g)].slice(0, MOST_MENTIONS);
  const paths = mentions.map(([, inQuotes, bare]) =>
    absolute(files.path, project, (inQuotes ?? bare!).replace(/#.*/, ''), home),
  );
  return unique(paths).filter((path) => files.kind(path));
}
