import { getOrAdd } from '../base/collections';
import { anyOf, wordList } from '../base/patterns';
import { disk as realDisk } from './disk';
import { FileStore } from './file-store';
import { GitIgnores, type IgnoreRules } from './git-ignores';
import { relativeWithSlashes } from './paths';

/** Folders of version control, of other people's code and of caches. */
export const GENERATED_FOLDERS: ReadonlySet<string> = new Set(
  wordList(`
    .git .hg .svn node_modules bower_components .yarn .pnpm-store .next .nuxt .vscode-test .gradle .terraform .cache
    .venv venv site-packages __pycache__ .tox .nox .mypy_cache .pytest_cache .ruff_cache .ipynb_checkpoints`),
);

const OTHER_GENERATED = /^\.\w+[_-]cache$|\.py[co]$|^(?:\.DS_Store|Thumbs\.db|desktop\.ini)$/;

const EVAL_RESULTS = /^evals\/(?:results|iteration-\d+)(?:\/|$)/;

const CREDENTIALS = anyOf(
  [
    /^\.env(?:rc)?(?:[._-].*)?$|\.env$/,
    /^(?:\.direnv|\.dev\.vars|\.flaskenv|\.netrc|\.npmrc|\.pypirc|\.secrets|\.git-credentials)$/,
    /^(?:id_rsa|id_ecdsa|id_ed25519|settings\.local\.json)$/,
  ],
  'i',
);
const SAMPLE = /[._-](?:example|sample|template|dist)(?:\.env)?$|^(?:example|sample|template)\.env$/i;

/** Whether a file or folder of this name is written by a tool, wherever it is. */
export const isGeneratedName = (name: string): boolean => GENERATED_FOLDERS.has(name) || OTHER_GENERATED.test(name);

/** Environment files and credentials, but not the samples that show how to fill them in. */
export const isCredentialsName = (name: string): boolean => CREDENTIALS.test(name) && !SAMPLE.test(name);

/** Why a file is not part of what a skill's author shares. `private` means credentials, or a file that git ignores. */
type Privacy = 'private' | 'generated';

/**
 * Takes a path with `/`, relative to the skill's folder, and gives undefined for what is shared. `isFolder` is needed
 * only for a path that does not exist yet.
 */
export type PrivacyOf = (name: string, isFolder?: boolean) => Privacy | undefined;

/** Reads the disk afresh, since an outdated copy of a `.gitignore` would leak a file. */
export const currentIgnores = ({ disk = realDisk, mayRunGit = true } = {}): GitIgnores =>
  new GitIgnores(new FileStore(disk), { readsGlobalFile: mayRunGit, mayRunGit });

/**
 * A pattern that hides the whole skill, such as `skills/` or `*`, says that the skill is not committed here. It says
 * nothing about which of its files are private, so it is dropped.
 */
function patternsHidingSkill(ignores: GitIgnores, folder: string): ReadonlySet<string> {
  const { top, patterns, matches } = ignores.rulesIn(folder);
  const relative = relativeWithSlashes(ignores.files.path, top, folder);
  const prefix = relative === '' ? '' : `${relative}/`;
  const skillFile = `${prefix}SKILL.md`;
  // Patterns are tried one by one only where some of them concern the skill as a whole, which is rare.
  const positive = patterns.filter((pattern) => !pattern.startsWith('!'));
  if (!matches(skillFile) && !ignores.compile(top, positive).matches(skillFile)) return new Set();
  const matching = (name: string): string[] => positive.filter((each) => ignores.compile(top, [each]).matches(name));
  const hidingFolder = prefix === '' ? [] : matching(prefix);
  const rest = patterns.filter((pattern) => !hidingFolder.includes(pattern));
  // A `*` in the skill's own folder does count if it starts a list of exceptions that includes SKILL.md.
  return new Set(ignores.compile(top, rest).matches(skillFile) ? matching(skillFile) : hidingFolder);
}

/** Whether the ignore patterns that count for a skill match one of its files, whether or not git tracks it. */
export function ignoredIn(skillFolder: string, ignores: GitIgnores): (name: string, isFolder?: boolean) => boolean {
  const { files } = ignores;
  const { path } = files;
  const folder = files.realPath(skillFolder);
  const dropped = patternsHidingSkill(ignores, folder);
  const counted = new Map<IgnoreRules, IgnoreRules>();
  return (name, isFolder) => {
    const place = path.join(folder, name);
    const parent = path.dirname(place);
    const all = ignores.rulesIn(parent);
    if (all.patterns.length === 0) return false;
    const { top, matches } = getOrAdd(counted, all, () => {
      const patterns = all.patterns.filter((pattern) => !dropped.has(pattern));
      return patterns.length === all.patterns.length ? all : ignores.compile(all.top, patterns);
    });
    const endsInSlash = isFolder ?? files.findIgnoringCase(parent, path.basename(place))?.kind === 'folder';
    return matches(relativeWithSlashes(path, top, place) + (endsInSlash ? '/' : ''));
  };
}

/**
 * The one decision on which files of a skill are private or generated. A file that git tracks is neither, and nor is
 * a folder that holds such a file. The skill's folder need not exist yet.
 */
export function privacyIn(skillFolder: string, ignores = currentIgnores()): PrivacyOf {
  const { files } = ignores;
  const folder = files.realPath(skillFolder);
  const isIgnored = ignoredIn(folder, ignores);
  return (name, isFolder) => {
    if (name === '') return undefined;
    const parts = name.split('/');
    const folders = isFolder === false ? parts.slice(0, -1) : parts;
    const isInVirtualEnvironment = folders.some((_, index) =>
      files.findIgnoringCase(files.path.join(folder, ...parts.slice(0, index + 1)), 'pyvenv.cfg'),
    );
    const isGenerated = parts.some(isGeneratedName) || EVAL_RESULTS.test(name) || isInVirtualEnvironment;
    if (!isGenerated && !parts.some(isCredentialsName) && !isIgnored(name, isFolder)) return undefined;
    if (ignores.isTracked(files.path.join(folder, name))) return undefined;
    return isGenerated ? 'generated' : 'private';
  };
}
