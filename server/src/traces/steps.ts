import { groupBy, uniqueBy } from '../base/collections';
import { withAiSdkAttributes } from './ai-sdk';
import { skillsLoaded, withFailureRead } from './calls';
import { answerIn, argumentsOf, callsIn, isErrorResult, outputOf, promptIn, typedCommand } from './messages';
import type { RawStep, ToolCall, Trace } from './trace';

export interface TraceStep extends Omit<RawStep, 'input' | 'output'> {
  readonly prompt?: string;
  readonly answer?: string;
  /** The step as a tool call, in case it is one. */
  readonly call: ToolCall;
  readonly requested: readonly ToolCall[];
}

/** What tracers put around a tool's name to make a span's: `Tool: X`, `tool.X`, `execute_tool X`, `X.tool`. */
const SPAN_AFFIX = /^(?:tool(?:_call)?: ?|tool\.|execute_tool |running tool: )|\.tool$/i;

const toolNameOf = (spanName: string): string => spanName.replace(SPAN_AFFIX, '').trim();

/** Drops the bulk, which is the conversation repeated in each model call. `metadata` holds the span's attributes. */
export function stepOf(raw: RawStep, metadata?: unknown): TraceStep {
  const { input, output, ...step } = withAiSdkAttributes(raw, metadata);
  const isModel = step.kind === 'model';
  const call = {
    name: toolNameOf(step.name),
    input: isModel ? {} : argumentsOf(input),
    failed: Boolean(step.failed) || isErrorResult(output),
    output: isModel ? '' : outputOf(output) || step.error,
  };
  const { messages, ...small } = call.input;
  return {
    ...step,
    call: step.kind === 'tool' || !messages ? call : { ...call, input: small },
    prompt: promptIn(input),
    answer: answerIn(output),
    requested: isModel ? callsIn(output) : [],
  };
}

function traceOf(format: string, id: string, steps: readonly TraceStep[]): Trace {
  const byId = new Map(steps.map((step) => [step.id, step]));
  const parentsOf = (step: TraceStep): TraceStep[] => {
    const parents: TraceStep[] = [];
    for (
      let parent = byId.get(step.parentId ?? '');
      parent && parents.length < 200;
      parent = byId.get(parent.parentId ?? '')
    )
      parents.push(parent);
    return parents;
  };
  const requested = steps.flatMap((step) => step.requested);
  const requestedNames = new Set(requested.map(({ name }) => name));
  const marked = steps.filter(({ kind }) => kind === 'tool');
  // Older traces keep tools as plain spans; a trace without either has only the model's requests.
  const ran =
    marked.length > 0 ? marked : steps.filter(({ kind, call }) => kind === 'other' && requestedNames.has(call.name));
  // Calls that start at the same instant stand in the order in which the model asked for them.
  const placeOf = ({ call }: TraceStep): number => requested.findIndex(({ name }) => name === call.name);
  const inOrder = ran.toSorted((a, b) => (a.start && a.start === b.start ? placeOf(a) - placeOf(b) : 0));
  const tools = (ran.length > 0 ? inOrder.map(({ call }) => call) : requested).map(withFailureRead);

  const isTool = new Set(ran);
  const outermost = steps
    .map((step) => ({ step, parents: parentsOf(step) }))
    .filter(({ step, parents }) => ![step, ...parents].some((each) => isTool.has(each)))
    .sort((a, b) => a.parents.length - b.parents.length);
  const answering = outermost.filter(({ step }) => step.answer);
  const answer = answering.findLast(({ parents }) => parents.length === answering[0]!.parents.length);
  const lastModelText = steps.findLast((step) => step.kind === 'model' && answering.some((each) => each.step === step));
  const prompt = outermost.find(({ step }) => step.prompt)?.step.prompt;
  const command = prompt === undefined ? undefined : typedCommand(prompt);
  const start = steps.find((step) => step.start)?.start;
  return {
    format,
    id,
    prompt: command?.typed ?? prompt ?? null,
    tools,
    skills: skillsLoaded(
      tools,
      command ? [command.name] : [],
      steps.flatMap(({ skills }) => skills ?? []),
    ),
    answer: (answer?.parents.length === 0 ? answer.step : (lastModelText ?? answer?.step))?.answer ?? null,
    time: start && start < 8e15 ? new Date(start).toISOString() : undefined,
    model: steps.find(({ model }) => model)?.model,
    projectId: steps.find(({ projectId }) => projectId)?.projectId,
  };
}

/** Files list steps newest first, or in no order, and may list one twice. */
export function tracesOfSteps(format: string, steps: Iterable<TraceStep>): Trace[] {
  const sorted = uniqueBy(steps, ({ traceId, id }) => `${traceId} ${id}`).sort(
    (a, b) => (a.start ?? 0) - (b.start ?? 0),
  );
  return [...groupBy(sorted, ({ traceId }) => traceId)].map(([id, own]) => traceOf(format, id, own));
}

export function kindOf(isTool: boolean, isModel: boolean, otherwise: TraceStep['kind'] = 'other'): TraceStep['kind'] {
  if (isTool) return 'tool';
  return isModel ? 'model' : otherwise;
}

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
