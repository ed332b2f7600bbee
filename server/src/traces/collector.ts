import { UserError } from '../base/errors';
import { asList, isRecord, type Values } from '../base/values';
import { claudeCodeFormat } from './formats/claude-code';
import { codex } from './formats/codex';
import { langfuse } from './formats/langfuse';
import { langsmith } from './formats/langsmith';
import { otel } from './formats/otel';
import type { Trace, TraceBuilder } from './trace';

const FORMATS = [claudeCodeFormat, codex, otel, langsmith, langfuse];

/** An agent's entries may be in a list of any name, in an object that somebody put around them. */
function unwrapped(record: Values): Values[] {
  if (FORMATS.some((format) => format.accepts(record))) return [record];
  const isEntry = (item: unknown): boolean => isRecord(item) && (claudeCodeFormat.accepts(item) || codex.accepts(item));
  const entries = Object.values(record)
    .map(asList)
    .find((list) => list.some(isEntry));
  return entries?.filter(isRecord) ?? [record];
}

/** Takes the JSON values of one source, and lets the first that any format knows decide the format. */
export class TraceCollector {
  private builder?: TraceBuilder;
  private count = 0;
  /** The source is a log that an agent appends to. */
  isTranscript = false;
  /** Its last line is still being written. */
  isUnfinished = false;

  constructor(
    private readonly source: string,
    private readonly isWhole = false,
  ) {}

  add(value: unknown): void {
    const records = [value].flat(2).filter(isRecord);
    for (const record of this.builder ? records : records.flatMap(unwrapped)) {
      this.count++;
      const format = this.builder ? undefined : FORMATS.find((each) => each.accepts(record));
      this.isTranscript ||= format === claudeCodeFormat || format === codex;
      this.builder ??= format?.start(this.isWhole);
      this.builder?.add(record);
    }
  }

  finish(): Trace[] {
    if (this.count === 0) throw new UserError(`${this.source} is empty.`);
    if (!this.builder) {
      throw new UserError(
        `${this.source} is not in a known trace format. The supported formats are Claude Code transcripts and ` +
          'stream-json, Langfuse, LangSmith, OpenTelemetry, Jaeger and Codex.',
      );
    }
    const turns = this.builder.finish();
    if (!this.isUnfinished || turns.at(-1)?.answer !== null) return turns;
    if (turns.length === 1)
      throw new UserError(`${this.source} is cut off, or still being written: it has no complete turn.`);
    return turns.slice(0, -1);
  }
}
