import { asRecord, isRecord, type Values } from '../../base/values';

/** The `permission` and `tools` of one settings file, or of one of the agents that it defines. */
export interface PermissionSource {
  readonly file: string;
  readonly values: Values;
}

export interface PermissionRule {
  readonly file: string;
  readonly pattern: string;
  readonly action: unknown;
}

/** Whether a pattern with `*` and `?` matches the whole name. A final ` *` also matches nothing. */
export function matchesPattern(pattern: string, name: string): boolean {
  if (pattern.endsWith(' *') && matchesPattern(pattern.slice(0, -2), name)) return true;
  // A regular expression would take exponential time on many stars, so this keeps the offsets that can be reached.
  let offsets = [0];
  for (const character of pattern.split('')) {
    const [first] = offsets;
    if (first === undefined) return false;
    offsets =
      character === '*'
        ? Array.from({ length: name.length - first + 1 }, (_, index) => first + index)
        : offsets.filter((at) => at < name.length && [name[at], '?'].includes(character)).map((at) => at + 1);
  }
  return offsets.includes(name.length);
}

/** What is said of one tool: a single word for all names, or rules by their patterns. */
type ToolRules = PermissionRule | Map<string, PermissionRule>;

/**
 * The rules for the skill tool, weakest first, as are the `sources`. A key that a later file sets again keeps its place,
 * and a word and a map replace each other. `tools` is the older form, which `permission` overrides.
 */
export function skillRulesIn(sources: readonly PermissionSource[]): PermissionRule[] {
  const byTool = new Map<string, ToolRules>();
  for (const { file, values } of sources)
    for (const [tool, isOn] of Object.entries(asRecord(values.tools)))
      byTool.set(tool, { file, pattern: '*', action: isOn ? 'allow' : 'deny' });
  for (const { file, values } of sources) {
    const permission = typeof values.permission === 'string' ? { '*': values.permission } : asRecord(values.permission);
    for (const [tool, value] of Object.entries(permission)) {
      if (!isRecord(value)) {
        byTool.set(tool, { file, pattern: '*', action: value });
        continue;
      }
      const earlier = byTool.get(tool);
      const rules = earlier instanceof Map ? earlier : new Map<string, PermissionRule>();
      for (const [pattern, action] of Object.entries(value)) rules.set(pattern, { file, pattern, action });
      byTool.set(tool, rules);
    }
  }
  return [...byTool]
    .filter(([tool]) => matchesPattern(tool, 'skill'))
    .flatMap(([, rules]) => (rules instanceof Map ? [...rules.values()] : rules));
}
