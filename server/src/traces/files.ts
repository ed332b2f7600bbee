import { messageOf, UserError } from '../base/errors';
import { type JsonError, parseJson } from '../base/json';
import { LIMITS } from '../base/limits';
import { LineIndex } from '../base/lines';
import { lazy } from '../base/memo';
import { spanAt } from '../base/span';
import { type CsvLayout, csvRows } from '../platform/csv';
import { disk, streamBytes } from '../platform/disk';
import { decodeSource } from '../platform/source';
import { TraceCollector } from './collector';
import { csvLayoutOf, csvRecordReader } from './csv-layout';
import type { Trace } from './trace';
import { subagentLogsOf } from './transcripts';

const MIB = 2 ** 20;

async function* chunksOf(file: string): AsyncGenerator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  for await (const bytes of streamBytes(file)) {
    if (!decoder) {
      const { encoding } = decodeSource(file, bytes.subarray(0, 64));
      if (encoding === 'binary' || (bytes[0] === 0x1f && bytes[1] === 0x8b))
        throw new UserError(`${file} is binary or compressed. A trace is JSON, JSON Lines or CSV.`);
      decoder = new TextDecoder(encoding.startsWith('utf-16') ? encoding : 'utf-8');
    }
    yield decoder.decode(bytes, { stream: true });
  }
}

/** JSON allows no raw line end inside a string, so this changes no value. */
async function* withLineFeeds(chunks: AsyncIterable<string>): AsyncGenerator<string> {
  let followsReturn = false;
  for await (const chunk of chunks) {
    const rest = followsReturn && chunk.startsWith('\n') ? chunk.slice(1) : chunk;
    followsReturn = chunk.endsWith('\r');
    yield rest.replace(/\r\n?/g, '\n');
  }
}

const tooLarge = (file: string): UserError =>
  new UserError(
    `${file} contains a single JSON value of more than ${LIMITS.traceValueChars / MIB} MiB. Export it as JSON Lines, which is streamed.`,
  );

function notJson(file: string, text: string, firstLine: number, isLast: boolean): UserError {
  const unexplained: JsonError = { span: spanAt(0, 0), reason: 'it cannot be parsed' };
  const { span, reason, isCutOff } = parseJson(text.slice(0, MIB * 4)).error ?? unexplained;
  const opensValue = /^\s*[[{]/.test(text);
  const closesValue = /[\]}]\s*$/.test(text);
  if (isLast && opensValue && (!closesValue || isCutOff))
    return new UserError(
      `${file} is cut off: its JSON ends in the middle, in line ${firstLine + text.trimEnd().split('\n').length - 1}. Export or copy it again.`,
    );
  return new UserError(
    `${file} is not in a known trace format: line ${firstLine + new LineIndex(text.slice(0, MIB * 4)).position(span.start).line} is not JSON (${reason}).`,
  );
}

/** Lines are parsed one by one as long as each is a value. If the first is not, the whole file is one. */
async function readJson(file: string, collector: TraceCollector): Promise<void> {
  let pending = '';
  let line = 0;
  let mode: 'unknown' | 'lines' | 'whole' = 'unknown';
  let broken: { text: string; line: number } | undefined;
  const take = (text: string): boolean => {
    if (!text.trim()) return true;
    if (broken) throw notJson(file, broken.text, broken.line, false);
    let value: unknown;
    try {
      value = JSON.parse(text);
    } catch {
      if (mode !== 'lines' && !collector.isTranscript) return false;
      broken = { text, line: line + 1 };
    }
    collector.add(value);
    mode = 'lines';
    return true;
  };
  for await (const chunk of withLineFeeds(chunksOf(file))) {
    let from = 0;
    for (let end = chunk.indexOf('\n'); end >= 0 && (mode as string) !== 'whole'; end = chunk.indexOf('\n', from)) {
      if (!take(pending + chunk.slice(from, end))) {
        mode = 'whole';
        break;
      }
      pending = '';
      from = end + 1;
      line++;
    }
    pending += chunk.slice(from);
    if (pending.length > LIMITS.traceValueChars) throw tooLarge(file);
  }
  if (!take(pending)) throw notJson(file, pending, line + 1, true);
  // An agent that is still running has not ended its last line yet. An export that stops there is cut off.
  const isBeingWritten = collector.isTranscript && broken?.text === pending;
  if (broken && !isBeingWritten) throw notJson(file, broken.text, broken.line, true);
  collector.isUnfinished ||= isBeingWritten;
}

async function readCsv(file: string, layout: CsvLayout, collector: TraceCollector): Promise<void> {
  const recordOf = csvRecordReader(file);
  try {
    for await (const row of csvRows(chunksOf(file), layout)) collector.add(recordOf(row));
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(`${file} is cut off, or is not valid CSV: ${messageOf(error)}`);
  }
}

async function readInto(file: string, collector: TraceCollector): Promise<void> {
  const status = disk.status(file);
  if (status?.kind !== 'file') throw new UserError(status ? `${file} is not a file.` : `${file} does not exist.`);
  if (status.size > LIMITS.traceBytes)
    throw new UserError(`${file} is larger than ${LIMITS.traceBytes / MIB} MiB, the limit for a trace file. Split it.`);
  let layout: CsvLayout | undefined;
  for await (const start of chunksOf(file)) {
    layout = csvLayoutOf(file, start);
    break;
  }
  await (layout ? readCsv(file, layout, collector) : readJson(file, collector));
}

async function readTurns(file: string, isWhole: boolean): Promise<Trace[]> {
  const collector = new TraceCollector(file, isWhole);
  try {
    for (const each of [file, ...subagentLogsOf(file)]) await readInto(each, collector);
  } catch (error) {
    throw error instanceof RangeError ? new UserError(`${file} nests too deeply to be a trace.`) : error;
  }
  return collector.finish();
}

/** The format is detected from the content. A transcript's subagents are read from the folder beside it. */
export async function readTraceFile(file: string): Promise<Trace[]> {
  const wholeTurns = lazy(() => readTurns(file, true));
  const turns = await readTurns(file, false);
  return turns.map((turn, index) => ({ ...turn, readWhole: async () => (await wholeTurns())[index] }));
}
