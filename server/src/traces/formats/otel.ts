import { asList, asRecord, asString, asStrings, isRecord, type Values } from '../../base/values';
import { kindOf, type TraceStep, stepOf, tracesOfSteps } from '../steps';
import { timeOf, type TraceFormat } from '../trace';

/** A span of Jaeger's query API and of its "Download JSON". */
const isJaegerSpan = (record: Values): boolean => 'spanID' in record && 'operationName' in record;

/**
 * The same span in OpenTelemetry's words. Jaeger keeps attributes and the status as tags, and the parent as a
 * reference.
 */
function fromJaeger({ traceID, spanID, parentSpanID, operationName, references, startTime, tags }: Values): Values {
  const attributes: Values = Object.fromEntries(
    asList(tags)
      .map(asRecord)
      .map(({ key, value }) => [String(key), value]),
  );
  const parent = asList(references)
    .map(asRecord)
    .find((reference) => reference.traceID === traceID);
  return {
    traceId: traceID,
    spanId: spanID,
    parentSpanId: parent?.spanID ?? parentSpanID,
    name: operationName,
    start_time: startTime,
    attributes,
    status: {
      code: String(attributes.error) === 'true' ? 'ERROR' : attributes['otel.status_code'],
      message: attributes['otel.status_description'],
    },
  };
}

function spansOf(record: Values): Values[] {
  if (isJaegerSpan(record)) return [fromJaeger(record)];
  if ((record.spanId ?? record.span_id ?? asRecord(record.context).span_id) !== undefined && 'name' in record)
    return [record];
  const below = [
    'resourceSpans',
    'resource_spans',
    'batches',
    'scopeSpans',
    'scope_spans',
    'instrumentationLibrarySpans',
    'spans',
    'data',
  ].flatMap((key) => asList(record[key]));
  return [...below, record.trace, record.result].filter(isRecord).flatMap(spansOf);
}

function plain(wrapped: unknown): unknown {
  const [kind, value] = Object.entries(asRecord(wrapped))[0] ?? [];
  if (kind === 'arrayValue') return asList(asRecord(value).values).map(plain);
  return kind === 'kvlistValue' ? attributesOf(asRecord(value).values ?? []) : value;
}

const attributesOf = (attributes: unknown): Values =>
  Array.isArray(attributes)
    ? Object.fromEntries(attributes.map(asRecord).map(({ key, value }) => [String(key), plain(value)]))
    : asRecord(attributes);

/** Turns keys such as `prefix.0.role` back into a list of objects. */
function unflattened(attributes: Values, prefix: string): Values[] | undefined {
  const items = new Map<number, Record<string, unknown>>();
  for (const [key, value] of Object.entries(attributes)) {
    const [, index, rest] =
      (key.startsWith(prefix) &&
        /^\.(\d+)\.(?:message\.|tool_call\.function\.|message_content\.)?(.+)/.exec(key.slice(prefix.length))) ||
      [];
    if (rest) items.set(Number(index), { ...items.get(Number(index)), [rest]: value });
  }
  if (items.size === 0) return undefined;
  return [...items]
    .sort(([a], [b]) => a - b)
    .map(([, item]) => ({
      ...item,
      tool_calls: unflattened(item, 'tool_calls'),
      content: item.content ?? item['content.0'] ?? unflattened(item, 'contents'),
    }));
}

function exceptionOf({ events }: Values): string | undefined {
  const exception = asList(events)
    .map(asRecord)
    .find(({ name }) => name === 'exception');
  return asString(attributesOf(exception?.attributes)['exception.message']);
}

