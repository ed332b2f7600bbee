import { hasFolder, isReadOnly, type SkillEntry } from '../catalog/model';
import { addStarters, addTraces, type CasesUpdate } from '../evals/case-writing';
import { casesOf, isUnfinished } from '../evals/cases';
import { compareResults, comparisonText } from '../evals/compare';
import { htmlReport } from '../evals/report';
import { stepText } from '../evals/trace-text';
import type { Trace } from '../evals/traces/trace';
import { linesOfSource } from '../files/source';
import { exportEvals } from '../node/evals/export';
import { carryOut, planRuns, RUN_DEFAULTS } from '../node/evals/runner';
import { latestResults, saveCases } from '../node/evals/store';
import { readTraces, remoteTraceOf } from '../node/services/access';
import { transcriptsOf } from '../node/trace-files';
import type { Project } from '../project/project';
import { EVAL_RUN_NOTIFICATION, type EvalRunEvent, type SkillCases } from '../protocol';
import { uniqueBy, UserError } from '../text/values';
import { handle, type RequestContext, requireTrust, skillAt } from './requests';

const RECENT_SESSIONS = 10;

function casesOfSkill({ files }: Project, entry: SkillEntry): SkillCases[] {
  if (isReadOnly(entry) || !files.list(entry.baseDir).some(({ name }) => name.startsWith('eval'))) return [];
  try {
    const cases = casesOf(files, entry.baseDir).map((each) => ({
      id: each.id,
      prompt: each.prompt,
      file: each.file,
      line: linesOfSource(files.source(each.file)).position(each.span.start).line,
      isUnfinished: isUnfinished(each),
    }));
    return cases.length > 0 ? [{ file: entry.file, command: entry.command, cases }] : [];
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return [{ file: entry.file, command: entry.command, cases: [], error: error.message }];
  }
}

export function addEvalRequests(context: RequestContext): void {
  const { service, connection } = context;
  const { files } = service;
  let offered: (Trace & { origin: string })[] = [];

  function store(entry: SkillEntry, update: CasesUpdate): { file: string; added: number } {
    saveCases(entry, update);
    service.diskChanged();
    return { file: update.file, added: update.added.length };
  }

  handle(context, 'skillwright/cases', async () => {
    await service.settled();
    const all = service.projects.flatMap((project) =>
      (project.catalog?.entries ?? []).filter(hasFolder).flatMap((entry) => casesOfSkill(project, entry)),
    );
    return uniqueBy(all, ({ file }) => file);
  });
  handle(context, 'skillwright/turns', async ({ file, source, keys }) => {
    const { setup } = (await skillAt(context, file)).project;
    if (source && remoteTraceOf(source)) requireTrust(context);
    // A session that is being written may end in the middle of a line.
    const recent = (): Promise<typeof offered>[] =>
      transcriptsOf(setup.configDir, setup.project)
        .slice(0, RECENT_SESSIONS)
        .map((each) =>
          readTraces(each, {}).then(
            (turns) => turns.reverse(),
            () => [],
          ),
        );
    offered = source ? await readTraces(source, { ...keys, ...process.env }) : (await Promise.all(recent())).flat();
    return offered.map(({ prompt, time, skills, tools, answer }) => ({
      prompt,
      time,
      skills,
      answer,
      steps: tools.map(stepText),
    }));
  });
  handle(context, 'skillwright/addCase', async ({ file, turn, prompt, expect }) => {
    const { entry } = await skillAt(context, file);
    return store(
      entry,
      addTraces(
        files,
        entry.baseDir,
        offered.slice(turn, turn + 1).map((trace) => ({ ...trace, prompt })),
        expect,
      ),
    );
  });
  handle(context, 'skillwright/initCases', async ({ file }) => {
    const { entry } = await skillAt(context, file);
    return store(entry, addStarters(files, entry.baseDir));
  });
  handle(context, 'skillwright/runCases', async ({ file, only, isBaseline, isDryRun, settings }, signal) => {
    requireTrust(context);
    const { project, catalog, entry } = await skillAt(context, file);
    const options = { ...RUN_DEFAULTS, ...settings, command: project.evalCommand(), only, isBaseline, signal };
    const plan = planRuns(files, catalog, entry, options);
    const tell = (event: EvalRunEvent): void => void connection.sendNotification(EVAL_RUN_NOTIFICATION, event);
    if (!isDryRun)
      await carryOut([plan], options, ({ case: id, outcome, failures, error }) =>
        tell({ file, id, outcome, failures, error }),
      );
    return { planned: plan.jobs.length, stopped: plan.results.stopped };
  });
  handle(context, 'skillwright/report', async ({ file }) =>
    htmlReport(latestResults((await skillAt(context, file)).entry, 1)),
  );
  handle(context, 'skillwright/compare', async ({ file }) => {
    const [before, after] = latestResults((await skillAt(context, file)).entry, 2);
    return comparisonText(compareResults(before!, after!));
  });
  handle(context, 'skillwright/export', async ({ file, to, keys }) => {
    requireTrust(context);
    return exportEvals(files, (await skillAt(context, file)).entry, to, { ...keys, ...process.env });
  });
}
