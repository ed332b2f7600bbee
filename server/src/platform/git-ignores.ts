import ignore, { type Ignore } from 'ignore';
import { getOrAdd } from '../base/collections';
import { LIMITS } from '../base/limits';
import type { FileStore } from './file-store';
import { globalIgnoreFile, trackedFiles } from './git';
import { ancestors, childOf, relativeWithSlashes } from './paths';
import { decodeAsSaved } from './source';

/** The patterns that apply in one folder, weakest first. All are relative to `top`. */
export interface IgnoreRules {
  readonly top: string;
  readonly patterns: readonly string[];
  /** Takes a path with `/`, relative to `top`. A folder's path ends in `/`. */
  readonly matches: (relative: string) => boolean;
}

interface GitIgnoreOptions {
  /** Whether the user's own ignore file counts too. Finding it starts git once for each repository. */
  readonly readsGlobalFile?: boolean;
  /** With `false`, no file counts as tracked. */
  readonly mayRunGit?: boolean;
}

/** Rewrites a line of `folder/.gitignore` so that it means the same in the top folder. */
function rebase(line: string, folder: string): string {
  if (folder === '') return line;
  const negation = line.startsWith('!') ? '!' : '';
  const pattern = line.slice(negation.length);
  const isAnchored = pattern.trimEnd().slice(0, -1).includes('/');
  const literalFolder = folder.replace(/[\\*?[]/g, '\\$&');
  return `${negation}/${literalFolder}/${isAnchored ? pattern.replace(/^\//, '') : `**/${pattern}`}`;
}

/**
 * What git ignores and tracks. It remembers what it has read, so make a new one for each scan or command.
 * Ignore files are read directly, so they also count where there is no repository or no git.
 */
export class GitIgnores {
  private readonly rules = new Map<string, IgnoreRules>();
  private readonly tracked = new Map<string, ReadonlySet<string>>();

  constructor(
    readonly files: FileStore,
    private readonly options: GitIgnoreOptions = {},
  ) {}

  /** Whether the patterns match this path or a folder above it, whether or not git tracks it. */
  isIgnored(place: string, isFolder: boolean): boolean {
    const { path } = this.files;
    const { top, patterns, matches } = this.rulesIn(path.dirname(place));
    return patterns.length > 0 && matches(relativeWithSlashes(path, top, place) + (isFolder ? '/' : ''));
  }

  /** Whether git tracks this file, or a file below this folder. It starts git once for each repository. */
  isTracked(place: string): boolean {
    const { path } = this.files;
    const root = this.files.gitRoot(path.dirname(place));
    if (!root || this.options.mayRunGit === false) return false;
    const tracked = getOrAdd(this.tracked, root, () => {
      const names = trackedFiles(root).map((name) => name.normalize());
      return new Set(names.flatMap((name) => ancestors(path.posix, name)));
    });
    return tracked.has(relativeWithSlashes(path, root, place).normalize());
  }

  /** The rules for the entries of a folder. They start at the repository's root, or else at that of the file system. */
  rulesIn(folder: string): IgnoreRules {
    return getOrAdd(this.rules, folder, () => {
      const { files } = this;
      const parent = files.path.dirname(folder);
      const has = (wanted: string): boolean => files.list(folder).some(({ name }) => name === wanted);
      const isRepository = has('.git');
      const inherited =
        isRepository || parent === folder
          ? this.compile(folder, isRepository ? this.repositoryPatterns(folder) : [])
          : this.rulesIn(parent);
      if (!has('.gitignore')) return inherited;
      const below = relativeWithSlashes(files.path, inherited.top, folder);
      const own = this.patternsOf(childOf(files.path, folder, '.gitignore')).map((line) => rebase(line, below));
      return this.compile(inherited.top, [...inherited.patterns, ...own]);
    });
  }

  compile(top: string, patterns: readonly string[]): IgnoreRules {
    let matcher: Ignore | undefined;
    const matches = (relative: string): boolean =>
      (matcher ??= ignore({ ignorecase: this.ignoresCase(top), allowRelativePaths: true }).add(patterns)).ignores(
        relative,
      );
    return { top, patterns, matches };
  }

  /** Git ignores letter case where the file system does. */
  private ignoresCase(folder: string): boolean {
    const { files } = this;
    const names = files.list(folder).map(({ name }) => name);
    const probe = names.map((name) => name.toUpperCase()).find((name) => !names.includes(name));
    return probe !== undefined && files.kind(childOf(files.path, folder, probe)) !== undefined;
  }

  private repositoryPatterns(root: string): string[] {
    const { path } = this.files;
    // In a linked work tree or a submodule, `.git` is a file that names the real folder.
    const named = /^gitdir: (.+)/.exec(this.textOf(path.join(root, '.git')))?.[1];
    const gitFolder = path.resolve(root, named ?? '.git');
    const common = path.resolve(gitFolder, this.textOf(path.join(gitFolder, 'commondir')).trim());
    const globalFile = this.options.readsGlobalFile ? globalIgnoreFile(root) : undefined;
    const sources = [...(globalFile ? [globalFile] : []), path.join(common, 'info', 'exclude')];
    return sources.flatMap((file) => this.patternsOf(file));
  }

  private patternsOf(file: string): string[] {
    return this.textOf(file)
      .split(/\r?\n/)
      .filter((line) => !/^(?:#|!?\/?\s*$)/.test(line));
  }

  private textOf(file: string): string {
    const bytes = this.files.disk.read(file, LIMITS.fileBytes);
    return typeof bytes === 'string' ? '' : decodeAsSaved(bytes);
  }
}
