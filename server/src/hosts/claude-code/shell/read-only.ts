import { wordList } from '../../../base/patterns';
import { readScript, type SimpleCommand } from '../../../base/shell-script';

/** These lists hold the commands that Claude Code was recorded treating as read-only. */
const set = (names: string): ReadonlySet<string> => new Set(wordList(names));

/** These may read only the project's files. */
const FILE_READERS = set(`
  cat head tail wc ls cd find grep egrep fgrep rg sort uniq cut paste column diff cmp comm stat file nl tac rev jq sed
  strings od hexdump base64 md5sum sha1sum sha256sum fold fmt expand unexpand pr`);
const FILE_WRITERS = set('touch mkdir rm rmdir mv cp');
const HARMLESS = set(`
  echo printf true false test [ basename dirname realpath readlink tr du df tree fd seq sleep expr which type id uname date
  cal free locale groups numfmt uptime nproc ps pgrep lsof netstat ss man help`);
const HARMLESS_ALONE = set('pwd whoami hostname arch ifconfig history');
const VERSION_QUERIES = /^(?:node (?:-v|--version)|python3? --version|claude (?:-h|--help))$/;
const GIT_READERS = set(`
  status diff log show blame shortlog grep ls-files ls-remote rev-parse rev-list merge-base describe cat-file for-each-ref`);

/** Options that make a reader write or run something. */
const UNSAFE_OPTIONS: Partial<Record<string, RegExp>> = {
  find: /^-(?:delete|exec|execdir|ok|okdir|fprint0?|fprintf|fls)$/,
  fd: /^(?:-\w*[xX]|--exec)/,
  rg: /^(?:--pre|--hostname-bin|-\w*z$|--search-zip)/,
  sort: /^(?:-[a-zA-Z]*o|--o|--com)/,
  tree: /^-\w*[oR]/,
  date: /^(?:-[uR]*s|--s|\d{8,}$)/,
  printf: /^-v/,
  file: /^(?:-\w*C|--compile)/,
  man: /^(?:-\w*[PHC]|--(?:pager|html|config))/,
  ss: /^(?:-\w*[KD]|--kill|--diag)/,
  git: /^(?:--output(?:=|$)|--ext-diff|--upload-pack|--exec|--open-files|-O)/,
};

/** Options whose value is the next word, and so no file. */
const OPTIONS_WITH_VALUE: Partial<Record<string, RegExp>> = {
  cut: /^-[dfcb]$/,
  paste: /^-d$/,
  column: /^-[so]$/,
  stat: /^-[cf]$/,
  head: /^-[nc]$/,
  tail: /^-[nc]$/,
  grep: /^-[ABCm]$/,
  rg: /^-[ABCmgt]$/,
};

function operandsOf([program = '', ...args]: readonly string[]): string[] {
  return args.filter((arg, index) => !arg.startsWith('-') && !OPTIONS_WITH_VALUE[program]?.test(args[index - 1] ?? ''));
}

function isReadOnlyGit([verb = '', ...args]: readonly string[]): boolean {
  const operands = args.filter((arg, index) => !arg.startsWith('-') && args[index - 1] !== '--sort');
  const line = args.join(' ');
  const isListing = /(?:^| )(?:-l|--list|--(?:no-)?(?:merged|contains)|--points-at)\b/.test(line);
  const changes = args.some((arg) => /^(?:-[a-z]*[dDmMcCfu]|--(?:delete|move|copy|force|set-|unset-|edit-))/.test(arg));
  if (verb === 'branch' || verb === 'tag') return !changes && (operands.length === 0 || isListing);
  if (verb === 'remote') return operands.length === 0;
  if (verb === 'config') return args.includes('--get') && operands.length === 1;
  if (verb === 'stash') return args[0] === 'list' || args[0] === 'show';
  if (verb === 'worktree') return args[0] === 'list';
  if (verb === 'reflog') return !/^(?:expire|delete|drop)\b/.test(line);
  if (verb === 'ls-remote') return operands.every((operand) => /^[\w-]+$/.test(operand));
  return GIT_READERS.has(verb);
}

