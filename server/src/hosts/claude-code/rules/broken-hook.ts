import { describeViolation } from '../../../base/schemas/validate';
import { replace } from '../../../base/span';
import { isRecord } from '../../../base/values';
import { formatNumber, sameProblemIn } from '../../../base/wording';
import type { HookGroup } from '../../../components/hooks';
import { defineRule, type Report } from '../../../lint/rule';
import type { JsonFile } from '../../../platform/json-file';
import type { Loss } from '../catalog/problems';
import { skipsType } from '../hook-events';
import type { HookContext, SetupContext } from './context';

const EFFECTS: Record<Loss, string> = {
  marketplace: 'Claude Code cannot add this marketplace',
  plugin: 'Claude Code drops the whole plugin',
  entry: 'None of these hooks load',
  value: 'This hook never runs',
};

const declaresNothing = ({ value }: JsonFile): boolean =>
  isRecord(value) && Object.keys(value).every((key) => /^(?:[$_]|description$)/.test(key));

export const brokenHook = defineRule<SetupContext>({
  id: 'broken-hook',
  severity: 'error',
  target: 'claude-code',
  why:
    'A hook does not run if it has the wrong shape, or a type that its event does not support. Some malformed hooks ' +
    'make Claude Code drop the whole plugin.',
  check({ problems, report }) {
    for (const { json, violation, loss } of problems.filter((problem) => problem.kind === 'wrong-hooks')) {
      if (declaresNothing(json)) {
        report(
          json.locate([]),
          'The file has no "hooks" key, so Claude Code reports an error for the plugin. Delete the file, or add "hooks": {}.',
        );
        continue;
      }
      report(
        json.locate(violation.path),
        `${describeViolation(violation)} ${EFFECTS[loss]}. Hooks must have the shape {"hooks": {Event: ` +
          '[{"hooks": [{type, command}]}]}}.',
        { severity: loss === 'value' ? 'warning' : undefined },
      );
    }
  },
});

/** Long waits in seconds are whole minutes or hours, such as 1800 or 3600. Milliseconds are round decimal numbers. */
const looksLikeMilliseconds = (timeout: number): boolean => timeout >= 1000 && timeout % 500 === 0;

/** Gemini CLI reads `hooks/hooks.json` too, and it does count milliseconds. */
const GEMINI_EVENT = /^(?:Before|After)(?:Tool|Agent|Model)/;

function reportTimeouts(groups: readonly HookGroup[], report: Report): void {
  if (groups.some(({ event }) => GEMINI_EVENT.test(event.text))) return;
  const tooLong = groups
    .flatMap(({ handlers }) => handlers.flatMap(({ timeout }) => timeout ?? []))
    .filter(({ seconds }) => looksLikeMilliseconds(seconds));
  if (!tooLong[0]) return;
  const { span, seconds } = tooLong[0];
  const meant = (milliseconds: number): string => String(Math.ceil(milliseconds / 1000));
  const edits = tooLong.map((each) => replace(each.span, meant(each.seconds)));
  report(
    span,
    `"timeout" is in seconds, so this hook can hang for ${formatNumber(seconds / 60)} minutes. Did you mean ` +
      `${meant(seconds)}?${sameProblemIn(tooLong, 'hook')}`,
    { severity: 'warning', fixes: [{ title: 'Convert to seconds', likely: true, edits }] },
  );
}

export const brokenHandler = defineRule<HookContext>({
  ...brokenHook,
  check({ hookGroups, report }) {
    reportTimeouts(hookGroups, report);
    for (const { event, handlers } of hookGroups)
      for (const { type } of handlers)
        if (type && skipsType(event.text, type.text))
          report(
            type.span,
            `${event.text} does not support "${type.text}" hooks, so this hook never runs. Use a "command" hook.`,
            {
              severity: 'warning',
            },
          );
  },
});
