import {
  addCases,
  casesCutShort,
  compareResults,
  comparisonText,
  configuredCommand,
  exportEvals,
  htmlComparison,
  htmlReport,
  initCases,
  latestPair,
  latestResults,
  levelOf,
  listCases,
  loginSettings,
  planRuns,
  privateFilesNote,
  recentTurns,
  remoteTraceOf,
  RUN_DEFAULTS,
  runPlans,
  skillEntryAt,
  summaryOfTurn,
  tracesOf,
  tryPrompt,
  whyNotGraded,
  type AgentOptions,
  type CasesUpdate,
  type LinkOf,
  type LoadedProject,
  type Run,
  type SourcedTrace,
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
  TryRequest,
  TurnsRequest,
  type SavedCases,
} from '../protocol/evals';
import { handle, requireTrust, type RequestContext } from './requests';

const linksInto =
  (file: string): LinkOf =>
  (_skill, line) =>
    `command:skillwright.openLine?${encodeURIComponent(JSON.stringify([file, line]))}`;

const accessOf = (project: LoadedProject): Pick<AgentOptions, 'env' | 'login'> => ({
  env: process.env,
  login: loginSettings(project),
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
    return uniqueBy(projects.flatMap(listCases), ({ file }) => file);
  });
  handle(context, TurnsRequest, async (project, { source, keys }) => {
    if (source && remoteTraceOf(source)) requireTrust(context);
    offered = source ? await tracesOf([source], { ...keys, ...process.env }) : await recentTurns(project);
    return offered.map(summaryOfTurn);
  });
  handle(context, AddCaseRequest, (project, { file, turn, prompt, expect }) => {
    const traces = offered.slice(turn, turn + 1).map((trace) => ({ ...trace, prompt }));
    return saved(addCases(project, skillEntryAt(project, file), traces, expect));
  });
  handle(context, InitCasesRequest, (project, { file }) => saved(initCases(project, skillEntryAt(project, file))));
  handle(context, RunCasesRequest, async (project, { file, only, isBaseline, isDryRun, settings }, signal) => {
    requireTrust(context);
    const command = configuredCommand(project);
    const options = { ...RUN_DEFAULTS, ...settings, command, ...accessOf(project), only, isBaseline, signal };
    const plan = planRuns(project, skillEntryAt(project, file), options);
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
  handle(context, TryRequest, async (project, { prompt, settings }, signal) => {
    requireTrust(context);
    const { trial, traces } = await tryPrompt(project, prompt, {
      ...RUN_DEFAULTS,
      ...settings,
      ...accessOf(project),
      signal,
    });
    offered = traces;
    return trial;
  });
  handle(context, ReportRequest, (project, { file }) =>
    htmlReport(latestResults(skillEntryAt(project, file), 1), linksInto(file)),
  );
  handle(context, CompareRequest, (project, { file }) =>
    comparisonText(compareResults(...latestPair(skillEntryAt(project, file)))),
  );
  handle(context, ComparisonPageRequest, (project, { file }) =>
    htmlComparison(compareResults(...latestPair(skillEntryAt(project, file))), linksInto(file)),
  );
  handle(context, ExportRequest, (project, { file, to, keys }) => {
    requireTrust(context);
    return exportEvals(project, skillEntryAt(project, file), to, { ...keys, ...process.env });
  });
}
