import { Readable } from 'node:stream';
import { LIMITS } from '../base/limits';

export interface CsvLayout {
  readonly delimiter: string;
  /** How many characters stand before the header. They all are in the first chunk. */
  readonly headerOffset: number;
  /** Gives a column the spelling that its reader knows. */
  readonly spell: (name: string) => string;
}

async function* from(offset: number, text: AsyncIterable<string>): AsyncGenerator<string> {
  let skipped = offset;
  for await (const chunk of text) {
    yield chunk.slice(skipped);
    skipped = 0;
  }
}

/** The rows of a CSV text, by the names in its header. */
export async function* csvRows(
  text: AsyncIterable<string>,
  { delimiter, headerOffset, spell }: CsvLayout,
): AsyncGenerator<unknown> {
  const { parse } = await import('csv-parse');
  const parser = parse({
    delimiter,
    // So that a line of spaces is an empty line.
    ltrim: true,
    record_delimiter: ['\r\n', '\n', '\r'],
    columns: (names: string[]) => names.map((name) => spell(name.trim())),
    skip_empty_lines: true,
    skip_records_with_empty_values: true,
    max_record_size: LIMITS.traceValueChars,
  });
  yield* Readable.from(from(headerOffset, text)).pipe(parser);
}