function isReadOnlySed(words: readonly string[]): boolean {
  const options = words.filter((word) => word.startsWith('-'));
  const [program = '', ...files] = operandsOf(words);
  if (!options.every((option) => /^-[nEr]+$/.test(option))) return false;
  if (options.some((option) => option.includes('n'))) return /^(?:\d+(?:,\d+)?)?p(?:;\d+(?:,\d+)?p)*$/.test(program);
  return files.length === 0 && /^s\/(?:\\.|[^/\\])*\/(?:\\.|[^/\\])*\/[gipIm\d]*$/.test(program);
}

export function onlyReads({ words, hasGlob }: SimpleCommand): boolean {
  const [program = '', ...args] = words;
  if (args.some((arg) => UNSAFE_OPTIONS[program]?.test(arg))) return false;
  // A glob could expand to an option.
  if (hasGlob && ['git', 'find', 'sed', 'sort', 'rg', 'fd', 'xargs'].includes(program)) return false;
  switch (program) {
    case 'git':
      return isReadOnlyGit(args);
    case 'sed':
      return isReadOnlySed(words);
    case 'uniq':
      return operandsOf(words).length === 0;
    case 'docker':
      return ['ps', 'images', 'logs', 'inspect'].includes(args[0] ?? '');
    case 'xargs':
      return /^(?:(?:-[0r]|-[nL] ?\d+|-I ?\S+) )*(?:echo|printf|wc|grep|head|tail)(?: |$)/.test(args.join(' '));
    default:
      if (HARMLESS_ALONE.has(program)) return args.length === 0;
      return FILE_READERS.has(program) || HARMLESS.has(program) || VERSION_QUERIES.test(words.join(' '));
  }
}

/** The paths whose place the host checks, whatever a `Bash` rule says. */
export function pathsOf({ words }: SimpleCommand): { reads: string[]; writes: string[] } {
  const [program = '', ...args] = words;
  const operands = operandsOf(words);
  if (FILE_WRITERS.has(program)) return { reads: [], writes: operands };
  if (program === 'git') return { reads: args[0] === 'diff' ? operands.slice(1) : [], writes: [] };
  if (program === 'find') {
    const firstTest = args.findIndex((arg) => /^[-!(]/.test(arg));
    const tested = args.filter((_, index) => /^-(?:i?path|newer)$/.test(args[index - 1] ?? ''));
    return { reads: [...args.slice(0, firstTest < 0 ? undefined : firstTest), ...tested], writes: [] };
  }
  const startsWithPattern = /^(?:[ef]?grep|rg|sed|jq|awk)$/.test(program);
  const isReader = FILE_READERS.has(program) || program === 'awk';
  return { reads: isReader ? operands.slice(startsWithPattern ? 1 : 0) : [], writes: [] };
}

/** The paths that a `cp` only reads. With `-t`, the target is not the last of them, so none is certain. */
export function sourcesOfCopy({ words }: SimpleCommand): string[] {
  const namesTarget = words.some((word) => /^(?:-[a-zA-Z]*t|--target)/.test(word));
  return words[0] === 'cp' && !namesTarget ? operandsOf(words).slice(0, -1) : [];
}

export const onlyChangesFiles = ({ words }: SimpleCommand): boolean => FILE_WRITERS.has(words[0] ?? '');

/** For these, status 1 means "nothing found" or "they differ". The last command of the script decides. */
export function toleratesExitOne(command: string): boolean {
  const last = readScript(command).commands.at(-1)?.words.join(' ') ?? '';
  return /^(?:[ef]?grep|rg|find|diff|test|\[|git (?:diff|grep))(?: |$)/.test(last);
}

/** Whether the host checks the paths of this program even where a rule allows it. */
export const isInspected = (program: string): boolean => FILE_READERS.has(program) || program === 'git';
