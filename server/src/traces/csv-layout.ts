import { UserError } from '../base/errors';
import { wordList } from '../base/patterns';
import type { Values } from '../base/values';
import { listOf, quoted } from '../base/wording';
import type { CsvLayout, CsvRow } from '../platform/csv';
import { timeOf } from './trace';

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
function requireToolName(file: string, row: Values): void {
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
    throw new UserError(`${file} is not a Langfuse CSV export, because its header has no traceId column.`);
  return undefined;
}

// Steps are ordered by their start times, and a spreadsheet that saves an export again rewrites those in its own style.

const DAY_MS = 86_400_000;
/** Spreadsheets count days from this one. */
const SERIAL_EPOCH = Date.UTC(1899, 11, 30);
const SERIAL_DATE = /^[3-7]\d{4}[.,]\d+$/;
const EPOCH_NUMBER = /^\d{10,}(?:\.\d+)?$/;
const DATE_AND_TIME = new RegExp(
  [
    /^(\d{1,4})([./-]) ?(\d\d?)\2 ?(\d{1,4})\.?,?[T\s]+/, // the date, in any order
    /(\d\d?):(\d\d)(?::(\d\d)([.,]\d+)?)?/, // the time, perhaps without seconds
    /\s*([AP]M)?\s*(?:UTC|GMT)?(Z|[+-]\d\d(?::?\d\d)?)?$/,
  ]
    .map(({ source }) => source)
    .join(''),
  'i',
);

const MONTHS = wordList('jan feb mar apr may jun jul aug sep oct nov dec');

/** `12 Oct 2026`, `12-Oct-26` and `Oct 12, 2026` become dates with dots. */
function withMonthNumber(cell: string): string {
  return cell
    .replace(/^([a-z]+)\.? (\d\d?),? /i, '$2 $1 ')
    .replace(
      /^(\d\d?)\.?[ -]([a-z]{3})[a-z]*\.?[ -]/i,
      (_, day: string, month: string) => `${day}.${MONTHS.indexOf(month.toLowerCase()) + 1}.`,
    );
}

/** The times that a cell may mean: none if it is unreadable, two if its day and month could be swapped. */
function readingsOf(cell: string): number[] {
  if (SERIAL_DATE.test(cell)) return [SERIAL_EPOCH + Math.round(Number(cell.replace(',', '.')) * DAY_MS)];
  if (EPOCH_NUMBER.test(cell)) return [timeOf(cell)!];
  const [, first, separator, second = '', third = '', hour, minute, seconds = '00', fraction = '', half, zone = 'Z'] =
    DATE_AND_TIME.exec(withMonthNumber(cell)) ?? [];
  if (!first) return [];
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
  const offset = zone.length === 3 ? `${zone}:00` : zone;
  const clock = `${String(hours).padStart(2, '0')}:${minute}:${seconds}${fraction.replace(',', '.')}${offset}`;
  const at = (year: string, month: string, day: string): number[] => {
    const time = timeOf(`${year.padStart(4, '20')}-${month.padStart(2, '0')}-${day.padStart(2, '0')}T${clock}`);
    return time ? [time] : [];
  };
  if (first.length === 4) return at(first, second, third);
  // Where dates are written with dots, the day always comes first.
  const monthFirst = separator === '.' || Number(first) === Number(second) ? [] : at(third, first, second);
  return [...at(third, second, first), ...monthFirst];
}

const hasMilliseconds = (cell: string): boolean => /:\d\d[.,]\d\d|[.,]\d{8}|^\d{13}/.test(cell);

const OBSERVATION_TYPE = /^(?:SPAN|GENERATION|EVENT|AGENT|TOOL|CHAIN|RETRIEVER|EVALUATOR|EMBEDDING|GUARDRAIL)$/;

/**
 * Tells the export's own rows from those that people add, such as a total, a row of units, a note or a second header.
 * One sign is enough, so that a record with a damaged cell is reported and not left out.
 */
function isExported({ id, traceId, type = '', startTime, timestamp, tags = '' }: CsvRow['cells']): boolean {
  const hasTime = readingsOf((startTime ?? timestamp ?? '').trim()).length > 0;
  const isId = (cell = ''): boolean => /^[\da-f][\da-f-]{15,}$/i.test(cell);
  return (
    OBSERVATION_TYPE.test(type.trim()) ||
    isId(id) ||
    isId(traceId) ||
    tags.startsWith('[') ||
    (hasTime && Boolean(traceId ?? id))
  );
}

/**
 * Turns the rows of one file into Langfuse's records, with their times in milliseconds. It gives nothing for a row that
 * is no record, and refuses times from which the order of the steps cannot be told.
 */
export function csvRecordReader(file: string): (row: CsvRow) => Values | undefined {
  const roundedStarts = new Set<string>();
  let count = 0;
  return ({ cells: row, fitsHeader }) => {
    count++;
    if (!isExported(row)) return undefined;
    if (!fitsHeader)
      throw new UserError(
        `${file} is cut off, or is not valid CSV: data row ${count} does not have as many cells as the header.`,
      );
    requireToolName(file, row);
    const column = 'startTime' in row ? 'startTime' : 'timestamp';
    const cell = String(row[column]).trim();
    const refuse = (problem: string): UserError =>
      new UserError(
        `${file}: the ${column} ${quoted(cell)} in data row ${count} ${problem}. A spreadsheet may have rewritten the dates. Use the original export, or format the column as yyyy-mm-dd hh:mm:ss.000.`,
      );
    const [time, otherTime] = readingsOf(cell);
    if (time === undefined) throw refuse('cannot be read as a date and time');
    if (otherTime !== undefined) throw refuse('does not show which number is the day and which the month');
    if (column === 'startTime' && !hasMilliseconds(cell)) {
      // Only the order among tool calls, and among model calls, is used.
      const start = JSON.stringify([row.traceId, row.type, time]);
      if (roundedStarts.has(start)) throw refuse('is rounded, so the order of the steps is lost');
      roundedStarts.add(start);
    }
    return { ...row, [column]: time };
  };
}
