import { lineAt } from '../base/lines';
import { anyOf, matchesFrom, matchesOpeningWith, sequence } from '../base/patterns';
import type { ResolvedPath, WrittenPath } from './model';

/** What a shell command does with one of its paths. */
export interface CommandUse {
  /** The program that runs the file. Empty if the file is run by itself, and undefined if it is only an argument. */
  readonly runner?: string;
  /** Set unless the command simply needs the file. */
  readonly use?: 'output' | 'optional' | 'explained';
}

/** The start of a line or the end of another command, and then any variable assignments. */
const COMMAND_START = /(?:^\s*(?:\$ )?|[;&|(]\s*|\b(?:then|do|exec|sudo) )(?:\w+=\S* )*/;

const INTERPRETER = anyOf([
  /python[\d.]*|uv run(?: python3?)?|node|bun(?: run)?|deno run|(?:npx )?(?:tsx|ts-node)/,
  /(?:ba|z)?sh|source|pwsh|powershell|ruby|perl|php|swift|Rscript|osascript/,
]);

const RUN_BY_INTERPRETER = new RegExp(
  [
    String.raw`(?<![\w.-])(${INTERPRETER.source})`,
    String.raw`(?: +(?:--with \S+|-(?!m )[\w=-]+))*`, // its options, but not `-m`, which takes a module
    ` +["']?$`,
  ].join(''),
);

const RUN_BY_ITSELF = sequence([COMMAND_START, /["']?$/]);

const CREATES = anyOf([
  /(?:[^-=]>|\s-o|--out[\w-]*=?) *["']?$/, // a redirection or an output option
  /\b(?:mkdir|touch|tee|rm|mv|git add)\b[^;&|]*$/,
  /\b(?:cp|ln) [^;&|]*[^-\s]\S* +["']?$/, // the destination of a copy
]);

/** A path in a message for the user, as in `echo "Run x.sh"`. */
const PRINTS = /\b(?:echo|printf) +(?:-\w+ )?(?:"(?:(?!\$\()[^"])*|'[^']*)$/;

/** As in `test -f`. */
const TESTS_EXISTENCE = /\s-[defxs] *["']?$/;

/** A whole test, as in `[ -x bin/tool ]`, with the path in group 1. */
const EXISTENCE_TEST = /(?:\[|\btest) (?:! )?-[efxs] +["']?([^\s"']+)/g;

/** One of several places that a command tries, in a loop or after another attempt has failed. */
const IS_ONE_CANDIDATE = /\bfor \w+ in [^;]*$|\|\| [^;]*$/;

const CHANGES_FOLDER = /(?:^|[\s;&(`])(?:cd|pushd) |\s(?:-C|--(?:directory|cwd|prefix))[ =]/;

/** A program in another language that is given on the command line, up to a place before its closing quote. */
const OPEN_INLINE_PROGRAM = /\b(?:(?:node|bun|ruby|perl) -[ep]|python[\d.]* -c) +(?:"(?:[^"\\]|\\[^])*|'[^']*)$/;

/** The start of a here-document that holds data. The word that ends it is in group 1. */
const HERE_DOCUMENT = sequence(
  [
    /<</,
    /(?<!<<<)/, // not a here-string
    /(?<!(?:#|\(\(|\b(?:ba|z)?sh )[^\n]{0,200}<<)/, // not in a comment or in arithmetic, and not the input of a shell
    /-? ?["']?([A-Z_]+)["']?.*\n/,
  ],
  'g',
);

/** Whether a script ends in the middle of something that is not shell code. */
function endsInData(script: string): boolean {
  const opening = matchesOpeningWith(script, '<<', HERE_DOCUMENT).at(-1);
  const isInHereDocument = opening && !script.includes(opening[1]!, opening.index + opening[0].length);
  return isInHereDocument === true || OPEN_INLINE_PROGRAM.test(script);
}

/** Whether an earlier `cd` goes to the folder that a path is relative to. Only the folder's name is compared. */
export function followsCd(text: string, { start, from = '' }: ResolvedPath): boolean {
  const folder = [...text.slice(Math.max(0, start - 1500), start).matchAll(/^\s*cd +["']?([^\s"']+)/gm)].at(-1)?.[1];
  return (
    folder !== undefined && (folder.includes('PLUGIN_ROOT') || from.endsWith(folder.replace(/^.*\/(?=.)|\/$/g, '')))
  );
}

export const isShell = (runner: string): boolean => /^(?:(?:ba|z)?sh|source)$/.test(runner);

/** `script` is one command or several lines of them, and `offset` is where the path starts in it. */
export function commandUseOf(script: string, offset: number, { root, path }: WrittenPath): CommandUse {
  const earlier = script.slice(Math.max(0, offset - 2000), offset);
  const before = earlier.slice(earlier.lastIndexOf('\n') + 1).slice(-200);
  if (endsInData(earlier)) return root === '' || root === '/' ? { use: 'explained' } : {};
  const runner = RUN_BY_INTERPRETER.exec(before)?.[1] ?? (RUN_BY_ITSELF.test(before) ? '' : undefined);
  // After `cd`, a relative path starts in a folder that is not known.
  if (root === '' && CHANGES_FOLDER.test(earlier)) return { runner, use: 'explained' };
  if (PRINTS.test(before) || /(?:^|\s)# /.test(before)) return { use: 'explained' };
  const isGuarded = matchesFrom(earlier, EXISTENCE_TEST).some(([, tested]) => path !== '' && tested!.endsWith(path));
  if (isGuarded || (runner === undefined && IS_ONE_CANDIDATE.test(earlier.slice(earlier.lastIndexOf('\n') + 1))))
    return { runner, use: 'optional' };
  if (runner !== undefined) return { runner };
  if (CREATES.test(before)) return { use: 'output' };
  const hasFallback = lineAt(script, offset).text.slice(before.length).includes('||');
  return TESTS_EXISTENCE.test(before) || hasFallback ? { use: 'optional' } : {};
}
