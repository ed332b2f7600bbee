// Vercel's AI SDK is no trace format. It records OpenTelemetry spans with attributes of its own, which a service keeps
// as a step's metadata. The names are those of versions 3 to 6, and of the legacy integration in version 7.
import { asRecord, asString, type Values } from '../base/values';
import { decoded } from './messages';
import type { RawStep } from './trace';

const TOOL_SPAN = /(?:^|:)ai\.toolCall(?: |$)/;
const MODEL_SPAN = /\bai\.\w+\.do(?:Generate|Stream)\b/;

/** Langfuse keeps a span's attributes under the key `attributes`, and flattens that key in some exports. */
function attributeReader(metadata: unknown): (...names: string[]) => unknown {
  const outer: Values = asRecord(decoded(metadata));
  const inner = asRecord(decoded(outer.attributes));
  return (...names) =>
    names.map((name) => outer[name] ?? inner[name] ?? outer[`attributes.${name}`]).find((value) => value !== undefined);
}

/** Completes a step with what the AI SDK has recorded about it. Any other step stays as it is. */
export function withAiSdkAttributes(step: RawStep, metadata: unknown): RawStep {
  const first = attributeReader(metadata);
  const toolName = asString(first('ai.toolCall.name'));
  if (toolName || TOOL_SPAN.test(step.name)) {
    return {
      ...step,
      kind: 'tool',
      name: toolName ?? (step.name.split(TOOL_SPAN)[1] || step.name),
      input: first('ai.toolCall.args', 'ai.toolCall.input') ?? step.input,
      output: first('ai.toolCall.result', 'ai.toolCall.output') ?? step.output,
    };
  }
  const text = first('ai.response.text', 'ai.result.text', 'ai.response.object', 'ai.result.object');
  const calls = first('ai.response.toolCalls', 'ai.result.toolCalls');
  return {
    ...step,
    kind: MODEL_SPAN.test(asString(first('ai.operationId')) ?? step.name) ? 'model' : step.kind,
    input: first('ai.prompt.messages', 'ai.prompt') ?? step.input,
    output: text || calls ? { role: 'assistant', content: text, tool_calls: calls } : step.output,
    model: step.model ?? asString(first('ai.model.id')),
  };
}
