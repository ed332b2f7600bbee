import { byLocale, unique } from '../../base/collections';
import { maskKeys } from '../../base/secrets';
import type { Listing } from '../../catalog/listing';
import type { Entry, Subagent } from '../../catalog/model';
import { isEvalData } from '../../cases/cases-file';
import { canonicalJson } from '../../components/capabilities';
import { triggerText } from '../../lint/descriptions/analysis';
import { isInside, relativeWithSlashes } from '../../platform/paths';
import { GENERATED_FOLDERS } from '../../platform/private-files';
import type { TokenCost, ViewName } from '../../protocol/common';
import { isProjectPage } from '../../references/model';
import { type Skill, SKILL_FILE } from '../../skill/skill';
import { costOf, costOfSubagent, sameEntryIn, whereUsed } from '../../workspace/cost';
import type { AgentView } from '../../workspace/project';
import { type CheckReport, reportOf } from '../../workspace/report';
import { catalogIn, onlyPublishes } from '../../workspace/views';
import { type BehaviorChange, changesOfConfiguration, changesOfEntry, changesOfSubagent } from './behavior';
import { compareFindings } from './new-findings';
import { type Comparable, loadablePairs, nameOf, type Pair, pairsByAgent, passedOverPairs } from './pairing';
import { loadRevisions, type Revisions } from './revisions';
import { type RouteChange, routeChanges } from './routes';
import { type VersionChange, versionChanges } from './versions';

interface BeforeAndAfter {
  readonly before: number;
  readonly after: number;
}

export interface SkillChange {
  readonly command: string;
  readonly change: 'added' | 'removed' | 'renamed' | 'changed';
  readonly file: string;
  readonly renamedFrom?: string;
  /** For one that was removed: the file that answers to its name now. */
  readonly replacedBy?: string;
  /** Of the body. */
  readonly tokens: BeforeAndAfter;
  /** Of its line in the listing. */
  readonly listingTokens: BeforeAndAfter;
  /** Of its assembled prompt. */
  readonly invocationTokens: BeforeAndAfter;
  /** What differs, in a skill that was there before. */
  readonly parts: readonly ('description' | 'frontmatter' | 'body' | 'files')[];
  /** The keys that differ in its frontmatter, apart from the description. */
  readonly fields: readonly string[];
}

/** The size of a listing in characters, with every description. */
export interface Budget extends BeforeAndAfter {
  readonly limit: number;
  readonly dropped: BeforeAndAfter;
}

export interface RevisionComparison {
  /** Whose listing `budget` is that of. */
  readonly view: ViewName;
  readonly behavior: readonly BehaviorChange[];
  readonly routes: readonly RouteChange[];
  readonly versions: readonly VersionChange[];
  readonly skills: readonly SkillChange[];
  readonly subagents: readonly SkillChange[];
  /** The new findings. */
  readonly report: CheckReport;
  readonly oldFindings: CheckReport;
  readonly budget: Budget;
  /** That of a user who installs all of the repository's `plugins`. Absent if it publishes nothing. */
  readonly installedBudget?: Budget & { readonly plugins: number };
}

/** Whether the other files of a skill differ. Git's word is not enough, as the skill may have moved. */
function hasOtherFiles({ past, now, differences }: Revisions, before: Entry, after: Entry): boolean {
  const { path, disk } = now.files;
  if (!before.baseDir || !after.baseDir) return false;
  const namesOf = ({ files }: AgentView, folder: string): string[] =>
    files.filesBelow(folder, (name) => GENERATED_FOLDERS.has(name)).filter((name) => name !== SKILL_FILE);
  const changed = unique([...namesOf(past, before.baseDir), ...namesOf(now, after.baseDir)]).filter((name) => {
    const [old, current] = [path.join(before.baseDir!, name), path.join(after.baseDir!, name)];
    if (old === current) return differences.has(path.join(now.files.realPath(after.baseDir!), name));
    const [a, b] = [past.files.disk.read(old, Infinity), disk.read(current, Infinity)];
    return typeof a === 'string' || typeof b === 'string' || Buffer.compare(a, b) !== 0;
  });
  // An agent opens a file of the evals only if the skill's instructions point to it.
  const isPointedTo = ({ project }: AgentView, folder: string, name: string): boolean =>
    project.references.pathsTo(path.join(folder, name)).some(({ document }) => {
      const from = relativeWithSlashes(path, folder, document.origin.file);
      return isInside(path, folder, document.origin.file) && !isEvalData(from) && !isProjectPage(from);
    });
  return changed.some(
    (name) => !isEvalData(name) || isPointedTo(now, after.baseDir!, name) || isPointedTo(past, before.baseDir!, name),
  );
}

const DESCRIPTION_KEYS = ['description', 'when_to_use', 'whenToUse'];

function changedFields({ values: before }: Skill, { values: after }: Skill): string[] {
  return unique([...Object.keys(before), ...Object.keys(after)]).filter(
    (key) => !DESCRIPTION_KEYS.includes(key) && canonicalJson(before[key]) !== canonicalJson(after[key]),
  );
}

