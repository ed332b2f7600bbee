import { skillsLoaded, withFailureRead } from './calls';
import type { ToolCall, Trace } from './trace';

type Mutable<T> = { -readonly [Key in keyof T]: T[Key] };

/** A turn of a format that is read from its start to its end. */
export interface Turn extends Mutable<Omit<Trace, 'format' | 'tools' | 'skills' | 'log'>> {
  log?: string[];
  readonly calls: (ToolCall & { readonly at?: number })[];
  readonly typed: string[];
}

export const newTurn = (fields: Partial<Turn> = {}): Turn => ({
  prompt: null,
  answer: null,
  calls: [],
  typed: [],
  ...fields,
});

export function traceOfTurn(format: string, { calls, typed, ...rest }: Turn): Trace {
  const inOrder = calls.toSorted((a, b) => (a.at ?? 0) - (b.at ?? 0));
  const tools = inOrder.map(({ name, input, failed, output }) => withFailureRead({ name, input, failed, output }));
  return { format, ...rest, tools, skills: skillsLoaded(tools, typed) };
}
