import type { Refusal } from '../../../catalog/invocation';
import type { ShowPath } from '../../../catalog/model';
import { meantCommand } from '../../../catalog/names';
import { explainStatus } from '../catalog/explain';
import type { ClaudeCatalog, ClaudeEntry } from '../catalog/model';
import { isBuiltIn } from '../catalog/visibility';

/** Finds what the host runs for typed text such as `/name some arguments`. */
export function resolveInput(
  catalog: ClaudeCatalog,
  input: string,
  show: ShowPath,
): { entry: ClaudeEntry; args: string } | Refusal {
  const [, name = '', args = ''] = /^\/?(\S*)\s*([^]*)$/.exec(input.trim()) ?? [];
  const entry = catalog.lookUp(name);
  const isTakenByBuiltIn = isBuiltIn(catalog, name) && entry?.command !== name;
  const unloaded = !entry || isTakenByBuiltIn ? catalog.entries.find(({ command }) => command === name) : undefined;
  if (unloaded)
    return { refused: 'unknown', message: `Claude Code knows no /${name}. ${explainStatus(unloaded, show) ?? ''}` };
  if (isTakenByBuiltIn) {
    return { refused: 'unknown', message: `/${name} is built into Claude Code, and no skill replaces it.` };
  }
  if (!entry) {
    const meant = meantCommand(catalog.loaded, name);
    return { refused: 'unknown', message: `Claude Code knows no /${name}.${meant ? ` Did you mean /${meant}?` : ''}` };
  }
  if (entry.override?.mode === 'off') {
    return { refused: 'turned-off', message: `/${name} is turned off by "skillOverrides" in ${entry.override.file}.` };
  }
  if (!entry.skill.userInvocable) {
    return { refused: 'model-only', message: `/${name} has "user-invocable: false", so only the model can start it.` };
  }
  return { entry, args };
}