/** That of a workflow is its script. Git may have turned the line ends when it checked the file out. */
function bodyOf(component: Entry | Subagent): string {
  const { text, body } = component.skill;
  return ('kind' in component && component.kind === 'workflow' ? text : body).replaceAll('\r\n', '\n');
}

function changedParts(before: Entry | Subagent, after: Entry | Subagent): SkillChange['parts'] {
  return [
    ...(triggerText(before.skill) === triggerText(after.skill) ? [] : (['description'] as const)),
    ...(changedFields(before.skill, after.skill).length === 0 ? [] : (['frontmatter'] as const)),
    ...(bodyOf(before) === bodyOf(after) ? [] : (['body'] as const)),
  ];
}

function kindOf({ before, after }: Pair<Entry | Subagent>): SkillChange['change'] {
  if (!before) return 'added';
  if (!after) return 'removed';
  return nameOf(before) === nameOf(after) ? 'changed' : 'renamed';
}

function successorOf({ catalog }: AgentView, { command, plugin }: Entry): string | undefined {
  const successor = (plugin ? catalog.asInstalled() : catalog).lookUp(command);
  return successor?.command === command ? successor.file : undefined;
}

function costIn(view: AgentView, entry: Entry | Subagent | undefined, asInstalled: boolean): TokenCost {
  if (!entry) return { listing: 0, invocation: 0, body: 0 };
  if (!('command' in entry)) return costOfSubagent(view, entry);
  if (asInstalled) return costOf(whereUsed(view, entry, 'installed'));
  return costOf(whereUsed(view, sameEntryIn(view.catalog, entry) ?? entry));
}

function changeOf(revisions: Revisions, pair: Pair<Entry | Subagent>, asInstalled: boolean): SkillChange[] {
  const { past, now } = revisions;
  const { before, after } = pair;
  const change = kindOf(pair);
  const parts = before && after ? [...changedParts(before, after)] : [];
  if (before && after && 'command' in before && 'command' in after && hasOtherFiles(revisions, before, after))
    parts.push('files');
  if (change === 'changed' && parts.length === 0) return [];
  const [old, current] = [costIn(past, before, asInstalled), costIn(now, after, asInstalled)];
  const compared = (part: keyof TokenCost): BeforeAndAfter => ({ before: old[part], after: current[part] });
  const latest = (after ?? before)!;
  return [
    {
      command: nameOf(latest),
      change,
      file: latest.file,
      renamedFrom: change === 'renamed' ? nameOf(before!) : undefined,
      replacedBy: !after && 'command' in latest ? successorOf(now, latest) : undefined,
      tokens: compared('body'),
      listingTokens: compared('listing'),
      invocationTokens: compared('invocation'),
      parts,
      fields: before && after ? changedFields(before.skill, after.skill).map(maskKeys) : [],
    },
  ];
}

function budgetOf({ past, now }: Revisions, viewName: ViewName): Budget {
  const before = past.agent.listing(catalogIn(past, viewName));
  const after = now.agent.listing(catalogIn(now, viewName));
  const droppedIn = ({ lines }: Listing): number => lines.filter(({ isDropped }) => isDropped).length;
  return {
    before: before.budget.wanted,
    after: after.budget.wanted,
    limit: after.budget.limit,
    dropped: { before: droppedIn(before), after: droppedIn(after) },
  };
}

/** What the working tree changes for the model, against a git revision. */
export async function compareWithRevision(
  now: AgentView,
  revision: string,
  asInstalled = false,
): Promise<RevisionComparison> {
  const revisions = await loadRevisions(now, revision);
  const { past } = revisions;
  const byAgent = pairsByAgent(revisions, asInstalled);
  const changesOf = (pairsIn: (each: Comparable) => readonly Pair<Entry | Subagent>[]): SkillChange[] =>
    byAgent
      .flatMap((each) => pairsIn(each).flatMap((pair) => changeOf(each.revisions, pair, asInstalled)))
      .sort((a, b) => byLocale(a.command, b.command));

  const skills = changesOf(loadablePairs);
  const behavior = [
    ...changesOfConfiguration(revisions),
    ...byAgent.flatMap((each) => [
      ...[...loadablePairs(each), ...passedOverPairs(each)].flatMap((pair) => changesOfEntry(each.revisions, pair)),
      ...each.subagents.flatMap((pair) => changesOfSubagent(each.revisions, pair)),
    ]),
  ];
  const findings = compareFindings(
    revisions,
    byAgent.flatMap(({ entries, subagents }) => [...entries, ...subagents]),
  );
  const viewName = asInstalled || onlyPublishes(now) || onlyPublishes(past) ? 'installed' : 'here';
  const publishes = [now, past].some(({ catalog }) => catalog.publications.length > 0);
  return {
    view: viewName,
    behavior,
    routes: routeChanges(revisions),
    versions: versionChanges(
      revisions,
      [...behavior, ...skills].map(({ file }) => file),
    ),
    skills,
    subagents: changesOf(({ subagents }) => subagents),
    report: reportOf(now.project, findings.added, skills.length),
    oldFindings: reportOf(now.project, findings.kept, skills.length),
    budget: budgetOf(revisions, viewName),
    installedBudget: publishes
      ? { ...budgetOf(revisions, 'installed'), plugins: now.catalog.asInstalled().plugins.length }
      : undefined,
  };
}
