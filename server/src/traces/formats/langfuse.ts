import { asList, asRecord, asString, asStrings, isRecord, type Values } from '../../base/values';
import { decoded } from '../messages';
import { kindOf, stepOf, tracesOfSteps, type TraceStep } from '../steps';
import { timeOf, type TraceFormat } from '../trace';

const isObservation = (row: Values): boolean => 'traceId' in row && 'startTime' in row && 'type' in row;
const isTraceRow = (row: Values): boolean =>
  'id' in row && 'timestamp' in row && ('tags' in row || 'observations' in row);

function skillsTagged({ tags, traceTags }: Values): string[] {
  return asStrings(decoded(tags ?? traceTags)).flatMap((tag) => /^(?:subagent-)?skill:(.+)/.exec(tag)?.[1] ?? []);
}

const observationStep = (row: Values): TraceStep =>
  stepOf(
    {
      id: String(row.id),
      traceId: String(row.traceId),
      parentId: asString(row.parentObservationId) || String(row.traceId),
      kind: kindOf(row.type === 'TOOL' || (asString(row.name) ?? '').startsWith('Tool: '), row.type === 'GENERATION'),
      name: asString(row.name) ?? '',
      start: timeOf(row.startTime),
      input: row.input,
      output: row.output,
      failed: row.level === 'ERROR',
      error: asString(row.statusMessage),
      model: asString(row.model ?? row.providedModelName),
      skills: skillsTagged(row),
    },
    row.metadata,
  );

/** The trace's own input and output stand above all its observations. */
const traceStep = (row: Values): TraceStep =>
  stepOf({
    id: String(row.id),
    traceId: String(row.id),
    kind: 'other',
    name: '',
    start: timeOf(row.timestamp),
    input: row.input,
    output: row.output,
    skills: skillsTagged(row),
  });

function rowsOf(record: Values): Values[] {
  const inner = [
    record.trace,
    ...asList(record.data),
    ...asList(asRecord(record.session).traces ?? record.traces),
    ...asList(record.observations),
  ].filter(isRecord);
  return [record, ...inner.flatMap((row) => [row, ...asList(row.observations).filter(isRecord)])].filter(
    (row) => isObservation(row) || isTraceRow(row),
  );
}

export const langfuse: TraceFormat = {
  name: 'langfuse',
  accepts: (record) => rowsOf(record).length > 0,
  start() {
    const steps: TraceStep[] = [];
    return {
      add: (record) =>
        rowsOf(record).forEach((row) => steps.push(isObservation(row) ? observationStep(row) : traceStep(row))),
      finish: () => tracesOfSteps('langfuse', steps),
    };
  },
};
