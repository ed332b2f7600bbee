import { perObject } from '../../../base/memo';
import { insert, replace } from '../../../base/span';
import { type MarkedText, type MarkingEdit, rewrite } from '../../../catalog/invocation';
import type { FileStore } from '../../../platform/file-store';
import { findInjectedCommands, type InjectedCommand } from '../../common/injected-commands';
import type { ClaudeCatalog, ClaudeEntry } from '../catalog/model';
import { uncertaintyOf } from '../shell/certainty';
import type { PermissionContext } from '../shell/context';
import { decidePermission, type Permission } from '../shell/permission';
import { fillArguments } from './arguments';
import { fillOptions, fillVariables, variableValues, withVariables } from './variables';

export interface Assembly {
  readonly entry: ClaudeEntry;
  /** With the injected commands still as written. */
  readonly prompt: MarkedText;
  readonly commands: readonly (InjectedCommand & {
    readonly permission: Permission;
    readonly uncertainty: () => string | undefined;
  })[];
}

export function permissionContext(
  files: FileStore,
  { setup, settings }: ClaudeCatalog,
  entry: ClaudeEntry,
): PermissionContext {
  const { allow, block, extraFolders, mode } = settings.permissions();
  const values = variableValues(files.path, setup, entry);
  return {
    path: files.path,
    cwd: setup.project,
    home: setup.home,
    folders: [setup.project, ...setup.addDirs, ...extraFolders],
    allow: [...entry.skill.allowedTools.map((rule) => withVariables(rule, values)), ...allow],
    block,
    mode,
    files,
  };
}

export const shellIsDisabled = ({ settings }: ClaudeCatalog, { level }: ClaudeEntry): boolean =>
  settings.shellDisabled && level !== 'enterprise';

function opening({ baseDir, skill }: ClaudeEntry): MarkedText {
  // The host drops a byte order mark only along with the frontmatter.
  const body = (skill.source.hasBom && !skill.frontmatter ? '\ufeff' : '') + skill.body;
  if (!baseDir) return { text: body, marks: [] };
  const header = `Base directory for this skill: ${baseDir}`;
  return {
    text: `${header}\n\n${body}`,
    marks: [{ start: 0, end: header.length, kind: 'added', note: 'Added by Claude Code' }],
  };
}

const namesWithScopedSkills = perObject(
  ({ loaded }: ClaudeCatalog) => new Set(loaded.map(({ scope }) => scope?.unscoped)),
);

/** Builds the prompt in the host's order: arguments, variables, injected commands. It runs nothing. */
export function assemble(files: FileStore, catalog: ClaudeCatalog, entry: ClaudeEntry, args: string): Assembly {
  const withArguments = fillArguments(opening(entry), args.trim(), entry.skill.argumentNames);
  const withPaths = fillVariables(withArguments, variableValues(files.path, catalog.setup, entry));
  let prompt = fillOptions(withPaths, entry, catalog.settings);
  // Claude Code appends a note about the scoped skills that have the same name, which starts with a line break.
  if (namesWithScopedSkills(catalog).has(entry.command)) prompt = rewrite(prompt, [insert(prompt.text.length, '\n')]);

  const found = findInjectedCommands(prompt.text);
  if (shellIsDisabled(catalog, entry)) {
    const notices = found.map((each): MarkingEdit => ({
      ...replace(each, '[shell command execution disabled by policy]'),
      kind: 'output',
    }));
    return { entry, prompt: rewrite(prompt, notices), commands: [] };
  }
  const runnable = found.filter(({ command }) => command);
  const context = runnable.length > 0 ? permissionContext(files, catalog, entry) : undefined;
  return {
    entry,
    prompt,
    commands: runnable.map((each) => ({
      ...each,
      permission: decidePermission(each.command, context!),
      uncertainty: () => uncertaintyOf(each.command, context!, entry.skill.values.shell === 'powershell'),
    })),
  };
}
