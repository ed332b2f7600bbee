import schema from '../../../../schemas/claude-code-skill.schema.json';
import { wordList } from '../../base/patterns';
import { type Violation, violations } from '../../base/schemas/validate';
import { hookEvents } from '../../base/schemas/validators.generated.mjs';

/**
 * A wrong hook for these events could let a forbidden action through, so Claude Code drops its whole plugin or subagent.
 */
export const GUARDING_EVENTS = ['PreToolUse', 'PermissionRequest'];

/** `events` should be a map from events to lists of hooks. */
export const hookViolations = (events: unknown): { violation: Violation; isFatal: boolean }[] =>
  violations(hookEvents, events).map((violation) => {
    const [event] = violation.path;
    return { violation, isFatal: event === undefined || GUARDING_EVENTS.includes(String(event)) };
  });

export const EVENTS = Object.keys(schema.properties.hooks.properties);

/** The events of a single tool call. Only their hooks can have an `if`. */
export const TOOL_EVENTS = wordList('PreToolUse PostToolUse PostToolUseFailure PermissionRequest PermissionDenied');

/** From Claude Code's documentation. Only `SessionStart` with a `prompt` hook was measured. */
const EVENTS_WITH_MODEL = [
  ...TOOL_EVENTS,
  ...wordList(
    'PostToolBatch Stop SubagentStop TaskCreated TaskCompleted TeammateIdle UserPromptSubmit UserPromptExpansion',
  ),
];

/** Whether an event is known not to run hooks of this type. */
export function skipsType(event: string, type: string): boolean {
  if (type === 'http') return event === 'SessionStart' || event === 'Setup';
  return (type === 'prompt' || type === 'agent') && EVENTS.includes(event) && !EVENTS_WITH_MODEL.includes(event);
}
