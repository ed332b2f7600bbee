import {
  addCases,
  type AgentOptions,
  type AgentView,
  casesCutShort,
  type CasesUpdate,
  compareResults,
  comparisonText,
  configuredCommand,
  estimateOf,
  exportEvals,
  htmlComparison,
  htmlReport,
  initCases,
  latestPair,
  latestResults,
  levelOf,
  type LinkOf,
  listCases,
  loginSettings,
  planRuns,
  planTuning,
  privateFilesNote,
  recentTurns,
  remoteTraceOf,
  type Run,
  RUN_DEFAULTS,
  runPlans,
  saveDrafts,
  skillEntryAt,
  type SourcedTrace,
  summaryOfTurn,
  tracesOf,
  tryPrompt,
  tune,
  type TuningPlan,
  tuningReport,
  TuningStopped,
  whyNotGraded,
} from '../api';
import { uniqueBy } from '../base/collections';
import {
  AddCaseRequest,
  CasesRequest,
  CompareRequest,
  ComparisonPageRequest,
  EvalRunNotification,
  ExportRequest,
  InitCasesRequest,
  ReportRequest,
  RunCasesRequest,
  type SavedCases,
  TryRequest,
  TurnsRequest,
} from '../protocol/evals';
import {
  ReviewDraftsRequest,
  type TuneParams,
  TuneRequest,
  TuningEstimateRequest,
  TuningProgressNotification,
} from '../protocol/tune';
import { handle, type RequestContext, requireTrust } from './requests';

const linksInto =
  (file: string): LinkOf =>
  (_skill, line) =>
    `command:skillwright.openLine?${encodeURIComponent(JSON.stringify([file, line]))}`;

const accessOf = (view: AgentView): Pick<AgentOptions, 'env' | 'login'> => ({
  env: process.env,
  login: loginSettings(view),
});

const tuningPlanOf = (
  view: AgentView,
  { file, settings, candidates, maxChars }: TuneParams,
  signal?: AbortSignal,
): TuningPlan =>
  planTuning(view, skillEntryAt(view, file), {
    ...RUN_DEFAULTS,
    ...settings,
    ...accessOf(view),
    candidates,
    maxChars,
    signal,
  });

export function addEvals(context: RequestContext): void {
  const { workspace, connection } = context;
  let offered: SourcedTrace[] = [];
  // Only an orderly exit ends the agents that are still running.
  for (const signal of ['SIGTERM', 'SIGHUP', 'SIGINT']) process.once(signal, () => process.exit(1));

  function saved({ file, added, maskedNote }: CasesUpdate): SavedCases {
    workspace.diskChanged();
    return { file, added: added.length, maskedNote };
  }

  connection.onRequest(CasesRequest, async () => {
    const projects = await workspace.settledProjects();
    return uniqueBy(
      projects.flatMap(({ primary }) => listCases(primary)),
      ({ file }) => file,
    );
  });
  handle(context, TurnsRequest, async (view, { source, keys }) => {
    if (source && remoteTraceOf(source)) requireTrust(context);
    offered = source ? await tracesOf([source], { ...keys, ...process.env }) : await recentTurns(view);
    return offered.map(summaryOfTurn);
  });
  handle(context, AddCaseRequest, (view, { file, turn, prompt, expect }) => {
    const traces = offered.slice(turn, turn + 1).map((trace) => ({ ...trace, prompt }));
    return saved(addCases(view, skillEntryAt(view, file), traces, expect));
  });
  handle(context, InitCasesRequest, (view, { file }) => saved(initCases(view, skillEntryAt(view, file))));
  handle(context, RunCasesRequest, async (view, { file, only, isBaseline, isDryRun, settings }, signal) => {
    requireTrust(context);
    const command = configuredCommand(view);
    const options = { ...RUN_DEFAULTS, ...settings, command, ...accessOf(view), only, isBaseline, signal };
    const plan = planRuns(view, skillEntryAt(view, file), options);
    const tell = (run: Run, id: string): void => {
      const { prompt, outcome, failures, trace } = run;
      void connection.sendNotification(EvalRunNotification, {
        file,
        id,
        prompt,
        outcome,
        failures: failures.map((failure) => ({ ...failure, level: levelOf(failure) })),
        steps: trace ? summaryOfTurn(trace).steps : [],
        error: run.error ?? (outcome === 'not-graded' ? whyNotGraded(run) : undefined),
      });
    };
    if (!isDryRun) await runPlans([plan], options, { onRun: tell });
    const { stopped } = plan.results;
    return {
      planned: plan.jobs.length,
      note: privateFilesNote([plan]),
      stopped,
      cutShort: stopped ? casesCutShort(plan) : undefined,
    };
  });
  handle(context, TryRequest, async (view, { prompt, settings }, signal) => {
    requireTrust(context);
    const { trial, traces } = await tryPrompt(view, prompt, {
      ...RUN_DEFAULTS,
      ...settings,
      ...accessOf(view),
      signal,
    });
    offered = traces;
    return trial;
  });
  handle(context, TuningEstimateRequest, (view, params) => {
    const plan = tuningPlanOf(view, params);
    return { description: plan.entry.skill.description, estimate: estimateOf(plan) };
  });
  handle(context, TuneRequest, async (view, params, signal) => {
    requireTrust(context);
    const plan = tuningPlanOf(view, params, signal);
    const tuning = await tune(plan, {
      onProgress: (message) => void connection.sendNotification(TuningProgressNotification, { message }),
      async review(drafts) {
        const kept = await connection.sendRequest(ReviewDraftsRequest, { drafts });
        if (!kept) throw new TuningStopped('The review was canceled. No file was changed.');
        return kept;
      },
    });
    const { best, drafts } = tuning;
    const savedCases = drafts.length > 0 ? saved(saveDrafts(view, plan.entry, drafts)) : undefined;
    return { best: best ?? undefined, report: tuningReport(tuning), savedCases };
  });
  handle(context, ReportRequest, (view, { file }) =>
    htmlReport(latestResults(skillEntryAt(view, file), 1), linksInto(file)),
  );
  handle(context, CompareRequest, (view, { file }) =>
    comparisonText(compareResults(...latestPair(skillEntryAt(view, file)))),
  );
  handle(context, ComparisonPageRequest, (view, { file }) =>
    htmlComparison(compareResults(...latestPair(skillEntryAt(view, file))), linksInto(file)),
  );
  handle(context, ExportRequest, (view, { file, to, keys }) => {
    requireTrust(context);
    return exportEvals(view, skillEntryAt(view, file), to, { ...keys, ...process.env });
  });
}
