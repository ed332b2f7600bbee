import { expect, it } from 'vitest';
import { readTraceFile } from '../../server/src/traces/files';
import { sandbox } from '../support/sandbox';

const read = (...lines: string[]) => readTraceFile(sandbox({ 't.csv': lines.join('\r\n') }).place('t.csv'));

const HEADER = 'id,traceId,type,name,startTime,totalCost';
const READ = 'a,t,TOOL,Read,2026-10-25 14:10:03.500,0.1';
const BASH = 'b,t,TOOL,Bash,2026-10-25 14:10:04.500,0.2';

it.each([
  'Total,,,,,0.3',
  ',,,,,0.3',
  ',Summe,,,,"0,3"',
  'Count,2,2,2,2,2',
  'Latest,,,,2026-10-25 14:10:04.500,',
  'Total,0.3',
  ',,,,UTC,$',
  'Exported on Monday',
  '# one, two, three, four, five, six, seven',
  '```',
  HEADER,
  '   ',
  '\t',
  '\u00a0',
  ' , , ',
  '\u001a',
])('skips the row %j wherever it stands', async (row) => {
  expect(await read(HEADER, row, READ, row, BASH, row)).toMatchObject([
    { id: 't', tools: [{ name: 'Read' }, { name: 'Bash' }] },
  ]);
});

it('makes no turn of the total below a list of traces', async () => {
  const rows = ['id,timestamp,input,tags,totalCost', 't,2026-10-25 14:10:03,Who is late?,[],0.1', 'Total,,,,0.1'];
  expect(await read(...rows)).toMatchObject([{ id: 't', prompt: 'Who is late?' }]);
});

it.each([
  ['b,t,TOOL,Ba', 'data row 2 does not have as many cells as the header'],
  ['8f6d05584ef8aa38,912', 'data row 2 does not have as many cells as the header'],
  ['b,t,TOOL,Bash,2026-10-25 14:10:04.500,0,2', 'data row 2 does not have as many cells as the header'],
  ['b,t,TOOL,Bash,,0.2', 'in data row 2 cannot be read as a date'],
])('reports the damaged record %j', async (row, cause) => {
  await expect(read(HEADER, READ, row)).rejects.toThrow(cause);
});
