// `tune` measures a skill's description and some candidates on the same prompts, with all other skills competing.
// `prompts` collects the prompts, `questions` has the agent draft cases and propose descriptions, `descriptions` puts a
// candidate into a copy of the project, `measuring` runs the agent on it, and `verdict` compares the outcomes.
import { unique } from '../../../base/collections';
import { UserError } from '../../../base/errors';
import { countOf } from '../../../base/wording';
import { type EvalCase, promptsOf } from '../../../cases/case';
import type { Entry, SkillEntry } from '../../../catalog/model';
import { closestTo } from '../../../lint/descriptions/overlaps';
import { possibleLanguages } from '../../../prose/detect';
import type { DraftCase, TuningGoal } from '../../../protocol/tune';
import type { AgentView } from '../../../workspace/project';
import { addDrafts } from '../case-writing';
import { runnableCases } from '../cases';
import { competitorsIn } from '../stage';
import { requireOwn } from '../store';
import type { TrialOptions } from '../trial';
import { descriptionPlan, objectionTo, textWithDescription, viewWithText } from './descriptions';
import { Meter, type Outcomes } from './measuring';
import { casesBehind, heldOut, type Prompt, type Prompts, promptsFor } from './prompts';
import { draftCases, MOST_PROPOSALS, proposeDescriptions } from './questions';
import type { Candidate, Tuning } from './report';
import { type Contest, failuresIn, passedOnlyIn, type Verdict, verdictOn, wins } from './verdict';

const FEWEST_CASES = 8;
/** Drafts fill the cases up to this many, since the agent's proposals are judged on only half of them. */
const CASES_WITH_DRAFTS = 20;

export interface TuningOptions extends TrialOptions, TuningGoal {}

/** What is settled before anything is spent. */
export interface TuningPlan {
  readonly view: AgentView;
  readonly entry: SkillEntry;
  readonly options: TuningOptions;
  /** The most similar first. */
  readonly rivals: readonly Entry[];
  readonly cases: readonly EvalCase[];
  readonly prompts: Prompts;
  readonly candidates: readonly string[];
  readonly draftsWanted: number;
  readonly mostRuns: number;
}

export interface TuningListener {
  /** Returns the drafts that the author keeps. */
  review(drafts: readonly DraftCase[]): Promise<readonly DraftCase[]>;
  onProgress(message: string): void;
}

function rivalsOf(view: AgentView, { file, command, skill }: SkillEntry): Entry[] {
  const { agent, catalog, files } = view;
  const isOwn = (entry: Entry): boolean => files.realPath(entry.file) === files.realPath(file);
  const competitors = competitorsIn(view);
  const listed = competitors.find(isOwn);
  if (!listed || agent.listing(catalog).lineOf.get(listed)?.isNameOnly)
    throw new UserError(
      `The model does not see the description of ${command} at start-up, so no wording would change anything. The skill may be manual-only, name-only, shadowed or limited by "paths".`,
    );
  if (!skill.description) throw new UserError(`${command} has no description to compare with. Write one first.`);
  const closest = [catalog, catalog.asInstalled()]
    .flatMap((each) => closestTo(each, listed, Infinity))
    .flatMap(({ other }) => competitors.find((entry) => entry.file === other.file) ?? []);
  return unique([...closest, ...competitors]).filter((entry) => !isOwn(entry));
}

export function planTuning(opened: AgentView, entry: SkillEntry, options: TuningOptions): TuningPlan {
  requireOwn(entry);
  // The candidates get copies of the project too, so all descriptions meet the same rivals.
  const view = viewWithText(opened, entry.file, entry.skill.text);
  const rivals = rivalsOf(view, entry);
  // A file that cannot be written must show before anything is spent.
  descriptionPlan(opened, entry, entry.skill.description);
  const candidates = unique(options.candidates?.map((text) => text.trim()) ?? []);
  if (candidates.includes('')) throw new UserError('A candidate is empty. Give the description to test.');

  const cases = runnableCases(view, entry);
  const prompts = promptsFor(view, cases, rivals);
  const usable = casesBehind(prompts.own).length;
  const draftsWanted = usable < FEWEST_CASES ? CASES_WITH_DRAFTS - usable : 0;
  const descriptions = 1 + (candidates.length || MOST_PROPOSALS);
  const mostRuns = (prompts.own.length + draftsWanted + prompts.ofRivals.length) * descriptions * options.runs;
  return { view, entry, options, rivals, cases, prompts, candidates, draftsWanted, mostRuns };
}

export function estimateOf({ options, prompts, candidates, draftsWanted, mostRuns }: TuningPlan): string {
  const drafting = `The skill has fewer than ${FEWEST_CASES} cases, so the agent first drafts up to ${draftsWanted} for you to review. `;
  const others = candidates.length > 0 ? countOf(candidates.length, 'candidate') : `up to ${MOST_PROPOSALS} proposals`;
  return (
    `${draftsWanted > 0 ? drafting : ''}This takes at most ${countOf(mostRuns, 'run')} with ${options.claude}, and the cost limit is $${options.maxCostUsd}. ` +
    `It tests the current description and ${others} on ${countOf(prompts.own.length + draftsWanted, 'prompt')} of this skill ` +
    `and ${prompts.ofRivals.length} of other skills, with up to ${countOf(options.runs, 'run')} per prompt.`
  );
}

