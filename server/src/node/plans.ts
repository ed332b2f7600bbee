import fs from 'node:fs';
import path from 'node:path';
import { parseJson } from '../text/json';
import { asList, asRecord, UserError } from '../text/values';
import { diffOf } from './diffs';
import { folderHash, type NewFile, readFolder, sha256, writeFiles } from './folders';
import { temporaryBeside } from './writing';

/** Puts a file or a whole folder at `path`, or with neither removes what is there. */
export interface Step {
  readonly path: string;
  readonly content?: Buffer;
  readonly files?: readonly NewFile[];
}

/** Writes that the user can see before they happen. */
export interface Plan {
  readonly steps: readonly (Step & { readonly found: string | undefined })[];
  /** What will hold afterwards. */
  readonly notes: readonly string[];
}

const BACKUP_VERSION = 1;
const backupsIn = (home: string): string => path.join(home, '.skillwright', 'backups');

function filesAt(place: string): NewFile[] | undefined {
  const stats = fs.statSync(place, { throwIfNoEntry: false });
  return (
    stats &&
    (stats.isDirectory() ? readFolder(place) : [{ name: '', content: fs.readFileSync(place), executable: false }])
  );
}

function stateOf(place: string): string | undefined {
  const files = filesAt(place);
  return files && (files[0]?.name === '' ? sha256(files[0].content) : folderHash(files));
}

export const planOf = (steps: readonly Step[], notes: readonly string[] = []): Plan => ({
  steps: steps.map((step) => ({ ...step, found: stateOf(step.path) })),
  notes,
});

export const replacesSomething = ({ steps }: Plan): boolean => steps.some(({ found }) => found !== undefined);

export const diffOfPlan = ({ steps }: Plan): string =>
  steps
    .map(({ path: place, content, files }) =>
      diffOf(place, filesAt(place) ?? [], files ?? (content ? [{ name: '', content, executable: false }] : [])),
    )
    .join('');

function backUp(places: readonly string[], home: string): string {
  const folder = path.join(backupsIn(home), new Date().toISOString().replace(/[:.]/g, '-'));
  for (const [index, place] of places.entries())
    fs.cpSync(fs.realpathSync(place), path.join(folder, String(index), path.basename(place)), {
      recursive: true,
      verbatimSymlinks: true,
    });
  fs.writeFileSync(
    path.join(folder, 'backup.json'),
    `${JSON.stringify({ version: BACKUP_VERSION, places }, null, 2)}\n`,
  );
  return folder;
}

/**
 * Everything new is written beside its place first, and then renamed into it in the order of the steps. If one fails, the
 * earlier ones are undone. Returns the folder with copies of all that was replaced.
 */
export function applyPlan({ steps }: Plan, home: string): string | undefined {
  const stale = steps.find((step) => stateOf(step.path) !== step.found);
  if (stale) throw new UserError(`${stale.path} has changed since you saw the difference, so nothing was written.`);
  const replaced = steps.filter(({ found }) => found !== undefined).map((step) => step.path);
  const backup = replaced.length > 0 ? backUp(replaced, home) : undefined;

  const staged = steps.map((step) => {
    // Writing goes through a link; removing takes only the link away.
    const target = step.found !== undefined && (step.content ?? step.files) ? fs.realpathSync(step.path) : step.path;
    return { ...step, target, fresh: temporaryBeside(target), old: temporaryBeside(target) };
  });
  const renames: [string, string][] = [];
  const rename = (from: string, to: string): void => void (fs.renameSync(from, to), renames.unshift([to, from]));
  try {
    for (const { content, files, fresh, target, found } of staged) {
      fs.mkdirSync(path.dirname(fresh), { recursive: true });
      if (files) writeFiles(fresh, files);
      else if (content)
        fs.writeFileSync(fresh, content, { mode: found === undefined ? undefined : fs.statSync(target).mode });
      // A folder's repository is no part of its skill, and stays.
      if (files && fs.existsSync(path.join(target, '.git')))
        fs.cpSync(path.join(target, '.git'), path.join(fresh, '.git'), { recursive: true });
    }
    for (const { content, files, fresh, target, old, found } of staged) {
      if (found !== undefined) rename(target, old);
      if (content ?? files) rename(fresh, target);
    }
  } catch (error) {
    for (const [from, to] of renames) fs.renameSync(from, to);
    throw error;
  } finally {
    for (const { fresh } of staged) if (fs.existsSync(fresh)) fs.rmSync(fresh, { recursive: true });
  }
  for (const { old } of staged) fs.rmSync(old, { recursive: true, force: true });
  return backup;
}

/** Brings back what a plan replaced: that of the given backup folder, or of the newest. */
export function restorePlan(home: string, given?: string): Plan {
  const newest = fs.existsSync(backupsIn(home)) ? fs.readdirSync(backupsIn(home)).sort().at(-1) : undefined;
  const folder = given ?? (newest && path.join(backupsIn(home), newest));
  if (!folder) throw new UserError('There is no backup, as nothing has been replaced yet.');
  const { version, places } = asRecord(parseJson(fs.readFileSync(path.join(folder, 'backup.json'), 'utf8')).value);
  if (version !== BACKUP_VERSION) throw new UserError(`${folder} is no backup of version ${BACKUP_VERSION}.`);
  const steps = asList(places)
    .map(String)
    .map((place, index): Step => {
      const copy = path.join(folder, String(index), path.basename(place));
      return fs.statSync(copy).isDirectory()
        ? { path: place, files: readFolder(copy) }
        : { path: place, content: fs.readFileSync(copy) };
    });
  return planOf(steps, [`The files are as they were in ${folder}.`]);
}
