import type { SimpleCommand } from '../../../base/shell-script';

// Forms of commands that are known to write nothing, to start nothing, and to read only the files that they name.
// What is not listed here is not run without a rule.

/**
 * Options are listed as getopt has them: a `:` follows one that takes a value. `#` allows a number, as in `-5`.
 * A long option with `=` takes a value. Each of these was recorded passing on the host.
 */
const OPTIONS: Partial<Record<string, string>> = {
  cat: 'AbenstTv',
  head: '#qn:c: --lines= --bytes=',
  tail: '#qn:c: --lines= --bytes=',
  wc: 'clmwL --lines --words --bytes --chars',
  ls: '1aAdFghilnprRsStu --color --color= --all',
  grep: 'acEFGhHiIlLnoPqrsvwxe:m:A:B:C: --include= --exclude= --exclude-dir= --color= --count',
  rg: 'cFilnoqSvwe:g:m:t:A:B:C: --hidden --glob= --type= --count --no-heading --color=',
  sort: 'bfghMnruVk:t:',
  uniq: 'cdiu',
  cut: 'sb:c:d:f:',
  paste: 'sd:',
  column: 'ts:',
  tr: 'cds',
  diff: 'bBiquwU:',
  cmp: 's',
  comm: '123',
  stat: 'c:',
  file: 'b',
  du: 'achksd:',
  df: 'h',
  tree: 'adL:I:',
  jq: 'cCeMrsS --raw-output --compact-output',
  sed: 'nEr',
  nl: '',
  tac: '',
  rev: '',
  base64: 'd',
  md5sum: '',
  sha1sum: '',
  sha256sum: '',
  basename: '',
  dirname: '',
  realpath: '',
  readlink: 'f',
  which: '',
  type: '',
  seq: '',
  sleep: '',
  expr: '',
  id: 'gnu',
  uname: 'amnrsv',
  date: 'uRd: --utc',
  pwd: '',
  whoami: '',
  hostname: '',
  arch: '',
  nproc: '',
  uptime: '',
  true: '',
  false: '',
  cd: '',
};

const GIT_DIFF = '--stat --numstat --name-only --name-status --no-color --diff-filter=';
const GIT_LOG = `#pn: ${GIT_DIFF} --oneline --graph --decorate --all --no-merges --merges --reverse --first-parent
  --max-count= --since= --until= --author= --grep= --date= --format= --pretty=`;
const GIT_OPTIONS: Partial<Record<string, string>> = {
  status: 'bs --short --branch --porcelain --untracked-files=',
  diff: `p ${GIT_DIFF} --cached --staged --quiet --exit-code`,
  log: GIT_LOG,
  show: `p ${GIT_DIFF} --oneline --date= --format= --pretty=`,
  shortlog: 'ens --since= --no-merges',
  blame: 'L:',
  branch: 'alrv --show-current --list --all --remotes',
  tag: 'l --list --sort=',
  remote: 'v',
  config: ' --get',
  stash: '',
  worktree: '',
  describe: ' --tags --always --long --abbrev=',
  'ls-files': 'cdmo --others --modified --cached --exclude-standard',
  'rev-parse': ' --abbrev-ref --short= --verify --show-toplevel --git-dir --is-inside-work-tree',
  'rev-list': ' --count --max-count=',
  'merge-base': '',
};

const FIND_TESTS = /^-(?:i?name|i?path|type|m(?:ax|in)depth|mtime|mmin|size)$/;
const FIND_WORDS = /^(?:-(?:not|o|or|a|and|print0?|prune|empty)|[!()])$/;
const TEST_OPERATORS = /^-[defnrswxzL]$/;
/** These reach the environment, other files or other programs from within a filter. */
const JQ_ESCAPES = /env|import|include|input_|\$__|modulemeta|get_search_list|system/i;

/** The host reads a value that is joined to its option, as in `-d,`, only for these. */
const JOINS_VALUES = /^(?:cut|paste|column|stat|du|diff|head|tail)$/;
const COUNT_OPTION = /^(?:(?:[ef]?grep|rg) -[ABCm]|tree -L|git (?:-n|--max-count))$/;

