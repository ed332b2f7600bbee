import { messageOf } from '../../base/errors';
import { describeEntry } from '../../catalog/describe';
import type { Entry } from '../../catalog/model';
import { requireSkillName } from '../../catalog/names';
import type { NameCheck, OwnLevel } from '../../protocol/sharing';
import type { AgentView } from '../../workspace/project';

export function folderAt({ files, setup, agent }: AgentView, level: OwnLevel, name: string): string {
  requireSkillName(name);
  return agent.layout.folderAt(files.path, setup, level, name);
}

/** What `/name` will run once a skill of that name is at this level, and `leaving` is gone. */
export function checkName(view: AgentView, level: OwnLevel, name: string, leaving?: Entry): NameCheck {
  const { agent, catalog } = view;
  const { levels } = agent.layout;
  const folder = folderAt(view, level, name);
  const rivals = catalog.loaded.filter(
    (entry) => entry.command === name && entry !== leaving && entry.baseDir !== folder,
  );
  const named = (entry: Entry): string => `${describeEntry(entry)} ${view.show(entry.file)}`;
  const winner = rivals.find((entry) => entry.kind === 'skill' && levels.indexOf(entry.level) < levels.indexOf(level));
  if (winner) return { text: `It will be shadowed: /${name} runs ${named(winner)}.`, isConflict: true };
  const loser = rivals[0] ? named(rivals[0]) : agent.isBuiltIn(catalog, name) && 'the built-in of that name';
  return {
    text: `/${name} will run the ${level} skill${loser ? `, which hides ${loser}` : ''}.`,
    isConflict: Boolean(loser),
  };
}

/** For a name that is still being typed: a bad one is an answer, not an error. */
export function checkTypedName(view: AgentView, level: OwnLevel, name: string): NameCheck {
  try {
    const exists = view.files.kind(folderAt(view, level, name)) !== undefined;
    return { ...checkName(view, level, name), exists };
  } catch (error) {
    return { text: messageOf(error), isConflict: true, isRefused: true };
  }
}
