import { groupBy, unique } from '../../base/collections';
import { messageOf, UserError } from '../../base/errors';
import { parseJson } from '../../base/json';
import { maskSecrets } from '../../base/secrets';
import { asRecord } from '../../base/values';
import { countOf, listOf } from '../../base/wording';
import type { Entry } from '../../catalog/model';
import { isNameOf } from '../../catalog/names';
import { inTemporaryFolder } from '../../platform/temporary';
import type { Trial } from '../../protocol/evals';
import { skillsLoaded } from '../../traces/calls';
import { claudeCodeFormat } from '../../traces/formats/claude-code';
import type { SourcedTrace, Trace } from '../../traces/trace';
import type { AgentView } from '../../workspace/project';
import { type AgentOptions, runAgent } from './agent';
import { competitorsIn, layOut, openStage } from './stage';

export interface TrialOptions extends Omit<AgentOptions, 'command'> {
  readonly runs: number;
  readonly jobs: number;
  readonly maxCostUsd: number;
}

/** Tools that only read, no hooks, and no commands from a skill's body. */
const HARMLESS = {
  flags: ['--tools=Skill,Read,Glob,Grep'],
  settings: { disableAllHooks: true, disableSkillShellExecution: true },
};
const MOST_TURNS = 5;

const entryNamed = (entries: readonly Entry[], name: string): Entry | undefined =>
  entries.find(({ command }) => command === name) ?? entries.find((entry) => isNameOf(entry, name));

/** A call for one of ours is enough. Any other name may be made up, which only the call's result shows. */
function firstSkill({ tools }: Trace, ours: readonly Entry[]): string | undefined {
  return tools
    .filter(({ name }) => name === 'Skill')
    .flatMap((call) =>
      skillsLoaded([{ ...call, failed: false }], []).flatMap(
        (name) => entryNamed(ours, name)?.command ?? (call.output === undefined || call.failed ? [] : name),
      ),
    )[0];
}

function untilOneLoads(ours: readonly Entry[]): (line: string) => boolean {
  const session = claudeCodeFormat.start();
  return (line) => {
    session.add(asRecord(parseJson(line).value));
    return session.finish().some((trace) => firstSkill(trace, ours) !== undefined);
  };
}

/** Where several skills have one name, the level says which of them is meant. */
function nameOf({ catalog }: AgentView, { command, file }: Trial['fired'][number]): string {
  const namesakes = catalog.entries.filter((entry) => entry.command === command);
  const own = namesakes.find((entry) => entry.file === file && entry.level !== 'workspace');
  return own && namesakes.length > 1 ? `${command} (${own.level})` : command;
}

function sentenceOf(view: AgentView, fired: Trial['fired'], runs: number): string {
  const all = countOf(runs, 'run');
  if (fired.length === 0) return `No skill loaded in ${all}.`;
  const parts = fired.map(
    (each, index) => `${nameOf(view, each)} ${index === 0 ? `loaded in ${each.runs} of ${all}` : `in ${each.runs}`}`,
  );
  const none = fired.reduce((rest, each) => rest - each.runs, runs);
  return `${listOf([...parts, ...(none > 0 ? [`no skill in ${none}`] : [])])}.`;
}

export type TrialRunner = (
  prompt: string,
  options: TrialOptions,
  limits: { readonly budgetUsd: number; readonly runsToEnd?: boolean },
) => Promise<SourcedTrace>;

/** Makes single runs in which all skills compete. A trace has only the first skill that loaded. */
export function trialRunner(view: AgentView): TrialRunner {
  const ours = competitorsIn(view);
  const stage = openStage(view);
  return (prompt, options, { budgetUsd, runsToEnd }) =>
    inTemporaryFolder(async (root) => {
      const { task } = layOut(root, stage, ['Skill']);
      const { trace } = await runAgent(options, {
        ...task,
        prompt,
        maxTurns: MOST_TURNS,
        budgetUsd,
        flags: HARMLESS.flags,
        settings: { ...task.settings, ...HARMLESS.settings },
        isEnough: runsToEnd ? undefined : untilOneLoads(ours),
      });
      if (trace.error) throw new UserError(trace.error);
      const skill = firstSkill(trace, ours);
      return { ...trace, skills: skill ? [skill] : [], origin: 'try' };
    });
}

/** Lets all skills compete for a prompt, and ends each run as soon as one loads. */
export async function tryPrompt(
  view: AgentView,
  prompt: string,
  options: TrialOptions,
): Promise<{ trial: Trial; traces: SourcedTrace[] }> {
  if (!prompt.trim()) throw new UserError('The prompt is empty.');
  const ours = competitorsIn(view);
  const typed = /^\s*\/(\S+)/.exec(prompt)?.[1];
  if (typed && (view.catalog.lookUp(typed) ?? entryNamed(ours, typed)))
    throw new UserError(
      `Typing /${typed} always loads that skill, so there is nothing to test. Write the request in plain words.`,
    );
  const run = trialRunner(view);
  const traces: SourcedTrace[] = [];
  const errors: string[] = [];
  let left = options.runs;
  async function work(): Promise<void> {
    while (left-- > 0 && errors.length === 0) {
      try {
        traces.push(await run(prompt, options, { budgetUsd: options.maxCostUsd / options.runs }));
      } catch (error) {
        errors.push(maskSecrets(messageOf(error)));
      }
    }
  }
  await Promise.all(Array.from({ length: options.jobs }, work));
  if (traces.length === 0) throw new UserError(errors[0]!);

  const loaded = traces.flatMap(({ skills }) => skills);
  const fired = [...groupBy(loaded, (command) => command)]
    .map(([command, own]) => ({ command, runs: own.length, file: entryNamed(ours, command)?.file }))
    .sort((a, b) => b.runs - a.runs);
  const runs = traces.length;
  return { trial: { prompt, sentence: sentenceOf(view, fired, runs), runs, fired, errors: unique(errors) }, traces };
}
