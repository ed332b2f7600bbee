import { expect, it } from 'vitest';
import { readTraceFile } from '../../server/src/traces/files';
import { sessionFolderName } from '../../server/src/traces/transcripts';
import { sandbox } from '../support/sandbox';
import { jsonLines, LOAD, turn } from '../support/traces';

const read = (content, more = {}) => readTraceFile(sandbox({ 't.jsonl': content, ...more }).place('t.jsonl'));
const PROMPT = 'Who is late?';
const READING = [{ prompt: PROMPT, tools: [{ name: 'ledger' }], answer: 'Acme.' }];

const ADK_SPANS = [
  ['invocation', {}],
  [
    'call_llm',
    {
      'gcp.vertex.agent.llm_request': JSON.stringify({ contents: [{ role: 'user', parts: [{ text: PROMPT }] }] }),
      'gcp.vertex.agent.llm_response': JSON.stringify({ content: { role: 'model', parts: [{ text: 'Acme.' }] } }),
    },
  ],
  ['execute_tool ledger', { 'gcp.vertex.agent.llm_request': '{}', error: true }],
];

it("finds the prompt in ADK's spans, and the tool's name in the span's", async () => {
  const spans = ADK_SPANS.map(([name, attributes], at) => ({ trace_id: 't', span_id: `${at}`, name, attributes }));
  expect(await read(JSON.stringify(spans))).toMatchObject(READING);
});

it("reads Jaeger's JSON, with its error tag", async () => {
  const spans = ADK_SPANS.map(([operationName, tags], at) => ({
    traceID: 't',
    spanID: `${at}`,
    operationName,
    startTime: 1_700_000_000_000_000 + at,
    references: at > 0 ? [{ refType: 'CHILD_OF', traceID: 't', spanID: '0' }] : [],
    tags: Object.entries(tags).map(([key, value]) => ({ key, value })),
  }));
  const traces = await read(JSON.stringify({ data: [{ traceID: 't', spans }] }));
  expect(traces).toMatchObject(READING);
  expect(traces[0]).toMatchObject({ time: '2023-11-14T22:13:20.000Z', tools: [{ failed: true }] });
});

it("finds calls that are written as a message's text", async () => {
  const calls = JSON.stringify([{ type: 'function', function: { name: 'ledger', arguments: '{}' } }]);
  const input = [{ role: 'user', content: PROMPT }];
  const rows = [
    { type: 'GENERATION', input, output: [{ role: 'assistant', content: calls, finish_reason: 'tool_calls' }] },
    { type: 'SPAN', name: 'tool.ledger', output: 'R-17' },
    { type: 'GENERATION', input, output: [{ role: 'assistant', content: 'Acme.' }] },
  ].map((row, at) => ({ id: `${at}`, traceId: 't', startTime: `2026-01-01T00:00:0${at}Z`, ...row }));
  const traces = await read(JSON.stringify(rows));
  expect(traces).toMatchObject(READING);
  expect(traces[0].tools[0].output).toBe('R-17');
});

const said = (role, ...texts) => ({
  type: 'message',
  role,
  content: texts.map((text) => ({ type: 'input_text', text })),
});
const CODEX_ITEMS = [
  said('user', '<environment_context>\n<cwd>/x</cwd>\n</environment_context>'),
  said('user', '<image name=[Image #1]>', '</image>', PROMPT),
  { type: 'function_call', name: 'ledger', call_id: '1', arguments: '{}' },
  said('assistant', 'Acme.'),
];

it.each([
  ['Codex', { items: CODEX_ITEMS }],
  ['Codex in envelopes', { id: 1, log: CODEX_ITEMS.map((payload) => ({ type: 'response_item', payload })) }],
  ['Claude Code', { tags: ['x'], entries: turn(PROMPT, [['ledger', {}]], 'Acme.') }],
])('reads the entries of %s from an object around them', async (_, wrapped) => {
  expect(await read(JSON.stringify(wrapped, null, 2))).toMatchObject(READING);
});

it('keeps a prompt of Codex that starts with a tag', async () => {
  expect(await read(jsonLines(said('user', '<div> is not centred')))).toMatchObject([
    { prompt: '<div> is not centred' },
  ]);
});

it("counts neither a background agent's task nor its notice as a turn", async () => {
  const notice = { type: 'user', origin: { kind: 'task-notification' }, message: { content: 'It is done.' } };
  const own = turn('Look it up', [LOAD], 'Found.').map((record) => ({ ...record, agentId: 'a' }));
  const traces = await read(jsonLines(turn(PROMPT, [], 'Acme.'), notice), { 't/subagents/a.jsonl': jsonLines(own) });
  expect(traces).toMatchObject([{ prompt: PROMPT, skills: ['invoices'], answer: 'Acme.' }]);
});

it('names the sessions of a long path as Claude Code does', () => {
  expect(sessionFolderName(`/case/project/${'a'.repeat(187)}`)).toBe(`-case-project-${'a'.repeat(186)}-vr76g5`);
});

it.each([
  ['0.012', 0.012],
  [0, 0],
  ['', undefined],
  ['n/a', undefined],
])('reads the cost %j as %j', async (cost, expected) => {
  const [trace] = await read(jsonLines(turn(PROMPT), { type: 'result', subtype: 'success', total_cost_usd: cost }));
  expect(trace.costUsd).toBe(expected);
});

it("reads Codex's exit codes from text", async () => {
  const items = ['1', '0', null].map((code) => ({ type: 'command_execution', command: 'ls', exit_code: code }));
  const [{ tools }] = await read(jsonLines(items.map((item) => ({ type: 'item.completed', item }))));
  expect(tools.map(({ failed }) => failed)).toEqual([true, false, false]);
});

it.each(['\n', '\r\n', '\r'])('counts lines that end in %j, wherever a chunk of the file ends', async (lineEnd) => {
  // A line of three characters puts a chunk's end between CR and LF.
  const text = `${jsonLines(turn(PROMPT))}${' \n'.repeat(1_100_000)}oops\n{}\n`;
  await expect(read(text.replaceAll('\n', lineEnd))).rejects.toThrow('line 1100003 is not JSON');
});