function isInOtherLanguage(text: string, present: string): boolean {
  const [own, wanted] = [possibleLanguages(text), possibleLanguages(present)];
  return own.length > 0 && wanted.length > 0 && !own.some((language) => wanted.includes(language));
}

/** The project with this description, or why it is not worth a run. */
function viewWithCandidate({ view, entry, options, candidates }: TuningPlan, description: string): AgentView | string {
  const { maxChars = Infinity } = options;
  if (description === entry.skill.description) return 'It is the same as the current description.';
  if (description.length > maxChars) return `It is longer than ${countOf(maxChars, 'character')}.`;
  if (candidates.length === 0 && isInOtherLanguage(description, entry.skill.description))
    return 'It is not in the language of the current description.';
  const text = textWithDescription(view, entry.skill, description);
  if (text === undefined) return 'The agent would read it differently once it is written into the frontmatter.';
  const changed = viewWithText(view, entry.file, text);
  const finding = objectionTo(view, changed, entry.file);
  return finding ? `It gets the ${finding.severity} ${finding.rule}: ${finding.message}` : changed;
}

async function test(plan: TuningPlan, meter: Meter, contest: Contest, text: string, label: string): Promise<Candidate> {
  const { entry, options } = plan;
  const view = viewWithCandidate(plan, text);
  if (typeof view === 'string') return { description: text, verdict: 'discarded', reason: view, won: [], lost: [] };
  const { before, judged, ofRivals, shown } = contest;
  const isShorter = options.maxChars !== undefined && text.length < entry.skill.description.length;
  const judge = (after: Outcomes): Verdict => verdictOn(contest, after, isShorter);
  // The prompts that fail now come first, because they show soonest that a candidate cannot win.
  const decisive = [...judged, ...ofRivals].sort((a, b) => failuresIn(before, [b]) - failuresIn(before, [a]));
  const after = await meter.measure(label, view, entry.file, [...decisive, ...shown], (soFar) => !wins(judge(soFar)));
  const textsOf = (prompts: readonly Prompt[]): string[] =>
    [...decisive, ...shown].filter((prompt) => prompts.includes(prompt)).map((prompt) => prompt.text);
  return {
    description: text,
    ...judge(after),
    failures: failuresIn(after, decisive),
    won: textsOf(passedOnlyIn(after, before)),
    lost: textsOf(passedOnlyIn(before, after)),
  };
}

async function reviewedDrafts(plan: TuningPlan, meter: Meter, listener: TuningListener): Promise<readonly DraftCase[]> {
  if (plan.draftsWanted === 0) return [];
  listener.onProgress('Drafting cases');
  const known = [...plan.cases.flatMap(promptsOf), ...plan.prompts.ofRivals.map(({ text }) => text)];
  return listener.review(await draftCases(meter.ask, plan, plan.draftsWanted, known));
}

async function proposals(
  plan: TuningPlan,
  meter: Meter,
  contest: Contest,
  listener: TuningListener,
): Promise<string[]> {
  const { maxChars } = plan.options;
  if (!wins(verdictOn(contest, new Map(), maxChars !== undefined))) return [];
  listener.onProgress('Proposing descriptions');
  const results = contest.shown.map((prompt) => ({
    request: prompt.text,
    shouldLoad: prompt.shouldLoad,
    loaded: contest.before.get(prompt)!.loaded ?? null,
  }));
  return proposeDescriptions(meter.ask, plan, results, maxChars);
}

/** Writes no file, so that a cancel, the cost cap or an error leaves everything as it was. */
export async function tune(plan: TuningPlan, listener: TuningListener): Promise<Tuning> {
  const { view, entry, options, mostRuns } = plan;
  const meter: Meter = new Meter(options, (label) =>
    listener.onProgress(`Run ${meter.runs} of at most ${mostRuns}: ${label}`),
  );
  const drafts = await reviewedDrafts(plan, meter, listener);
  const drafted = drafts.length > 0 ? addDrafts(view.files, entry.baseDir, drafts).added : [];
  const { own, ofRivals } = promptsFor(view, [...plan.cases, ...drafted], plan.rivals);
  if (!own.some(({ shouldLoad }) => shouldLoad))
    throw new UserError(
      `${entry.command} has no case in which it should load, so there is nothing to measure. Add some.`,
    );

  const before = await meter.measure('the current description', view, entry.file, [...own, ...ofRivals]);
  const isAuthors = plan.candidates.length > 0;
  const judged = isAuthors ? own : heldOut(own, (prompt) => !before.get(prompt)!.passed);
  const contest = { before, judged, shown: own.filter((prompt) => !judged.includes(prompt)), ofRivals };
  const candidates: Candidate[] = [];
  for (const text of isAuthors ? plan.candidates : await proposals(plan, meter, contest, listener))
    candidates.push(await test(plan, meter, contest, text, `candidate ${candidates.length + 1}`));
  meter.requireNotCancelled();

  const [best] = candidates
    .filter(wins)
    .sort((a, b) => a.failures! - b.failures! || a.description.length - b.description.length);
  const present = {
    description: entry.skill.description,
    prompts: own.length,
    failures: failuresIn(before, own),
    rivalPrompts: ofRivals.length,
    taken: failuresIn(before, ofRivals),
  };
  return { best: best?.description ?? null, present, candidates, drafts, runs: meter.runs, costUsd: meter.costUsd };
}
