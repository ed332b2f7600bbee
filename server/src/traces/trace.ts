import { endsOf } from '../base/secrets';
import { asNumber, type Values } from '../base/values';

export interface ToolCall {
  readonly name: string;
  readonly input: Values;
  /** Also true where the format calls it a success and the output says otherwise. */
  failed: boolean;
  /** The start and the end of what it returned. */
  output?: string;
}

/** One turn of the user's, with all that the agent did for it. `null` means that the format does not record it. */
export interface Trace {
  readonly format: string;
  readonly id?: string;
  /** The LangSmith project that holds it, which its scores must name. */
  readonly projectId?: string;
  readonly prompt: string | null;
  readonly tools: readonly ToolCall[];
  /** Those that really loaded, in the order of their first use. */
  readonly skills: readonly string[];
  readonly answer: string | null;
  readonly time?: string;
  readonly model?: string;
  readonly costUsd?: number;
  /** Why the agent could not do its work, such as a missing login. */
  readonly error?: string;
  /** The records of the turn as lines of JSON, without the prompt. Only a trace from `readWhole` has them. */
  readonly log?: readonly string[];
  /** Reads the turn from its file again, with its log and with unshortened inputs, which are too large to keep. */
  readonly readWhole?: () => Promise<Trace | undefined>;
}

/** Gets the records of one file in their order, and keeps only what a trace needs of them. */
export interface TraceBuilder {
  add(record: Values): void;
  finish(): Trace[];
}

export interface TraceFormat {
  readonly name: string;
  accepts(record: Values): boolean;
  /** With `isWhole`, a format that can do so keeps each turn's log and shortens no input. */
  start(isWhole?: boolean): TraceBuilder;
}

const KEPT_CHARS = 1500;

/** Copies, since a slice would keep the whole of a huge line in memory. */
export function clip(text: string): string {
  if (text.length <= KEPT_CHARS * 2) return text;
  const [start, end] = endsOf(text, KEPT_CHARS);
  return [...start, '\n…\n', ...end].join('');
}

export const clipValues = (values: Values): Values =>
  Object.fromEntries(
    Object.entries(values).map(([key, value]) => [
      key,
      typeof value === 'string' && key !== 'command' ? clip(value) : value,
    ]),
  );

/** Some exports and gateways write numbers as text. */
export function numberOf(value: unknown): number | undefined {
  const number = typeof value === 'string' && value.trim() ? Number(value) : asNumber(value);
  return Number.isFinite(number) ? number : undefined;
}

/** Milliseconds, from ISO text (UTC where it names no zone) or from a number of any usual unit. */
export function timeOf(value: unknown): number | undefined {
  if (typeof value !== 'string' && typeof value !== 'number') return undefined;
  const number = Number(value);
  if (number > 1e17) return number / 1e6; // nanoseconds
  if (number > 1e14) return number / 1e3; // microseconds
  if (number > 1e11) return number;
  if (number > 0) return number * 1e3; // seconds
  const [, whole, fraction = '0', zone = 'Z'] =
    /^(\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d)(\.\d+)? ?(Z|[+-]\d\d:?\d\d)?/.exec(String(value)) ?? [];
  return (whole && Date.parse(whole.replace(' ', 'T') + zone) + Number(fraction) * 1000) || undefined;
}

/** `origin` is a file's name or a service's trace. */
export type SourcedTrace = Trace & { readonly origin: string };

/** A span, an observation or a run, as far as all tracing services agree. */
export interface RawStep {
  readonly id: string;
  readonly traceId: string;
  readonly parentId?: string;
  readonly projectId?: string;
  readonly kind: 'tool' | 'model' | 'other';
  readonly name: string;
  readonly start?: number;
  readonly input?: unknown;
  readonly output?: unknown;
  readonly failed?: boolean;
  readonly error?: string;
  readonly model?: string;
  /** Skills that tags or attributes name. */
  readonly skills?: readonly string[];
}
