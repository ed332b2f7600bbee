import { expect, it } from 'vitest';
import { readTraceFile } from '../../server/src/traces/files';
import { sandbox } from '../support/sandbox';

/** An export with two calls, the newest first. */
function read(later: string, earlier: string) {
  const text = `id;traceId;type;name;startTime\nb;t;TOOL;Bash;${later}\n  \na;t;TOOL;Read;${earlier}\n`;
  return readTraceFile(sandbox({ 't.csv': text }).place('t.csv'));
}

it.each([
  '2026-10-25 14:10:0#.500000',
  '2026-10-25T16:10:0#.5+02:00',
  '2026/10/25 14:10:0#.500',
  '25.10.2026 14:10:0#,500',
  '25/10/2026 14:10:0#.5',
  '10/25/26 2:10:0#.500 PM',
  '25-Oct-26 14:10:0#.5',
  'October 25, 2026 2:10:0#.5 PM',
  '179293740#500',
])('orders the steps by times like %s', async (form) => {
  expect(await read(form.replace('#', '4'), form.replace('#', '3'))).toMatchObject([
    { time: '2026-10-25T14:10:03.500Z', tools: [{ name: 'Read' }, { name: 'Bash' }] },
  ]);
});

it("reads a spreadsheet's day numbers", async () => {
  expect(await read('46320,75', '46320,5')).toMatchObject([
    { time: '2026-10-25T12:00:00.000Z', tools: [{ name: 'Read' }, { name: 'Bash' }] },
  ]);
});

it.each([
  ['10/12/2026 09:10:04', 'row 1 does not show which number is the day'],
  ['10:04.1', 'row 1 cannot be read'],
  ['1.79E+12', 'row 1 cannot be read'],
  ['', 'row 1 cannot be read'],
  ['25.10.2026 14:10', 'row 2 is rounded'],
  ['2026-10-25 14:10:04', 'row 2 is rounded'],
])('refuses to guess the order from "%s"', async (time, cause) => {
  await expect(read(time, time)).rejects.toThrow(`the startTime "${time}" in data ${cause}`);
});
