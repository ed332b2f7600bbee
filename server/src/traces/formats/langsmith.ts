import { asList, asRecord, asString, asStrings, isRecord, type Values } from '../../base/values';
import { kindOf, stepOf, tracesOfSteps, type TraceStep } from '../steps';
import { timeOf, type TraceFormat } from '../trace';

function runsOf(record: Values): Values[] {
  const isRun = 'run_type' in record || (record.operation === 'patch' && 'id' in record);
  const below = [record.runs, record.items, record.child_runs, record.post, record.patch]
    .flatMap(asList)
    .filter(isRecord);
  return [
    ...(isRun ? [record] : []),
    ...below.flatMap((run) => (asList(record.patch).includes(run) ? [run] : runsOf(run))),
  ];
}

/** LangSmith's wrapper for Vercel's AI SDK records both arguments of a tool's `execute`: its input and the context. */
function inputOf({ inputs }: Values): unknown {
  const [input, context] = asList(asRecord(inputs).args);
  return 'toolCallId' in asRecord(context) ? input : inputs;
}

function runStep(run: Values, id: string, known: TraceStep | undefined): TraceStep {
  const type = asString(run.run_type)?.toLowerCase();
  const metadata = asRecord(run.metadata ?? run.custom_metadata ?? asRecord(run.extra).metadata);
  const parents = asStrings(run.parent_run_ids);
  const step = stepOf(
    {
      id,
      traceId:
        asString(run.trace_id) ??
        known?.traceId ??
        parents[0] ??
        asString(run.dotted_order)?.split('.')[0]?.split('Z')[1] ??
        '',
      parentId: asString(run.parent_run_id) ?? parents.at(-1) ?? known?.parentId,
      projectId: asString(run.project_id ?? run.session_id) ?? known?.projectId,
      kind: kindOf(type === 'tool', type === 'llm', known?.kind),
      name: asString(run.name) ?? known?.name ?? '',
      start: timeOf(run.start_time) ?? known?.start,
      input: inputOf(run),
      output: run.outputs,
      failed: Boolean(run.error) || asString(run.status)?.toLowerCase() === 'error',
      error: asString(run.error),
      model: asString(metadata.ls_model_name) ?? known?.model,
      skills: [...asStrings(metadata.ls_skill_name), ...(known?.skills ?? [])],
    },
    metadata,
  );
  if (!known) return step;
  // Recorded traffic has a run's start and its end in two rows.
  const asked = run.inputs ? step : known;
  const ended = run.outputs || run.error ? step : known;
  return {
    ...step,
    prompt: asked.prompt,
    answer: ended.answer,
    requested: ended.requested,
    call: { ...ended.call, name: step.call.name, input: asked.call.input },
  };
}

export const langsmith: TraceFormat = {
  name: 'langsmith',
  accepts: (record) => runsOf(record).length > 0,
  start() {
    const steps = new Map<string, TraceStep>();
    return {
      add(record) {
        for (const run of runsOf(record)) {
          const id = String(run.id ?? run.run_id);
          steps.set(id, runStep(run, id, steps.get(id)));
        }
      },
      finish: () => tracesOfSteps('langsmith', steps.values()),
    };
  },
};
