import { expect, it } from 'vitest';
import { readTraceFile } from '../../server/src/traces/files';
import { sandbox } from '../support/sandbox';

const json = JSON.stringify;
const read = (content: unknown) => readTraceFile(sandbox({ 't.json': json(content) }).place('t.json'));
const timeAt = (second: number) => `2026-01-01T00:00:0${second}.000Z`;

const PROMPT = 'Who is late?';
const MESSAGES = [{ role: 'user', content: [{ type: 'text', text: PROMPT }] }];
const CALLS = [
  { toolCallId: '1', toolName: 'ledger', input: json({ year: 2026 }) },
  { toolCallId: '2', toolName: 'remind', input: json({ to: 'Acme' }) },
];
const READING = [
  {
    prompt: PROMPT,
    tools: [
      { name: 'ledger', input: { year: 2026 }, failed: false, output: '{"late":1}' },
      { name: 'remind', input: { to: 'Acme' }, failed: true, output: 'No address' },
    ],
    answer: 'Acme.',
  },
];

interface Span {
  readonly name: string;
  readonly tool?: string;
  readonly input: string;
  readonly output?: string;
  readonly calls?: string;
  readonly error?: string;
}

/** One `generateText` with two tools, of which the second throws. */
const SPANS: Span[] = [
  { name: 'ai.generateText', input: json({ system: 'Be brief.', prompt: PROMPT }), output: 'Acme.' },
  { name: 'ai.generateText.doGenerate', input: json(MESSAGES), output: 'Let me look.', calls: json(CALLS) },
  { name: 'ai.toolCall', tool: 'ledger', input: CALLS[0].input, output: json({ late: 1 }) },
  { name: 'ai.toolCall', tool: 'remind', input: CALLS[1].input, error: 'No address' },
  { name: 'ai.generateText.doGenerate', input: json(MESSAGES), output: 'Acme.' },
];

const attributesOf = ({ name, tool, input, output, calls }: Span) =>
  tool
    ? { 'ai.operationId': name, 'ai.toolCall.name': tool, 'ai.toolCall.args': input, 'ai.toolCall.result': output }
    : {
        'ai.operationId': name,
        [name === 'ai.generateText' ? 'ai.prompt' : 'ai.prompt.messages']: input,
        'ai.response.text': output,
        'ai.response.toolCalls': calls,
      };

const otelSpans = (spans: Span[]) =>
  spans.map((span, at) => ({
    traceId: 't',
    spanId: `${at}`,
    parentSpanId: at > 0 ? '0' : undefined,
    name: span.name,
    start_time: timeAt(at),
    attributes: Object.entries(attributesOf(span)).map(([key, stringValue]) => ({ key, value: { stringValue } })),
    status: { code: span.error ? 2 : 0 },
    events: span.error ? [{ name: 'exception', attributes: { 'exception.message': span.error } }] : [],
  }));

const observations = (fieldsOf: (span: Span) => object) =>
  SPANS.map((span, at) => ({
    id: `${at}`,
    traceId: 't',
    parentObservationId: at > 0 ? '0' : '',
    type: span.name.endsWith('doGenerate') ? 'GENERATION' : 'SPAN',
    name: span.name,
    startTime: timeAt(at),
    input: span.input,
    output: span.calls ?? span.output ?? '',
    level: span.error ? 'ERROR' : 'DEFAULT',
    statusMessage: span.error ?? '',
    ...fieldsOf(span),
  }));

it('reads its OpenTelemetry spans', async () => {
  expect(await read({ resourceSpans: [{ scopeSpans: [{ spans: otelSpans(SPANS) }] }] })).toMatchObject(READING);
});

it('takes the calls that the model asked for where the tools ran elsewhere', async () => {
  expect(await read(otelSpans(SPANS.filter(({ tool }) => !tool)))).toMatchObject([
    { tools: [{ name: 'ledger', input: { year: 2026 } }, { name: 'remind' }], answer: 'Acme.' },
  ]);
});

it('takes a generated object for the answer', async () => {
  const attributes = { 'ai.prompt': json({ prompt: PROMPT }), 'ai.response.object': '{"late":["Acme"]}' };
  expect(await read({ traceId: 't', spanId: '0', name: 'ai.generateObject', attributes })).toMatchObject([
    { prompt: PROMPT, answer: '{"late":["Acme"]}' },
  ]);
});

it.each<[string, (span: Span) => object]>([
  ['the attributes in the metadata', (span) => ({ metadata: { attributes: attributesOf(span) } })],
  ['only the metadata', (span) => ({ input: null, output: null, metadata: json({ attributes: attributesOf(span) }) })],
  ['the attributes as text', (span) => ({ metadata: { attributes: json(attributesOf(span)) } })],
  ['flat metadata', ({ tool }) => ({ metadata: { 'attributes.ai.toolCall.name': tool } })],
  ["the tool in the span's name", ({ tool }) => (tool ? { name: `ai.toolCall ${tool}` } : {})],
  ["the tool as the span's name", ({ tool }) => (tool ? { name: tool } : {})],
])('reads Langfuse with %s', async (_, fieldsOf) => {
  expect(await read(observations(fieldsOf))).toMatchObject(READING);
});

it("reads Langfuse's CSV export", async () => {
  const rows = observations((span) => ({ metadata: json({ attributes: attributesOf(span) }) }));
  const line = (cells: string[]) => cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join();
  const text = [Object.keys(rows[0]), ...rows.map((row) => Object.values(row))].map(line).join('\n');
  expect(await readTraceFile(sandbox({ 't.csv': text }).place('t.csv'))).toMatchObject(READING);
});

it("leaves the context out of a tool's input in LangSmith", async () => {
  const runs = SPANS.map(({ name, tool, input, output, error }, at) => ({
    id: `${at}`,
    trace_id: '0',
    parent_run_id: at > 0 ? '0' : undefined,
    run_type: tool ? 'tool' : 'chain',
    name: tool ?? name,
    start_time: timeAt(at),
    inputs: tool ? { args: [JSON.parse(input), { toolCallId: `${at}`, messages: MESSAGES }] } : { messages: MESSAGES },
    outputs: tool ? JSON.parse(output ?? 'null') : { role: 'assistant', content: [{ type: 'text', text: output }] },
    error,
  }));
  expect(await read(runs)).toMatchObject(READING);
});

it('reads the GenAI spans of version 7', async () => {
  const message = (role: string, content: string) => json([{ role, parts: [{ type: 'text', content }] }]);
  const spans = SPANS.map(({ tool, input, output, error }, at) => ({
    ...otelSpans(SPANS)[at],
    name: tool ? `execute_tool ${tool}` : 'chat model',
    status: { code: error ? 2 : 0, message: error },
    attributes: tool
      ? { 'gen_ai.tool.name': tool, 'gen_ai.tool.call.arguments': input, 'gen_ai.tool.call.result': output }
      : {
          'gen_ai.operation.name': at === 0 ? 'invoke_agent' : 'chat',
          'gen_ai.input.messages': message('user', PROMPT),
          'gen_ai.output.messages': message('assistant', output!),
        },
  }));
  expect(await read(spans)).toMatchObject(READING);
});
