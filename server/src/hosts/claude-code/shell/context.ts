import type { PlatformPath } from 'node:path';
import { matchesGlob } from '../../../base/glob';
import type { SimpleCommand } from '../../../base/shell-script';
import type { FileStore } from '../../../platform/file-store';
import { posixForm, withSlashes } from '../../../platform/paths';

interface RuleBases {
  readonly path: PlatformPath;
  readonly cwd: string;
  readonly home: string;
}

/** In a `Read` or `Edit` rule, `//` starts an absolute path, `~/` the home folder, and all else the project. */
function anchored(pattern: string, file: string, { path, cwd, home }: RuleBases): { relative: string; glob: string } {
  const from = (base: string): string => withSlashes(path, path.relative(base, file));
  if (pattern.startsWith('//')) return { relative: posixForm(path, file).slice(1), glob: pattern.slice(2) };
  if (pattern.startsWith('~/')) return { relative: from(home), glob: pattern.slice(2) };
  return { relative: from(cwd), glob: pattern.replace(/^\.?\//, '') };
}

export function matchesPath(pattern: string, file: string, places: RuleBases): boolean {
  if (pattern === '' || pattern.startsWith('..')) return false;
  const { relative, glob } = anchored(pattern, file, places);
  // A file on another drive has no relative path.
  if (relative.startsWith('..') || places.path.isAbsolute(relative)) return false;
  const anywhere = pattern.includes('/') ? [] : [`**/${glob}`];
  return matchesGlob(relative, [glob, `${glob}/**`, ...anywhere]);
}

export interface PermissionContext extends RuleBases {
  /** The folders whose files may be read without a rule. */
  readonly folders: readonly string[];
  readonly allow: readonly string[];
  readonly block: readonly string[];
  readonly mode?: string;
  readonly files: FileStore;
}

const HARMLESS_VARIABLE =
  /^(?:LANG|LANGUAGE|LC_(?:ALL|CTYPE|TIME)|TZ|TERM|NO_COLOR|FORCE_COLOR|NODE_ENV|PYTHONUNBUFFERED|RUST_LOG)=/;

/** Claude Code ignores a leading `timeout`, and variables that only change how output looks. */
export function unwrap(command: SimpleCommand): SimpleCommand {
  const skipped = command.words[0] === 'timeout' && /^\d+[smh]?$/.test(command.words[1] ?? '') ? 2 : 0;
  const assignments = command.assignments.filter((assignment) => !HARMLESS_VARIABLE.test(assignment));
  return { ...command, assignments, words: command.words.slice(skipped), written: command.written.slice(skipped) };
}

export const commandLineOf = ({ assignments, written }: SimpleCommand): string =>
  [...assignments, ...written].join(' ');
