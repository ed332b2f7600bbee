import { messageOf, UserError } from '../../../base/errors';
import { maskSecrets } from '../../../base/secrets';
import { shorten } from '../../../base/wording';
import type { ServiceName } from '../../../protocol/evals';
import { TraceCollector } from '../../../traces/collector';
import { readTraceFile } from '../../../traces/files';
import type { SourcedTrace } from '../../../traces/trace';
import { statusOf, type Env, type TracingService } from './service';

const HINTS: Partial<Record<number, string>> = {
  401: 'refused the keys. Check them, and that the address is that of their region',
  403: 'does not allow this with these keys',
  404: 'does not know this trace or project',
  429: 'keeps limiting the rate of requests. Try again later',
};

/** Each SDK is large, and is loaded when it is needed. */
const SERVICES: Record<ServiceName, { title: string; load: () => Promise<TracingService> }> = {
  langfuse: { title: 'Langfuse', load: async () => (await import('./langfuse')).langfuse },
  langsmith: { title: 'LangSmith', load: async () => (await import('./langsmith')).langsmith },
};

/** An SDK's error may quote a request, so keys are taken out of it. */
export async function withService<T>(
  name: ServiceName,
  env: Env,
  use: (service: TracingService) => Promise<T>,
): Promise<T> {
  const { title, load } = SERVICES[name];
  try {
    return await use(await load());
  } catch (error) {
    if (error instanceof UserError) throw error;
    const status = statusOf(error) ?? 0;
    if (HINTS[status]) throw new UserError(`${title} ${HINTS[status]} (${status}).`);
    const keys = Object.entries(env).flatMap(([key, value]) => (/^LANG\w+_KEY$/.test(key) && value ? [value] : []));
    const withoutKeys = keys.reduce((text, key) => text.replaceAll(key, '[masked]'), messageOf(error));
    throw new UserError(`The request to ${title} failed: ${shorten(maskSecrets(withoutKeys), 200)}.`);
  }
}

/** `langfuse:ID`, `langsmith:ID`, or the address of a trace's page in either. */
export function remoteTraceOf(source: string): { service: ServiceName; id: string; projectId?: string } | undefined {
  const [, service, id] = /^(langfuse|langsmith):([\w-]+)$/.exec(source) ?? [];
  if (id) return { service: service as ServiceName, id };
  if (!/^https?:\/\//.test(source) || !URL.canParse(source)) return undefined;
  const { pathname, searchParams } = new URL(source);
  const [, projectId, runId] = /\/projects\/p\/([\w-]+)(?:\/r\/([\w-]+))?/.exec(pathname) ?? [];
  const traceId = projectId
    ? (searchParams.get('trace_id') ?? searchParams.get('peeked_trace') ?? runId ?? searchParams.get('peek'))
    : (/\/traces?\/([\w-]+)/.exec(pathname)?.[1] ?? searchParams.get('traceId') ?? searchParams.get('peek'));
  if (!traceId)
    throw new UserError(
      'The URL does not point to a trace. Open the trace and copy its URL, or write langfuse:ID or langsmith:ID.',
    );
  return { service: projectId ? 'langsmith' : 'langfuse', id: traceId, projectId };
}

/** The turns of a file, or of a trace in a service. */
export async function readTraces(source: string, env: Env): Promise<SourcedTrace[]> {
  const remote = remoteTraceOf(source);
  if (!remote)
    return (await readTraceFile(source)).map((trace) => ({ ...trace, origin: source.split(/[\\/]/).at(-1)! }));
  const origin = `${remote.service}:${remote.id}`;
  const collector = new TraceCollector(origin);
  collector.add(await withService(remote.service, env, (service) => service.fetch(remote.id, env, remote.projectId)));
  return collector.finish().map((trace) => ({ ...trace, projectId: trace.projectId ?? remote.projectId, origin }));
}
