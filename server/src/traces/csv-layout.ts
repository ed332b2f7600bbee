import { UserError } from '../base/errors';
import { wordList } from '../base/patterns';
import type { Values } from '../base/values';
import { listOf } from '../base/wording';
import type { CsvLayout } from '../platform/csv';

const MOST_CHARS_ABOVE_HEADER = 8000;

/** The columns that are read, as Langfuse spells them. */
const COLUMNS = wordList(`
  id traceId parentObservationId type name startTime timestamp input output level statusMessage model providedModelName
  tags traceTags
`);

const bare = (name: string): string => name.toLowerCase().replace(/["\s_-]/g, '');
const spell = (name: string): string => COLUMNS.find((known) => bare(known) === bare(name)) ?? name;

const missingColumns = (file: string, names: readonly string[]): UserError =>
  new UserError(`${file} lacks the column ${listOf(names)}. Export it again with all columns.`);

/** Only a tool call needs the column `name`, so an export without tool calls can do without it. */
export function requireToolName(file: string, row: Values): void {
  if (row.type === 'TOOL' && !('name' in row)) throw missingColumns(file, ['name']);
}

/** Finds the header in the start of a file, also below a title or a spreadsheet's `sep=` line. Undefined for JSON. */
export function csvLayoutOf(file: string, start: string): CsvLayout | undefined {
  if (/^\s*[[{]/.test(start)) return undefined;
  for (const { 0: line, index } of start.slice(0, MOST_CHARS_ABOVE_HEADER).matchAll(/[^\r\n]+/g)) {
    for (const delimiter of [',', ';', '\t', '|']) {
      const names = line.split(delimiter).map(spell);
      const isObservations = names.includes('traceId');
      const isTraces = names.includes('id') && names.includes('timestamp');
      if (!isObservations && !isTraces) continue;
      const missing = (isObservations ? ['id', 'type', 'startTime'] : ['tags']).filter((name) => !names.includes(name));
      if (missing.length > 0) throw missingColumns(file, missing);
      return { delimiter, headerOffset: index, spell };
    }
  }
  if (/\.[ct]sv$/i.test(file))
    throw new UserError(`${file} has no header with the column traceId, so it is no CSV export of Langfuse.`);
  return undefined;
}