function spanStep(span: Values): TraceStep {
  const attributes = attributesOf(span.attributes);
  const first = (...keys: string[]): unknown => keys.map((key) => attributes[key]).find((value) => value !== undefined);
  const operation = attributes['gen_ai.operation.name'];
  const kind = attributes['openinference.span.kind'];
  const isOwnTool = span.name === 'claude_code.tool';
  const isExecution = operation === 'execute_tool' || String(span.name).startsWith('execute_tool ');
  const isTool = isOwnTool || kind === 'TOOL' || (isExecution && !String(span.name).includes('(merged'));
  // Google's ADK keeps the whole request and response on its `call_llm` span, and an empty one on each tool's.
  const [request, response] = isExecution
    ? []
    : [attributes['gcp.vertex.agent.llm_request'], attributes['gcp.vertex.agent.llm_response']];
  const completions = unflattened(attributes, 'gen_ai.completion') ?? unflattened(attributes, 'llm.output_messages');
  const isModel =
    kind === 'LLM' ||
    request !== undefined ||
    /^(?:chat|generate_content|text_completion)$/.test(asString(operation) ?? '') ||
    (completions !== undefined && kind === undefined);
  const prompts = unflattened(attributes, 'gen_ai.prompt') ?? unflattened(attributes, 'llm.input_messages');
  const ownInput = Object.fromEntries(
    Object.entries({
      command: attributes.full_command,
      file_path: attributes.file_path,
      skill: attributes.skill_name,
    }).filter(([, value]) => value),
  );
  const { code, status_code: codeName, message } = asRecord(span.status);
  const context = asRecord(span.context);
  const toolInput = isOwnTool
    ? ownInput
    : first('gen_ai.tool.call.arguments', 'gcp.vertex.agent.tool_call_args', 'input.value');
  return stepOf(
    {
      id: String(span.spanId ?? span.span_id ?? context.span_id),
      traceId: String(span.traceId ?? span.trace_id ?? context.trace_id),
      parentId: asString(span.parentSpanId ?? span.parent_span_id ?? span.parent_id),
      kind: kindOf(isTool, isModel),
      name: (isTool && asString(first('gen_ai.tool.name', 'tool.name', 'tool_name'))) || String(span.name),
      start: timeOf(span.startTimeUnixNano ?? span.start_time_unix_nano ?? span.start_time),
      input: isTool
        ? toolInput
        : (first('gen_ai.input.messages', 'user_prompt') ?? prompts ?? attributes['input.value'] ?? request),
      output: isTool
        ? first('gen_ai.tool.call.result', 'gcp.vertex.agent.tool_response', 'output.value')
        : (attributes['gen_ai.output.messages'] ??
          (isModel ? completions : undefined) ??
          attributes['output.value'] ??
          completions ??
          response),
      failed:
        /^2$|ERROR/.test(String(code ?? codeName)) ||
        'error.type' in attributes ||
        String(attributes.success) === 'false',
      error: asString(message ?? attributes.error) || exceptionOf(span),
      model: asString(first('gen_ai.request.model', 'llm.model_name')),
      skills: isTool && !attributes['gen_ai.skill.resource.name'] ? asStrings(attributes['gen_ai.skill.name']) : [],
    },
    attributes,
  );
}

export const otel: TraceFormat = {
  name: 'opentelemetry',
  accepts: (record) => spansOf(record).length > 0,
  start() {
    const steps: TraceStep[] = [];
    return {
      add: (record) => spansOf(record).forEach((span) => steps.push(spanStep(span))),
      finish() {
        // Claude Code records a tool's failure on a child span.
        const failures = new Map(
          steps
            .filter(({ name, failed }) => name === 'claude_code.tool.execution' && failed)
            .map((step) => [step.parentId, step]),
        );
        for (const { id, call } of steps)
          if (failures.has(id)) Object.assign(call, { failed: true, output: failures.get(id)!.error });
        const traces = tracesOfSteps(
          'opentelemetry',
          steps.map((step) => (step.prompt === '<REDACTED>' ? { ...step, prompt: undefined } : step)),
        );
        return traces.filter(({ prompt, tools, answer }) => prompt !== null || answer !== null || tools.length > 0);
      },
    };
  },
};
