import { firstOfEach } from '../../base/collections';
import { lineEndOf } from '../../base/lines';
import { slice } from '../../base/span';
import { listOf } from '../../base/wording';
import type { FileStore } from '../../platform/file-store';
import { classify, mayBeCommand } from '../../references/classify';
import { isShell } from '../../references/commands';
import { type Document, isFollowedByAgent, pathTextOf, type ResolvedPath } from '../../references/model';
import type { ReferenceContext } from '../context';
import { pathsWithProblem, SCRIPT } from '../path-findings';
import { defineRule } from '../rule';

/** Files that nobody runs. Skipping them first spares parsing most documents. */
const NOT_A_SCRIPT = /\.(?:md|json|ya?ml|txt|csv|html|png|svg|pdf|xml|toml)$|\/$/;

/** Every project of its kind has this wrapper, so a command means the user's, and not a copy in the skill. */
const BUILD_WRAPPER = /^\.\/(?:gradlew|mvnw)$/;

/** The program that runs an existing file, or an empty string if it is run by itself. */
function runnerOf(files: FileStore, document: Document, reference: ResolvedPath): string | undefined {
  const { runner } = classify(files, document, reference);
  // A bare name is looked up on the PATH.
  return runner === '' && !pathTextOf(reference).includes('/') && reference.form !== 'hook' ? undefined : runner;
}

const mayBeScript = ({ target, outcome, path }: ResolvedPath): boolean =>
  target !== undefined && outcome !== 'missing' && outcome !== 'wrong-folder' && !NOT_A_SCRIPT.test(path);

const nameOf = (files: FileStore, { path }: ResolvedPath): string => files.path.basename(path);

/** If a sentence says to run `scripts/x.py`, the model picks an interpreter itself. A full path with arguments is copied. */
const leavesInterpreterOpen = (text: string, { root, path, end }: ResolvedPath): boolean =>
  !/^\.\/|\.sh$/.test(path) && (root === '' || text[end] === '`');

const isOnlyNamed = (files: FileStore, document: Document, reference: ResolvedPath): boolean =>
  classify(files, document, reference).place === 'inline-code' && leavesInterpreterOpen(document.text, reference);

/** Rules out most paths by the characters before them, which spares parsing the document. */
function mayRunByItself({ text }: Document, reference: ResolvedPath): boolean {
  const { command, start } = reference;
  if (command) return true;
  if (!pathTextOf(reference).includes('/')) return false;
  return !(text[start - 1] === '`' && leavesInterpreterOpen(text, reference)) && mayBeCommand(text, reference);
}

function lacksRunBit(files: FileStore, document: Document, reference: ResolvedPath): boolean {
  const { target } = reference;
  if (!mayRunByItself(document, reference) || BUILD_WRAPPER.test(reference.path)) return false;
  if (files.hasRunBit(target!) !== false || runnerOf(files, document, reference) !== '') return false;
  if (isOnlyNamed(files, document, reference) || files.kind(target!) !== 'file') return false;
  // A sentence or a usage line may name a script that a command elsewhere runs properly.
  const isRunProperly = (other: ResolvedPath): boolean =>
    (other.target ? other.target === target : nameOf(files, other) === nameOf(files, reference)) &&
    Boolean(runnerOf(files, document, other));
  const { place, command = '' } = classify(files, document, reference);
  const isOnOwnLine = command.trim() === slice(document.text, reference) && !reference.path.endsWith('.sh');
  const mayBeName =
    place === 'inline-code' || (place === 'shell-block' && (isOnOwnLine || /^\w/.test(pathTextOf(reference))));
  if (mayBeName && document.paths.some(isRunProperly)) return false;
  // A source file at the start of a line, such as `cmd/main.go`, is in a list of files. The model runs a
  // PowerShell script in PowerShell, which needs no run bit.
  const isScript = SCRIPT.test(reference.path) || files.source(target!).text.startsWith('#!');
  return isFollowedByAgent(reference) || (isScript && !reference.path.endsWith('.ps1'));
}

function hasFatalLineEnds(files: FileStore, document: Document, reference: ResolvedPath): boolean {
  const { text } = files.source(reference.target!);
  const runner = lineEndOf(text) === '\r\n' ? runnerOf(files, document, reference) : undefined;
  return runner === ''
    ? text.startsWith('#!') && !isOnlyNamed(files, document, reference)
    : runner !== undefined && isShell(runner);
}

export const unrunnableScript = defineRule<ReferenceContext>({
  id: 'unrunnable-script',
  severity: 'warning',
  why: 'A script that is run directly must be executable, and CRLF line endings break shell scripts and `#!` lines.',
  check(context) {
    const { files, document, show, report } = context;
    const scripts = (hasProblem: typeof lacksRunBit): ResolvedPath[] =>
      firstOfEach(
        pathsWithProblem(
          context,
          (each, owningDocument) => mayBeScript(each) && hasProblem(files, owningDocument, each),
        ),
        ({ target }) => target,
      );
    const others = (all: readonly ResolvedPath[]): string =>
      all.length > 1 ? ` The same applies to ${listOf(all.slice(1, 4).map((each) => nameOf(files, each)))}.` : '';

    const notExecutable = scripts(lacksRunBit);
    const setBit = files.disk.recordedRunBits ? 'git update-index --chmod=+x' : 'chmod +x';
    // The run bit is not enough for a PowerShell script.
    const adviceFor = (script: string): string =>
      script.endsWith('.ps1')
        ? 'Run it with pwsh.'
        : `Run ${setBit} ${show(script)}, or put its interpreter before it in the command.`;
    if (notExecutable[0] && !/\bchmod\b/.test(document.text))
      report(
        notExecutable[0],
        `${nameOf(files, notExecutable[0])} is not executable, so running it fails with "Permission denied". ` +
          `${adviceFor(notExecutable[0].target!)}${others(notExecutable)}`,
      );

    const crlf = scripts(hasFatalLineEnds);
    if (crlf[0])
      report(
        crlf[0],
        `${nameOf(files, crlf[0])} has CRLF line endings, so it fails to run. Save it with LF, and set "eol=lf" for it ` +
          `in .gitattributes.${others(crlf)}`,
        {
          related: [{ file: crlf[0].target!, message: 'The script' }],
        },
      );
  },
});
