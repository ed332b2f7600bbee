import fc from 'fast-check';
import { expect, it } from 'vitest';
import { TraceCollector } from '../../server/src/traces/collector';
import { readTraceFile } from '../../server/src/traces/files';
import { sandbox } from '../support/sandbox';
import { bash, INVENTED, jsonLines, LOAD, OBSERVATIONS, RUNS, turn } from '../support/traces';

const read = (content, more = {}) => readTraceFile(sandbox({ 't.jsonl': content, ...more }).place('t.jsonl'));
const TRANSCRIPT = jsonLines({ type: 'summary' }, turn('Who is overdue?', [LOAD, bash('billing remind', INVENTED)]));
const span = (spanId, attributes) => ({
  traceId: 't',
  spanId,
  parentSpanId: spanId === '1' ? '' : '1',
  name: 'x',
  startTimeUnixNano: `170000000${spanId}000000000`,
  attributes: Object.entries(attributes).map(([key, stringValue]) => ({ key, value: { stringValue } })),
});
const tool = (name, input, output = '') => ({
  'openinference.span.kind': 'TOOL',
  'tool.name': name,
  'input.value': JSON.stringify(input),
  'output.value': output,
});
const SPANS = [
  span('3', tool('Bash', { command: 'billing remind' }, INVENTED)),
  span('2', tool(...LOAD)),
  span('1', { 'input.value': 'Who is overdue?', 'output.value': 'Done.' }),
];
const COLUMNS = Object.keys(OBSERVATIONS[0]);

it.each([
  ['a transcript', TRANSCRIPT],
  ['a transcript saved by Windows', Buffer.from(`\ufeff${TRANSCRIPT.replaceAll('\n', '\r\n')}`, 'utf16le')],
  ['a transcript whose lines end in CR', TRANSCRIPT.replaceAll('\n', '\r')],
  ['Langfuse', JSON.stringify({ data: OBSERVATIONS }, null, 2)],
  [
    'Langfuse as CSV',
    [COLUMNS, ...OBSERVATIONS.map((row) => COLUMNS.map((key) => row[key]))]
      .map((cells) => cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join())
      .join('\n'),
  ],
  ['LangSmith', jsonLines(RUNS)],
  ['OpenTelemetry', JSON.stringify({ resourceSpans: [{ scopeSpans: [{ spans: SPANS }] }] })],
])('reads %s, and sees the failure that is not flagged', async (_, content) => {
  expect(await read(content)).toMatchObject([
    {
      prompt: 'Who is overdue?',
      skills: ['invoices'],
      answer: 'Done.',
      tools: [
        { name: 'Skill', failed: false },
        { name: 'Bash', input: { command: 'billing remind' }, failed: true },
      ],
    },
  ]);
});

it('takes a read of SKILL.md for loading, and a search or a failed read for none', async () => {
  const ran = (command, code) => ({
    type: 'item.completed',
    item: { type: 'command_execution', command: `/bin/bash -lc '${command}'`, exit_code: code },
  });
  const [{ prompt, skills }] = await read(
    jsonLines(
      { type: 'turn.started' },
      ran('grep x a/SKILL.md', 0),
      ran('cat b/SKILL.md', 1),
      ran('sed -n 1,9p c/SKILL.md', 0),
    ),
  );
  expect([prompt, skills]).toEqual([null, ['c']]);
});

it("knows typed skills, skips built-ins, and adds a subagent's steps", async () => {
  const typed = (name) => `<command-name>/${name}</command-name>\n<command-args>March</command-args>`;
  const subagent = jsonLines(turn('Task', [['Read', {}]], 'Inner').map((record) => ({ ...record, isSidechain: true })));
  const traces = await read(jsonLines(turn(typed('clear'))[0], turn(typed('audit'))), {
    't/subagents/a.jsonl': subagent,
  });
  expect(traces).toMatchObject([
    { prompt: '/audit March', skills: ['audit'], tools: [{ name: 'Read' }], answer: 'Done.' },
  ]);
});

it.each([
  [TRANSCRIPT.slice(0, -20), 'cut off'],
  [JSON.stringify({ data: OBSERVATIONS }, null, 2).slice(0, 300), 'cut off'],
  ['{"a": 1}', 'not in a known trace format'],
  ['plain text', 'not JSON'],
  ['', 'empty'],
])('names the cause: %#', (content, cause) => expect(read(content)).rejects.toThrow(cause));

it('never throws on odd values in a known format', () => {
  fc.assert(
    fc.property(
      fc.constantFrom(OBSERVATIONS[0], RUNS[0], SPANS[0], ...turn('a', [LOAD])),
      fc.nat(),
      fc.jsonValue(),
      (record, index, value) => {
        const collector = new TraceCollector('x');
        collector.add([record, { ...record, [Object.keys(record)[index % Object.keys(record).length]]: value }]);
        expect(collector.finish()).toBeInstanceOf(Array);
      },
    ),
    { seed: 1, numRuns: 1000 },
  );
});

it('keeps the calls of turns that a gateway numbers alike', async () => {
  const entries = [turn('One', [LOAD]), turn('Two', [LOAD])]
    .flat()
    .map((entry, line) => ({ ...entry, sessionId: 's', uuid: `line-${line}` }));
  const turns = await read(jsonLines(entries).replace(/call-\d+/g, 'call-0'));
  expect(turns.map(({ skills }) => skills)).toEqual([['invoices'], ['invoices']]);
});
