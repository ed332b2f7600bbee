import type { FileStore } from '../platform/file-store';
import type { Source } from '../platform/source';

/** The README at the top of a repository. It says how the repository is installed, and for which agents. */
export function readmeOf(files: FileStore, repository: string): Source | undefined {
  const entry = files.findIgnoringCase(repository, 'README.md');
  return entry && files.source(files.path.join(repository, entry.name));
}

/** `npx skills add` copies each skill by itself, into the folder of any agent. */
export const ANY_PLACE = 'skills add';

/** Where the README tells users to put skills: folders such as `.claude/skills`, and `ANY_PLACE`. */
export const installPlacesOf = (files: FileStore, repository: string): string[] =>
  readmeOf(files, repository)?.text.match(/\.[\w-]+\/skills\b|\bskills add\b/g) ?? [];

/** Whether a text has the first word of an agent's name, as people write "Gemini" for Gemini CLI. */
export const mentionsAgent = (text: string, name: string): boolean => new RegExp(name.split(' ')[0]!, 'i').test(text);
