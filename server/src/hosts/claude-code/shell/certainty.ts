// An injected command passes two tests. `permission.ts` reports it only if Claude Code certainly refuses it. This file
// is stricter, and lets the preview run it only if Claude Code would certainly run it.
import { unique } from '../../../base/collections';
import { matchesGlob } from '../../../base/glob';
import { wordList } from '../../../base/patterns';
import { readScript, type SimpleCommand } from '../../../base/shell-script';
import { quoted } from '../../../base/wording';
import { isInside } from '../../../platform/paths';
import { matchesCommand, patternsFor } from '../../../skill/field-values';
import { commandLineOf, matchesPath, type PermissionContext, unwrap } from './context';
import { isKnownHarmless } from './harmless';
import { isInspected, onlyChangesFiles, onlyReads } from './read-only';

/** The arguments of these programs are text, never files. */
const PRINTERS = ['echo', 'printf', 'basename', 'dirname', 'tr', 'seq', 'expr'];
/** These programs only read the files that a glob expands to. */
const GLOB_READERS = ['ls', 'cat', 'wc', 'head', 'tail', 'grep', 'echo'];
/** The host looks into these even where a rule allows them: they run their arguments, or can. */
const RUNS_ITS_ARGUMENTS = wordList(`
  eval source . exec command builtin trap enable alias mapfile readarray read declare typeset local let unset wait hash compgen complete fc bind getopts
  env xargs nice nohup time timeout watch sudo setsid flock stdbuf ionice strace find sed awk jq test [ printf
`);
/** A write to these changes what runs later, so the host asks whatever the rules say. */
const GUARDED_NAME =
  /(?:^|[\\/])\.(?:git|claude|vscode|idea|husky|mcp\.json|gitconfig|gitmodules|(?:ba|z)shrc|\w*profile)/i;

/** Resolves symbolic links segment by segment, as the system does, so that `link/..` does not cancel out. */
function followPath(from: string, written: string, { path, home, files }: PermissionContext): string {
  const expanded = written.replace(/^(?:~|\$HOME)(?=\/|$)/, () => home);
  const { root } = path.parse(expanded);
  const segments = expanded.slice(root.length).split(path.sep === '/' ? '/' : /[\\/]/);
  return segments.reduce((place, segment) => files.realPath(path.join(place, segment)), files.realPath(root || from));
}

function isPermitted(tool: 'Read' | 'Edit', place: string, context: PermissionContext): boolean {
  const { path, files, folders, allow, block } = context;
  const covers = (rules: readonly string[]): boolean =>
    patternsFor(tool, rules).some((pattern) => matchesPath(pattern, place, context));
  return !covers(block) && (covers(allow) || folders.some((folder) => isInside(path, files.realPath(folder), place)));
}

/** A word itself, and what may be the value of an option in it. */
function possiblePaths(word: string): string[] {
  if (word.startsWith('--')) return word.includes('=') ? [word.slice(word.indexOf('=') + 1)] : [];
  if (!word.startsWith('-')) return [word];
  const letters = /^-[a-zA-Z]{0,8}/.exec(word)![0].length;
  return Array.from({ length: letters - 1 }, (_, index) => word.slice(index + 2)).filter(Boolean);
}

function leavesProject(written: string, from: string, context: PermissionContext): boolean {
  // These cannot be resolved safely: another user's `~name`, `$HOME` inside a word, and `name/..`.
  if (/^~[^/]|.\$HOME|[^./][^/]*\/+\.\.(?:\/|$)/.test(written)) return true;
  const place = followPath(from, written, context);
  // A word that names nothing may well be a pattern, such as /api/.
  return place !== '/dev/null' && context.files.kind(place) !== undefined && !isPermitted('Read', place, context);
}

/**
 * Whether a glob is safe to expand: it is in the path's last segment, and no match looks like an option or leads to a
 * file that may not be read.
 */
