import { asRecord, asString, type Values } from '../../base/values';
import { argumentsOf, outputOf, textOf } from '../messages';
import { newTurn, traceOfTurn, type Turn } from '../steps';
import { clipValues, numberOf, type ToolCall, type TraceFormat } from '../trace';

function callOf({
  type,
  command,
  changes,
  query,
  server,
  tool,
  arguments: args,
  aggregated_output: output,
  result,
  exit_code: code,
  status,
}: Values): ToolCall | undefined {
  const failed = status === 'failed' || status === 'declined' || (numberOf(code) ?? 0) !== 0;
  if (type === 'command_execution') return { name: type, input: { command }, failed, output: outputOf(output) };
  if (type === 'file_change' || type === 'web_search')
    return { name: type, input: clipValues(type === 'web_search' ? { query } : { changes }), failed };
  return type === 'mcp_tool_call'
    ? { name: `mcp__${String(server)}__${String(tool)}`, input: argumentsOf(args), failed, output: outputOf(result) }
    : undefined;
}

/** Blocks in the user's role that Codex writes itself: context in a tag of its own, and the frame of an image. */
const FROM_THE_HOST = /^\s*(?:<(\w+)[^>]*>[^]*<\/\1>\s*$|<image\b[^>]*>$|<\/image>$|# AGENTS\.md)/;

const typedIn = (content: unknown): string =>
  (Array.isArray(content) ? content : [content])
    .map((block) => textOf([block]))
    .filter((text) => text && !FROM_THE_HOST.test(text))
    .join('\n');

/** An item of OpenAI's Responses API. Older session files and copies of sessions hold them without an envelope. */
const isBareItem = (record: Values): boolean =>
  (/^(?:function|custom_tool|local_shell)_call(?:_output)?$/.test(asString(record.type) ?? '') &&
    'call_id' in record) ||
  (record.type === 'message' && 'role' in record);

/** The output of `codex exec --json`, which has no prompt and no times, and Codex's session files. */
export const codex: TraceFormat = {
  name: 'codex',
  accepts: (record) =>
    /^(?:thread\.started|turn\.\w+|item\.\w+|session_meta|response_item)$/.test(asString(record.type) ?? '') ||
    isBareItem(record),
  start() {
    const turns: Turn[] = [];
    const calls = new Map<unknown, ToolCall>();
    const current = (): Turn => turns.at(-1) ?? (turns[0] = newTurn());

    function addSessionItem(
      { type, role, content, name, call_id: id, arguments: args, input, action, output }: Values,
      time: unknown,
    ): void {
      const prompt = role === 'user' && typedIn(content);
      if (prompt) turns.push(newTurn({ prompt, time: asString(time) }));
      else if (role === 'assistant') current().answer = textOf(content);
      else if (type === 'function_call' || type === 'custom_tool_call' || type === 'local_shell_call') {
        calls.set(id, { name: asString(name) ?? 'shell', input: argumentsOf(args ?? input ?? action), failed: false });
        current().calls.push(calls.get(id)!);
      } else if (output !== undefined) Object.assign(calls.get(id) ?? {}, { output: outputOf(output) });
    }

    return {
      add(record) {
        const { type, item, error, payload, timestamp } = record;
        if (isBareItem(record)) addSessionItem(record, timestamp);
        if (type === 'response_item') addSessionItem(asRecord(payload), timestamp);
        if (type === 'turn.started') turns.push(newTurn());
        if (type === 'turn.failed') current().error = asString(asRecord(error).message) ?? 'The turn failed.';
        if (type !== 'item.completed') return;
        const call = callOf(asRecord(item));
        if (call) current().calls.push(call);
        else if (asRecord(item).type === 'agent_message') current().answer = asString(asRecord(item).text) ?? null;
      },
      finish: () => turns.map((turn) => traceOfTurn('codex', turn)),
    };
  },
};
