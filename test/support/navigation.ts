import { applyEdits } from '../../server/src/base/span';
import { changesFrom, editsForMoves, moverOf } from '../../server/src/features/navigation/moves';
import { renameStartAt, renameSymbol } from '../../server/src/features/navigation/rename';
import { projectOf } from './memory';

/** The file and the offset of the last character of a text. */
export function pointAt(contents, file, text): [string, number] {
  const start = contents[file].indexOf(text);
  if (start < 0) throw new Error(`${file} lacks "${text}".`);
  return [file, start + text.length - 1];
}

/** All files once the certain edits have been made, and with `agrees` the uncertain ones too. */
export function afterEdits(contents, project, edits, moves = [], agrees = false) {
  const result = { ...contents };
  const accepted = edits.filter(({ isUncertain }) => agrees || !isUncertain);
  for (const change of changesFrom(project, accepted))
    result[change.file] = applyEdits(result[change.file], change.edits);
  const moved = moverOf(project.files, moves);
  return Object.fromEntries(Object.entries(result).map(([file, text]) => [moved(file), text]));
}

export function afterRename(contents, file, text, name, agrees = false) {
  const project = projectOf(contents);
  const { target } = renameStartAt(project, ...pointAt(contents, file, text));
  const { move, edits } = renameSymbol([project], target, name);
  return afterEdits(contents, project, edits, move ? [move] : [], agrees);
}

export function afterMove(contents, from, to, agrees = false) {
  const project = projectOf(contents);
  return afterEdits(contents, project, editsForMoves([project], [{ from, to }]), [{ from, to }], agrees);
}
