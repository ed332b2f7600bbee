export const jsonLines = (...records) =>
  `${records
    .flat()
    .map((record) => JSON.stringify(record))
    .join('\n')}\n`;

let serial = 0;

/** The records of one turn of a Claude Code transcript. A call is `[tool, input, output]`. */
export const turn = (prompt, calls = [], answer = 'Done.') => [
  { type: 'user', message: { role: 'user', content: prompt } },
  ...calls.flatMap(([name, input, content = 'ok']) => [
    { type: 'assistant', message: { content: [{ type: 'tool_use', id: `call-${++serial}`, name, input }] } },
    { type: 'user', message: { content: [{ type: 'tool_result', tool_use_id: `call-${serial}`, content }] } },
  ]),
  { type: 'assistant', message: { content: [{ type: 'text', text: answer }] } },
];

export const LOAD = ['Skill', { skill: 'invoices' }];
export const bash = (command, output) => ['Bash', { command }, output];

const START = (second) => `2026-01-01T00:00:0${second}Z`;
const [ASKED, ANSWERED] = [
  { role: 'user', content: 'Who is overdue?' },
  { role: 'assistant', content: 'Done.' },
];
export const INVENTED = "error: unknown command 'remind'";

/** One turn as each service records it, newest first. */
export const OBSERVATIONS = [
  {
    id: 'c',
    type: 'TOOL',
    name: 'Tool: Bash',
    startTime: START(3),
    input: '{"command":"billing remind"}',
    output: INVENTED,
    parentObservationId: 'a',
  },
  {
    id: 'b',
    type: 'TOOL',
    name: 'Skill',
    startTime: START(2),
    input: '{"input":{"skill":"invoices"}}',
    output: '',
    parentObservationId: 'a',
  },
  {
    id: 'a',
    type: 'SPAN',
    name: 'Turn',
    startTime: START(1),
    input: JSON.stringify(ASKED),
    output: JSON.stringify(ANSWERED),
    parentObservationId: '',
  },
].map((row) => ({ traceId: 't1', ...row }));

export const TRACE_ID = '019a3c52-1111-7000-8000-000000000001';
export const RUNS = [
  {
    id: 'c',
    run_type: 'tool',
    name: 'Bash',
    start_time: START(3),
    inputs: { input: "{'command': 'billing remind'}" },
    outputs: { output: INVENTED },
    parent_run_id: TRACE_ID,
  },
  {
    id: 'b',
    run_type: 'tool',
    name: 'Skill',
    start_time: START(2),
    inputs: { skill: 'invoices' },
    parent_run_id: TRACE_ID,
  },
  {
    id: TRACE_ID,
    run_type: 'chain',
    name: 'Turn',
    start_time: START(1),
    inputs: { messages: [ASKED] },
    outputs: { messages: [ANSWERED] },
  },
].map((run) => ({ trace_id: TRACE_ID, ...run }));
