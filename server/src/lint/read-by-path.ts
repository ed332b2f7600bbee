import { perObject } from '../base/memo';
import type { Catalog } from '../catalog/model';
import { withSlashes } from '../platform/paths';
import type { SkillContext } from './context';

const readersIn = perObject((catalog: Catalog): string[] =>
  [...catalog.subagents(), ...catalog.entries.filter(({ kind }) => kind === 'command')].map(({ file }) => file),
);

/** A command or a subagent may have the model read a skill's file by its path. The agent then need not load or list it. */
export function isReadByPath({
  entry: { file },
  catalog,
  files,
}: Pick<SkillContext, 'entry' | 'catalog' | 'files'>): boolean {
  const written = /^.*\/(skills\/.*)/.exec(withSlashes(files.path, file))?.[1];
  return (
    written !== undefined &&
    catalog !== undefined &&
    readersIn(catalog).some((each) => files.source(each).text.includes(written))
  );
}
