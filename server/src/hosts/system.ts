/** The machine, as a parameter: nothing in the core asks the real one. */
export interface System {
  readonly platform: NodeJS.Platform;
  readonly home: string;
  readonly env: Readonly<Record<string, string | undefined>>;
  now(): number;
}

export function defaultManagedDir(platform: NodeJS.Platform): string {
  if (platform === 'win32') return 'C:\\Program Files\\ClaudeCode';
  return platform === 'darwin' ? '/Library/Application Support/ClaudeCode' : '/etc/claude-code';
}

/** By default these systems open `skill.md` when asked for `SKILL.md`. */
export const ignoresLetterCase = (platform: NodeJS.Platform): boolean => platform === 'win32' || platform === 'darwin';

/** How the host would be started. All paths are absolute. */
export interface HostSetup {
  readonly system: System;
  readonly project: string;
  readonly home: string;
  /** `~/.claude`, or `CLAUDE_CONFIG_DIR`. */
  readonly configDir: string;
  readonly managedDir: string;
  readonly pluginDirs: readonly string[];
  readonly addDirs: readonly string[];
  readonly contextWindow: number;
}