function isPlainGlob(glob: string, from: string, context: PermissionContext): boolean {
  const cut = glob.lastIndexOf('/') + 1;
  if (/[*?[]/.test(glob.slice(0, cut)) || /^[.-]/.test(glob.slice(cut))) return false;
  const folder = followPath(from, glob.slice(0, cut), context);
  const names = context.files.list(folder).map(({ name }) => name);
  const matching = names.filter((name) => glob.includes('[') || matchesGlob(name, [glob.slice(cut)]));
  const isPlain = (name: string): boolean =>
    !name.startsWith('-') && isPermitted('Read', followPath(folder, name, context), context);
  return isPermitted('Read', folder, context) && matching.every(isPlain);
}

function uncertainWrite(
  targets: readonly string[],
  starts: readonly string[],
  context: PermissionContext,
): string | undefined {
  const isUncertain = (written: string, from: string): boolean => {
    const place = followPath(from, written, context);
    const below = context.path.relative(context.files.realPath(context.cwd), place);
    return from !== context.cwd || below === '' || GUARDED_NAME.test(below) || !isPermitted('Edit', place, context);
  };
  const uncertain = targets.find((written) => starts.some((from) => isUncertain(written, from)));
  return uncertain && `it writes to ${quoted(uncertain)}`;
}

function uncertainCommand(
  command: SimpleCommand,
  starts: readonly string[],
  context: PermissionContext,
): string | undefined {
  const [program = '', ...args] = command.words;
  const line = commandLineOf(command);
  const isHarmless = onlyReads(command) && isKnownHarmless(command);
  const rules = patternsFor('Bash', context.allow).filter((pattern) => matchesCommand(pattern, line));
  const changesFiles = onlyChangesFiles(command) || (program === 'tee' && rules.length > 0);
  const isGranted = rules.length > 0 && !RUNS_ITS_ARGUMENTS.includes(program);
  if (!isHarmless && !isGranted && !(changesFiles && context.mode === 'acceptEdits'))
    return `${quoted(line)} is not known to be harmless`;
  if (program === 'git' && (starts.length > 1 || context.files.kind(context.path.join(context.cwd, 'HEAD'))))
    return 'git might follow the configuration of another repository';
  if (changesFiles) {
    const hasOptions = /^(?:cp|mv)$/.test(program) && args.some((arg) => arg.startsWith('-'));
    if (hasOptions || command.hasGlob) return `it is not clear what ${quoted(line)} writes to`;
    return uncertainWrite(
      args.filter((arg) => !arg.startsWith('-')),
      starts,
      context,
    );
  }
  // If a rule allows a program that Claude Code does not inspect, the files that it reads are not checked.
  if (!isHarmless && !isInspected(program)) return undefined;

  if (program !== 'echo' && command.written.some((word) => /\$\(|`/.test(word.replace(/'[^']*'/g, ''))))
    return `the arguments of ${quoted(line)} are known only when it runs`;
  const globs = command.hasGlob ? args.filter((arg) => /[*?[]/.test(arg)) : [];
  const isUnclear = (glob: string): boolean =>
    !GLOB_READERS.includes(program) || starts.some((from) => !isPlainGlob(glob, from, context));
  const unclear = globs.find(isUnclear);
  if (unclear) return `it is not clear which files ${quoted(unclear)} matches`;
  const paths = PRINTERS.includes(program) ? [] : args.flatMap(possiblePaths);
  const outside = paths.find((written) => starts.some((from) => leavesProject(written, from, context)));
  return outside && `${quoted(outside)} may be outside the project`;
}

/** Why it is not certain that the host would run a command that `decidePermission` allows. */
export function uncertaintyOf(text: string, context: PermissionContext, isPowerShell: boolean): string | undefined {
  if (context.mode === 'bypassPermissions') return undefined;
  if (isPowerShell && context.path.sep === '\\') {
    const named = patternsFor('PowerShell', context.allow);
    return named.includes('') || named.includes(text)
      ? undefined
      : 'PowerShell is run only with a rule for the exact command';
  }
  const patterns = patternsFor('Bash', context.allow);
  if (patterns.includes('') || patterns.includes(text)) return undefined;

  const script = readScript(text);
  if (script.unusual) return `it uses ${script.unusual}`;
  if (/\\\s/.test(text.replace(/'[^']*'|"[^"]*"/g, ''))) return 'it has a backslash before a space';
  const variable = script.commands
    .flatMap(({ assignments }) => assignments)
    .find((each) => /^(?:TZ|L\w+)=.*\.\.|^L\w+=.*\/|^TZ=:?\//.test(each));
  if (variable) return `${quoted(variable)} names a file`;
  // A `cd` may fail or be conditional, so every folder that the script could be in is checked.
  let starts = [context.cwd];
  for (const command of script.commands.map(unwrap)) {
    const uncertainty = uncertainCommand(command, starts, context);
    if (uncertainty) return uncertainty;
    const [program, folder = ''] = command.words;
    if (program === 'cd') starts = unique([...starts, ...starts.map((from) => followPath(from, folder, context))]);
    if (starts.length > 4) return 'it changes folder several times';
  }
  const outside = script.reads.find((written) => starts.some((from) => leavesProject(written, from, context)));
  return outside ? `${quoted(outside)} is outside the project` : uncertainWrite(script.writes, starts, context);
}
