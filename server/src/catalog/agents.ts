import type { FileStore } from '../files/file-store';
import { BUILT_IN_AGENTS } from '../hosts/claude-code';
import { readSkill } from '../skill/skill';
import { unique } from '../text/values';
import { levelFolders } from './levels';
import type { Catalog, Entry } from './model';

/** The agents that a skill's `agent` field can name. */
export function agentNames(files: FileStore, { setup }: Catalog, { plugin }: Entry): string[] {
  const { path } = files;
  const namesIn = (folder: string): string[] =>
    files
      .filesBelow(path.join(folder, 'agents'))
      .filter((file) => file.endsWith('.md'))
      .map((file) => readSkill(files.source(path.join(folder, 'agents', file))).name || path.basename(file, '.md'));
  return unique([
    ...BUILT_IN_AGENTS,
    ...levelFolders({ files, setup }).flatMap(({ folder }) => namesIn(folder)),
    ...(plugin ? namesIn(plugin.root).map((name) => `${plugin.name}:${name}`) : []),
  ]);
}
