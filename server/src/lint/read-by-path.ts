import { perObject } from '../base/memo';
import type { Catalog, Entry } from '../catalog/model';
import type { FileStore } from '../platform/file-store';
import { withSlashes } from '../platform/paths';
import type { SkillContext } from './context';

const readersIn = perObject((catalog: Catalog): string[] =>
  [...catalog.subagents(), ...catalog.entries.filter(({ kind }) => kind === 'command')].map(({ file }) => file),
);

function hookScriptsOf(files: FileStore, { plugin }: Entry): string[] {
  const folder = plugin && files.path.join(plugin.root, 'hooks');
  return folder ? files.list(folder).map(({ name }) => files.path.join(folder, name)) : [];
}

/** A command, a subagent or a hook may give the model a skill's file by its path. The agent then need not load or list it. */
export function isReadByPath({ entry, catalog, files }: Pick<SkillContext, 'entry' | 'catalog' | 'files'>): boolean {
  const written = /^.*\/(skills\/.*)/.exec(withSlashes(files.path, entry.file))?.[1];
  return (
    written !== undefined &&
    catalog !== undefined &&
    [...readersIn(catalog), ...hookScriptsOf(files, entry)].some((each) => files.source(each).text.includes(written))
  );
}
