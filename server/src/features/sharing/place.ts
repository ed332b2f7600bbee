import path from 'node:path';
import { messageOf, Refused } from '../../base/errors';
import { listOf, listOfFiles } from '../../base/wording';
import { type Entry, isReadOnly, type SkillEntry } from '../../catalog/model';
import { describeEntry, requireSkillName } from '../../catalog/names';
import { privacyIn } from '../../platform/private-files';
import { type FileTree, isThere, NEW_FOLDER, newFile, realPlace, treeAt } from '../../platform/trees';
import { readDescription } from '../../prose/description';
import type { NameCheck, OwnLevel } from '../../protocol/sharing';
import type { AgentView } from '../../workspace/project';
import { signatureOf } from '../changes/diffs';
import { requireApart, requireLinksToHold, requireOnlySkill } from '../changes/guards';
import { type LeavesOut, leftOutNotes, readShared } from '../changes/left-out';
import { type Plan, planOf, removalStep } from '../changes/plans';
import { fixedPathNotes } from './fixed-paths';
import { audienceOf, requireNoLeak } from './leaks';
import { replacementOf } from './replacing';
import { descriptionOf, type SkillAnswers, templateFiles } from './templates';

function folderAt({ files, setup, agent }: AgentView, level: OwnLevel, name: string): string {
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
  const loser = rivals[0] ? named(rivals[0]) : agent.isBuiltIn(catalog, name) && 'the built-in command with that name';
  return {
    text: `/${name} will run the ${level} skill${loser ? `, which shadows ${loser}` : ''}.`,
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

export function newSkillPlan(view: AgentView, level: OwnLevel, answers: SkillAnswers): Plan {
  const folder = folderAt(view, level, answers.name);
  if (isThere(folder)) throw new Refused(`${view.show(folder)} already exists. Choose another name.`);
  const files = Object.entries(templateFiles(answers)).map(([name, text]) =>
    newFile(name, text, text.startsWith('#!') ? 0o755 : undefined),
  );
  const isVague = answers.template !== 'task' && readDescription(descriptionOf(answers), answers.name).vagueness;
  const advice = isVague
    ? ['The description is vague, so the model will rarely pick the skill. Name the concrete task.']
    : [];
  const notes = [checkName(view, level, answers.name).text, ...advice];
  if (level === 'project' && view.catalog.publications.length > 0)
    notes.push('The skill is only for work in this repository. To publish it, move it next to your published skills.');
  return planOf(view, `new ${answers.name}`, [{ path: folder, tree: [NEW_FOLDER, ...files] }], notes);
}

/** What a folder holds after a move or a copy, and what the user should know about its private files. */
interface Transfer {
  readonly tree: FileTree;
  readonly notes: readonly string[];
}

function privateIn(folder: string): LeavesOut {
  const privacyOf = privacyIn(realPlace(folder));
  return (name, isFolder) => privacyOf(name, isFolder) === 'private';
}

/** A move takes the private files along, so the copy that it replaces must not have others of the same name. */
function moved(view: AgentView, source: string, target: string, level: OwnLevel): Transfer {
  const tree = treeAt(realPlace(source));
  const stays = privateIn(target);
  const old = new Map(treeAt(realPlace(target)).map((each) => [each.name, each]));
  const clashes = tree.filter((file) => {
    const other = old.get(file.name);
    return other && other.kind !== 'folder' && stays(file.name, false) && signatureOf(other) !== signatureOf(file);
  });
  if (clashes.length > 0)
    throw new Refused(
      `The move would replace ${listOfFiles(clashes.map(({ name }) => name))} in ${view.show(target)}, which is private there. Nothing was moved. Delete the version that you no longer need.`,
    );
  requireLinksToHold(view, tree, target);
  const names = readShared(realPlace(source), privateIn(source)).leftOut.map(({ name }) => name);
  const warns = level === 'project' && names.length > 0;
  return {
    tree: replacementOf(view, target, tree, stays),
    notes: warns ? [`Private files are moved too: ${listOf(names)}. Keep them out of your commits.`] : [],
  };
}

/** A copy replaces no private file, and takes none to where others could get it. */
function copied(view: AgentView, source: string, target: string, level: OwnLevel): Transfer {
  const isWithheld: LeavesOut = audienceOf(view, level, target) ? privateIn(source) : () => false;
  const isPrivateThere = privateIn(target);
  const leavesOut: LeavesOut = (name, isFolder) =>
    isWithheld(name, isFolder) || (isPrivateThere(name, isFolder) && isThere(path.join(target, name)));
  const carried = readShared(realPlace(source), leavesOut);
  requireLinksToHold(view, carried.shared, target);
  return {
    tree: replacementOf(view, target, carried.shared, leavesOut),
    notes: leftOutNotes(path.basename(source), carried),
  };
}

export function transferPlan(view: AgentView, entry: SkillEntry, level: OwnLevel, isMove: boolean): Plan {
  const { baseDir: source, command } = entry;
  const name = path.basename(source);
  const folder = folderAt(view, level, name);
  if (realPlace(folder) === realPlace(source)) {
    const other = view.catalog.entries.find((each) => each.command === command && each.level !== level)?.baseDir;
    const advice = other ? ` To take the other copy, give its folder: ${view.show(other)}` : '';
    throw new Refused(`${command} is already at the ${level} level.${advice}`);
  }
  if (isMove && isReadOnly(entry))
    throw new Refused(`${command} belongs to the enterprise or an installed plugin, so it can only be copied.`);
  requireApart(view, source, folder);
  requireOnlySkill(view, folder);
  if (isMove) requireOnlySkill(view, source);

  const { tree, notes } = (isMove ? moved : copied)(view, source, folder, level);
  requireNoLeak(view, source, folder, level, tree);

  const steps = [{ path: folder, tree, source }, ...(isMove ? [removalStep(source)] : [])];
  const special = tree.filter(({ kind }) => kind === 'other').map((each) => each.name);
  return planOf(view, `${isMove ? 'move' : 'copy'} ${name} --to ${level}`, steps, [
    checkName(view, level, name, isMove ? entry : undefined).text,
    ...notes,
    ...fixedPathNotes(view, name, readShared(realPlace(source), privacyIn(source)).shared),
    ...(special.length > 0 ? [`Pipes and sockets cannot be copied, so these were left out: ${listOf(special)}.`] : []),
  ]);
}
