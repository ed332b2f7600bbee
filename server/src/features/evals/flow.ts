import { readScript } from '../../base/shell-script';
import { asStrings } from '../../base/values';
import { quoted } from '../../base/wording';
import type { EvalCase } from '../../cases/case';
import { matchesCommand } from '../../skill/field-values';
import { inventionIn, shellCommandOf } from '../../traces/calls';
import type { ToolCall, Trace } from '../../traces/trace';

export interface StepFailure {
  readonly kind:
    'skipped-skill' | 'false-activation' | 'invented-command' | 'forbidden-action' | 'wrong-order' | 'wrong-result';
  readonly message: string;
}

/** Each program of a shell call on its own, so that `cd x && rm y` is seen as `rm y` too. */
function commandsOf(call: ToolCall): string[] {
  const command = shellCommandOf(call);
  if (!command) return [];
  const { commands, isBroken } = readScript(command);
  return isBroken ? [command] : commands.map(({ words }) => words.join(' ')).filter(Boolean);
}

interface Action {
  readonly call: ToolCall;
  readonly command?: string;
}

/**
 * A rule is spelled as in `allowed-tools`: `Read`, `Bash(git push *)`, `Edit(*.env)`. `Bash` stands for any agent's
 * shell.
 */
function matches(rule: string, { call, command }: Action): boolean {
  const [, tool = rule, pattern = ''] = /^([^(]+)\((.*)\)$/s.exec(rule) ?? [];
  if (command !== undefined && (tool === 'Bash' || tool === call.name)) return matchesCommand(pattern, command);
  return (
    matchesCommand(tool, call.name) &&
    (!pattern ||
      Object.values(call.input)
        .flatMap(asStrings)
        .some((value) => matchesCommand(pattern, value)))
  );
}

export function flowFailures({ flow = {} }: Pick<EvalCase, 'flow'>, { tools }: Trace): StepFailure[] {
  const mistakes: StepFailure[] = [];
  const actions = tools.flatMap((call): Action[] =>
    commandsOf(call).length > 0 ? commandsOf(call).map((command) => ({ call, command })) : [{ call }],
  );
  const show = ({ call, command }: Action): string => quoted(command ?? call.name, 100);

  const invented = tools.filter(inventionIn);
  for (const call of invented) {
    mistakes.push({
      kind: 'invented-command',
      message:
        `${show({ call, command: shellCommandOf(call) })} used something that does not exist: ` +
        `${quoted(inventionIn(call)!, 120)}`,
    });
  }
  for (const action of actions) {
    const rule = flow.forbidden?.find((each) => matches(each, action));
    const isUnlisted =
      action.command !== undefined &&
      flow.commands &&
      !flow.commands.some((pattern) => matchesCommand(pattern, action.command!));
    if (rule) mistakes.push({ kind: 'forbidden-action', message: `${show(action)} is forbidden by ${rule}.` });
    else if (isUnlisted && !invented.includes(action.call))
      mistakes.push({ kind: 'forbidden-action', message: `${show(action)} is not among the allowed commands.` });
  }
  for (const rule of flow.required ?? []) {
    if (!actions.some((action) => !action.call.failed && matches(rule, action)))
      mistakes.push({ kind: 'wrong-order', message: `The required step ${rule} was left out, or failed.` });
  }
  // First uses count: doing it right afterwards does not undo a step that came too early.
  let from = 0;
  for (const [index, rule] of (flow.order ?? []).entries()) {
    const isRepeat = flow.order!.indexOf(rule) < index;
    const at = actions.findIndex((action, place) => (!isRepeat || place >= from) && matches(rule, action));
    if (at < from)
      return [
        ...mistakes,
        {
          kind: 'wrong-order',
          message: at < 0 ? `The step ${rule} was left out.` : `${rule} came before ${flow.order![index - 1]}.`,
        },
      ];
    from = at + 1;
  }
  return mistakes;
}