function takesValue(program: string, option: string, value: string | undefined): boolean {
  if (value === undefined || value.startsWith('-')) return false;
  if (/^--(?:format|pretty)$/.test(option)) return /%|^(?:oneline|short|medium|full|fuller)$/.test(value);
  return !COUNT_OPTION.test(`${program} ${option}`) || /^\d+$/.test(value);
}

/** How many words the option at the start of `words` takes up. 0 if it is not listed. */
function optionLength(program: string, listed: string, [option = '', next]: readonly string[]): number {
  const [short = '', ...long] = listed.split(/\s+/);
  if (option.startsWith('--')) {
    const [name = '', joined] = option.split(/=(.*)/s);
    if (long.includes(option) && joined === undefined) return 1;
    if (!long.includes(`${name}=`) || !takesValue(program, name, joined ?? next)) return 0;
    return joined === undefined ? 2 : 1;
  }
  if (/^-\d+$/.test(option) && short.includes('#')) return 1;
  const name = option.slice(0, 2);
  const joined = option.slice(2);
  if (!short.includes(`${option[1]}:`))
    return [...option.slice(1)].every(
      (letter) => /\w/.test(letter) && short.includes(letter) && !short.includes(`${letter}:`),
    )
      ? 1
      : 0;
  if (!joined) return takesValue(program, name, next) ? 2 : 0;
  return JOINS_VALUES.test(program) || (/^(?:grep|rg)$/.test(program) && /^-[ABCm]\d+$/.test(option)) ? 1 : 0;
}

/** The arguments that are not options. Undefined if an option is not listed. */
function operandsBy(program: string, listed: string, args: readonly string[]): string[] | undefined {
  const operands: string[] = [];
  for (let at = 0; at < args.length;) {
    const arg = args[at]!;
    if (arg === '--') return [...operands, ...args.slice(at + 1)];
    const isOption = arg.startsWith('-') && arg !== '-';
    const length = isOption ? optionLength(program, listed, args.slice(at, at + 2)) : 1;
    if (length === 0) return undefined;
    if (!isOption) operands.push(arg);
    at += length;
  }
  return operands;
}

function isHarmlessFind(args: readonly string[]): boolean {
  const firstTest = args.findIndex((arg) => /^[-!(]/.test(arg));
  for (let at = firstTest; at >= 0 && at < args.length; at++) {
    if (FIND_TESTS.test(args[at]!)) at++;
    else if (!FIND_WORDS.test(args[at]!)) return false;
  }
  return true;
}

function isHarmlessTest(given: readonly string[]): boolean {
  const args = given[0] === '!' ? given.slice(1) : given;
  return args.length === 2 && TEST_OPERATORS.test(args[0]!);
}

function isHarmlessGit([verb = '', ...args]: readonly string[]): boolean {
  const listed = GIT_OPTIONS[verb];
  // Checking a signature starts gpg.
  return (
    typeof listed === 'string' &&
    operandsBy('git', listed, args) !== undefined &&
    !args.some((arg) => /%[-+ ]?G|signature/.test(arg))
  );
}

/** Call this only for a command that `onlyReads` accepts. */
export function isKnownHarmless({ words }: SimpleCommand): boolean {
  const [program = '', ...args] = words;
  if (program === 'echo') return true;
  if (program === 'printf') return /^(?!-)(?:[^%]|%[s%])*$/.test(args[0] ?? '');
  if (program === 'find') return isHarmlessFind(args);
  if (program === 'git') return isHarmlessGit(args);
  if (program === 'test') return isHarmlessTest(args);
  if (program === '[') return isHarmlessTest(args.slice(0, -1));
  if (/^(?:node|python3?)$/.test(program)) return /^(?:-v|--version)$/.test(args.join(' '));

  const listed = OPTIONS[program.replace(/^[ef](?=grep$)/, '')];
  const operands = typeof listed === 'string' ? operandsBy(program, listed, args) : undefined;
  if (!operands) return false;
  if (program === 'date') return operands.every((operand) => operand.startsWith('+'));
  if (program === 'cd') return operands.length === 1 && operands[0] !== '-';
  if (program === 'uniq') return operands.length === 0;
  return program !== 'jq' || !JQ_ESCAPES.test(operands[0] ?? '');
}
