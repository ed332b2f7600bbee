// The part of `local-path` that finds paths into the author's home folder, such as `/Users/ada/notes/rates.md`.
import { lineAt } from '../../base/lines';
import { anyOf } from '../../base/patterns';
import { quoted, sameProblemIn } from '../../base/wording';
import type { FileStore } from '../../platform/file-store';
import { classify } from '../../references/classify';
import { type Document, hasExtension, type Origin, pathTextOf, type ResolvedPath } from '../../references/model';
import type { ReferenceContext } from '../context';
import { isUsed, pathsWithProblem } from '../path-findings';
import type { Report } from '../rule';

const USER_OF_HOME_PATH = /^(?:Users|home)\/([^/]+)\/./;

/** User names that are placeholders, or that are the same on many machines. */
const GENERIC_USER = anyOf(
  [
    /^(?:user|your|my|some|example|test|demo|foo|xx|name|me$|you$|\.\.\.)/,
    /^(?:alice|bob|john|jane|jdoe|max|dev|developer|admin|shared?|public|\w)(?:[._-]?(?:doe|smith))?\d*$/,
    /^(?:runner|node|ubuntu|app|appuser|claude|linuxbrew|vscode|ec2-user|jovyan|pi|deploy|git|www|site|agent|sandbox|oai)$/,
  ],
  'i',
);

function isInAuthorsHome(files: FileStore, document: Document, reference: ResolvedPath): boolean {
  const name =
    reference.root === '/' && reference.outcome === 'unknown' ? USER_OF_HOME_PATH.exec(reference.path)?.[1] : undefined;
  if (name === undefined || GENERIC_USER.test(name) || !isUsed(files, document, reference)) return false;
  const { place, runner, command = '', cue } = classify(files, document, reference);
  // A table or a block of output may list the paths of some other machine, such as a container.
  if (cue === 'index-entry' && document.text.slice(lineAt(document.text, reference.start).start).startsWith('|'))
    return false;
  return place !== 'shell-block' || runner !== undefined || /^\s*(?:cd|cat) /.test(command);
}

/** The end of an absolute path that leads to a file of the project. The start may be the author's checkout. */
function pathInProject(files: FileStore, { project }: Origin, { path }: ResolvedPath): string | undefined {
  if (!project) return undefined;
  const segments = path.split('/');
  // A file's name alone, such as README.md, could be that of any project's file.
  const endings = segments.slice(0, -1).map((_, index) => segments.slice(index).join('/'));
  return endings.find((ending) => hasExtension(ending) && files.kind(files.path.join(project, ending)) === 'file');
}

/** If a skill logs in to a server, a path below `/home` may be on that server. */
const mayBeOnServer = ({ text }: Document, { path }: ResolvedPath): boolean =>
  path.startsWith('home/') && /\b(?:ssh|scp) \S/.test(text);

function adviceForAuthorsHome(files: FileStore, origin: Origin, reference: ResolvedPath): string {
  // A hidden file in a home folder holds settings or secrets, and each user has their own.
  const hidden = /^[^/]+\/[^/]+\/(\..+)/.exec(reference.path)?.[1];
  if (hidden) return `Use ~/${hidden}.`;
  const meant = pathInProject(files, origin, reference);
  return meant
    ? `If you mean the project's ${meant}, use that path.`
    : 'Include the file in the skill, link to it by its URL, or have the model ask for it.';
}

export function reportAuthorsHome(context: ReferenceContext, report: Report): void {
  const { files, document } = context;
  const paths = pathsWithProblem(context, (reference, owner) => isInAuthorsHome(files, owner, reference));
  const [first] = paths;
  if (!first) return;
  const advice = adviceForAuthorsHome(files, document.origin, first);
  // A path to a folder is often a sample or the author's only checkout, and a document often holds the author's notes.
  const isNeeded =
    document.origin.role !== 'document' &&
    paths.some(({ path }) => hasExtension(path)) &&
    !mayBeOnServer(document, first);
  report(
    first,
    `${quoted(pathTextOf(first), 100)} exists only on the author's machine. ${advice}${sameProblemIn(paths, 'path')}`,
    { severity: isNeeded ? undefined : 'info' },
  );
}
