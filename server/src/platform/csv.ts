import { Readable } from 'node:stream';
import { LIMITS } from '../base/limits';

export interface CsvLayout {
  readonly delimiter: string;
  /** How many characters stand before the header. They all are in the first chunk. */
  readonly headerOffset: number;
  /** Gives a column the spelling that its reader knows. */
  readonly spell: (name: string) => string;
}

export interface CsvRow {
  /** By the names in the header. The cells that a short row lacks are empty. */
  readonly cells: Readonly<Record<string, string>>;
  /** The header's names are as many as the row's cells. */
  readonly fitsHeader: boolean;
}

async function* from(offset: number, text: AsyncIterable<string>): AsyncGenerator<string> {
  let skipped = offset;
  for await (const chunk of text) {
    yield chunk.slice(skipped);
    skipped = 0;
  }
}

/** The rows of a CSV text below its header. A row may have more or fewer cells than the header has names. */
export async function* csvRows(
  text: AsyncIterable<string>,
  { delimiter, headerOffset, spell }: CsvLayout,
): AsyncGenerator<CsvRow> {
  const { parse } = await import('csv-parse');
  const parser = parse({
    delimiter,
    // So that a line of spaces is an empty line.
    ltrim: true,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    skip_empty_lines: true,
    skip_records_with_empty_values: true,
    max_record_size: LIMITS.traceValueChars,
  });
  let names: string[] | undefined;
  for await (const row of Readable.from(from(headerOffset, text)).pipe(parser) as AsyncIterable<string[]>) {
    if (!names) names = row.map((name) => spell(name.trim()));
    else
      yield {
        cells: Object.fromEntries(names.map((name, index) => [name, row[index] ?? ''])),
        fitsHeader: row.length === names.length,
      };
  }
}
