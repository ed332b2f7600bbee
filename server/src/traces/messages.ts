import { asList, asRecord, asString, isRecord, type Values } from '../base/values';
import { parseYaml } from '../base/yaml';
import { clip, clipValues, type ToolCall } from './trace';

/** Reads chat messages in the spellings of Anthropic, OpenAI, LangChain, Google, Vercel and OpenTelemetry. */
const DEEPEST = 8;

/** JSON may have been stored as text, even twice. */
export function decoded(value: unknown): unknown {
  if (typeof value !== 'string' || !/^\s*["[{]/.test(value)) return value;
  try {
    return decoded(JSON.parse(value));
  } catch {
    return value;
  }
}

function fieldsOf(message: Values): Values {
  if (isRecord(message.kwargs)) return message.kwargs;
  return isRecord(message.data) && message.type ? message.data : message;
}

function roleOf(message: Values): string | undefined {
  const name =
    asString(message.role) ?? (message.lc ? asString(asList(message.id).at(-1)) : asString(message.type)) ?? '';
  if (/^(?:user|human)/i.test(name)) return 'user';
  if (/^(?:assistant|ai|model)(?:$|Message)/i.test(name)) return 'assistant';
  return /^(?:tool|system|developer|function)(?:$|Message)/i.test(name) ? 'other' : undefined;
}

export function textOf(content: unknown): string {
  if (!Array.isArray(content)) return asString(content) ?? '';
  const blockText = (block: unknown): string | undefined => {
    const { type, text, content: inner, thought } = asRecord(block);
    return (
      asString(block) ??
      (!thought && /^(?:|(?:input_|output_)?text)$/.test(asString(type) ?? '') ? asString(text ?? inner) : undefined)
    );
  };
  return content.map(blockText).filter(Boolean).join('\n');
}

/** The last text of one role in a message, a list of messages, or a wrapper with one of these keys. */
function lastText(raw: unknown, role: string, wrappers: readonly string[], depth = 0): string | undefined {
  const value = decoded(raw);
  if (depth > DEEPEST) return undefined;
  if (typeof value === 'string') return value || undefined;
  if (Array.isArray(value)) {
    if (value.length === 2 && typeof value[0] === 'string' && roleOf({ role: value[0] }))
      return lastText({ role: value[0], content: value[1] as unknown }, role, wrappers, depth + 1);
    for (const item of value.toReversed()) {
      const text = lastText(item, role, wrappers, depth + 1);
      if (text) return text;
    }
    return undefined;
  }
  if (!isRecord(value)) return undefined;
  const own = roleOf(value);
  if (value.finish_reason === 'tool_calls' && Array.isArray(decoded(value.content))) return undefined;
  if (own) return (own === role && textOf(fieldsOf(value).content ?? value.parts)) || undefined;
  if (/tool|function|reasoning|thinking/.test(asString(value.type) ?? '')) return undefined;
  return wrappers
    .map((key) => value[key])
    .reduce<string | undefined>((found, inner) => found ?? lastText(inner, role, wrappers, depth + 1), undefined);
}

const PROMPT_KEYS = [
  'messages',
  'prompt',
  'input',
  'question',
  'query',
  'new_message',
  'message',
  'contents',
  'user_input',
  'task',
  'args',
  'text',
];
const ANSWER_KEYS = [
  'messages',
  'choices',
  'generations',
  'message',
  'answer',
  'final_output',
  'output',
  'result',
  'response',
  'content',
  'text',
];

export const promptIn = (value: unknown): string | undefined => lastText(value, 'user', PROMPT_KEYS);

export const answerIn = (value: unknown): string | undefined => lastText(value, 'assistant', ANSWER_KEYS);

/** A tool's arguments: bare, wrapped in `input`, as JSON text, or as a Python repr, which is nearly YAML. */
export function argumentsOf(raw: unknown): Values {
  let value = decoded(raw);
  if (typeof value === 'string' && value.startsWith("{'") && value.length < 20_000)
    value = parseYaml(value, { uniqueKeys: false }).value ?? value;
  if (!isRecord(value))
    return value === undefined || value === null || value === '' ? {} : clipValues({ input: value });
  const isWrapped =
    Object.keys(value).join() === 'input' && (isRecord(value.input) || asString(value.input)?.startsWith('{'));
  return isWrapped ? argumentsOf(value.input) : clipValues(value);
}

export function outputOf(raw: unknown, depth = 0): string {
  const value = decoded(raw);
  if (value === '') return '';
  if (!isRecord(value) || depth > DEEPEST)
    return clip(textOf(value) || (value === undefined || value === null ? '' : JSON.stringify(value)));
  const fields = fieldsOf(value);
  if ('stdout' in fields) return clip([fields.stdout, fields.stderr].map(asString).filter(Boolean).join('\n'));
  const inner = fields.output ?? fields.content ?? fields.result;
  return inner === undefined ? clip(JSON.stringify(value)) : outputOf(inner, depth + 1);
}

/** Whether a tool's result marks itself as an error. */
export function isErrorResult(raw: unknown): boolean {
  const outer = asRecord(decoded(raw));
  return [outer, asRecord(outer.output)]
    .map(fieldsOf)
    .some(({ status, is_error, isError }) => status === 'error' || is_error === true || isError === true);
}

/** The calls that a model asks for in its output. */
export function callsIn(raw: unknown, depth = 0): ToolCall[] {
  const value = decoded(raw);
  if (depth > DEEPEST) return [];
  if (Array.isArray(value)) return value.flatMap((item) => callsIn(item, depth + 1));
  const fields = fieldsOf(asRecord(value));
  const call = (each: Values): ToolCall[] => {
    const { toolName, name = toolName, input, args, arguments: text } = isRecord(each.function) ? each.function : each;
    return typeof name === 'string' ? [{ name, input: argumentsOf(input ?? args ?? text), failed: false }] : [];
  };
  const type = asString(fields.type) ?? ('toolCallId' in fields ? 'tool-call' : '');
  if (/^(?:tool_use|tool[_-]call|function_call|function)$/.test(type)) return call(fields);
  const ofGoogle = fields.function_call ?? fields.functionCall;
  if (isRecord(ofGoogle)) return call(ofGoogle);
  // Koog writes the list of calls as the message's text.
  if (fields.finish_reason === 'tool_calls' && typeof fields.content === 'string' && !fields.tool_calls)
    return callsIn(fields.content, depth + 1);
  const listed = [fields.tool_calls, fields.toolCalls, asRecord(fields.additional_kwargs).tool_calls]
    .map((calls) => asList(decoded(calls)))
    .find((calls) => calls.length > 0);
  if (listed) return listed.map(asRecord).flatMap(call);
  return ['messages', 'choices', 'generations', 'message', 'output', 'content', 'parts'].flatMap((key) =>
    typeof fields[key] === 'object' ? callsIn(fields[key], depth + 1) : [],
  );
}

/** Claude Code's record of a typed `/name arguments`. */
export function typedCommand(text: string): { name: string; typed: string } | undefined {
  const name = /^\s*<command-(?:name|message)>/.test(text) ? /<command-name>\/?([^<]*)</.exec(text)?.[1] : undefined;
  const args = /<command-args>([^]*)<\/command-args>/.exec(text)?.[1]?.trim();
  return name ? { name, typed: `/${name}${args ? ` ${args}` : ''}` } : undefined;
}
