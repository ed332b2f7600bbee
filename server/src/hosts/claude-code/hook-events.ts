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
