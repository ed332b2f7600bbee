import { byLocale, unique } from '../../base/collections';
import { UserError } from '../../base/errors';
import { runNow } from '../../base/task';
import type { Listing } from '../../catalog/listing';
import { type Entry, installContextsOf } from '../../catalog/model';
import { triggerText } from '../../lint/descriptions/analysis';
import { FileStore } from '../../platform/file-store';
import { PastDisk } from '../../platform/past-disk';
import { isInside } from '../../platform/paths';
import { GENERATED_FOLDERS } from '../../platform/private-files';
import { type Differences, differencesFrom } from '../../platform/revision';
import type { TokenCost, ViewName } from '../../protocol/common';
import { type Skill, SKILL_FILE } from '../../skill/skill';
import { costOf, sameEntryIn, whereUsed } from '../../workspace/cost';
import type { AgentView } from '../../workspace/project';
import { type CheckReport, reportOf } from '../../workspace/report';
import { catalogIn, onlyPublishes } from '../../workspace/views';
import { newFindings } from './new-findings';
import { type Pair, pairEntries } from './pairing';

interface BeforeAndAfter {
  readonly before: number;
  readonly after: number;
}

export interface SkillChange {
  readonly command: string;
  readonly change: 'added' | 'removed' | 'renamed' | 'changed';
  readonly file: string;
  readonly renamedFrom?: string;
  /** Of the body. */
  readonly tokens: BeforeAndAfter;
  /** Of its line in the listing. */
  readonly listingTokens: BeforeAndAfter;
  /** Of its assembled prompt. */
  readonly invocationTokens: BeforeAndAfter;
  /** What differs, in a skill that was there before. */
  readonly parts: readonly ('description' | 'frontmatter' | 'body' | 'files')[];
}

export interface RevisionComparison {
  /** Whose listing the budget is that of. */
  readonly view: ViewName;
  readonly skills: readonly SkillChange[];
  readonly report: CheckReport;
  /** In characters, with every description. */
  readonly budget: BeforeAndAfter & { readonly limit: number; readonly dropped: BeforeAndAfter };
}

/** The project's own skills, each under the name that its users know. */
function ownEntries(view: AgentView, asInstalled: boolean): Entry[] {
  const {
    catalog,
    files,
    project: { folder },
  } = view;
  if (asInstalled) return [...catalog.asInstalled().entries];
  return catalog.entries
    .filter(({ file }) => isInside(files.path, folder, file))
    .map((entry) => installContextsOf(catalog, entry)[0].entry);
}

/** Whether the other files of a skill differ. Git's word is not enough, as the skill may have moved. */
function hasOtherFiles(
  past: AgentView,
  before: Entry,
  now: AgentView,
  after: Entry,
  differences: Differences,
): boolean {
  const { path, disk } = now.files;
  if (!before.baseDir || !after.baseDir) return false;
  const namesOf = ({ files }: AgentView, folder: string): string[] =>
    files.filesBelow(folder, (name) => GENERATED_FOLDERS.has(name)).filter((name) => name !== SKILL_FILE);
  return unique([...namesOf(past, before.baseDir), ...namesOf(now, after.baseDir)]).some((name) => {
    const [old, current] = [path.join(before.baseDir!, name), path.join(after.baseDir!, name)];
    if (old === current) return differences.has(path.join(now.files.realPath(after.baseDir!), name));
    const [a, b] = [past.files.disk.read(old, Infinity), disk.read(current, Infinity)];
    return typeof a === 'string' || typeof b === 'string' || Buffer.compare(a, b) !== 0;
  });
}

function changedParts({ skill: before }: Entry, { skill: after }: Entry): SkillChange['parts'] {
  const otherFields = ({ values }: Skill): string =>
    JSON.stringify({ ...values, description: undefined, when_to_use: undefined });
  // Git may have turned the line ends when it checked the file out.
  const bodyOf = ({ body }: Skill): string => body.replaceAll('\r\n', '\n');
  return [
    ...(triggerText(before) === triggerText(after) ? [] : (['description'] as const)),
    ...(otherFields(before) === otherFields(after) ? [] : (['frontmatter'] as const)),
    ...(bodyOf(before) === bodyOf(after) ? [] : (['body'] as const)),
  ];
}

function kindOf({ before, after }: Pair): SkillChange['change'] {
  if (!before) return 'added';
  if (!after) return 'removed';
  return before.command === after.command ? 'changed' : 'renamed';
}

/** A file that the agent never loads is not a skill, so a misspelled file name counts as a removal. */
function loadable({ agent, show }: AgentView, entry?: Entry): Entry | undefined {
  return entry && agent.availabilityOf(entry, show).status !== 'ignored' ? entry : undefined;
}

function costIn(view: AgentView, entry: Entry | undefined, asInstalled: boolean): TokenCost {
  if (!entry) return { listing: 0, invocation: 0, body: 0 };
  if (asInstalled) return costOf(whereUsed(view, entry, 'installed'));
  return costOf(whereUsed(view, sameEntryIn(view.catalog, entry) ?? entry));
}

function changeOf(
  past: AgentView,
  now: AgentView,
  pair: Pair,
  differences: Differences,
  asInstalled: boolean,
): SkillChange[] {
  const [before, after] = [loadable(past, pair.before), loadable(now, pair.after)];
  if (!before && !after) return [];
  const change = kindOf({ before, after });
  const parts =
    before && after
      ? [
          ...changedParts(before, after),
          ...(hasOtherFiles(past, before, now, after, differences) ? (['files'] as const) : []),
        ]
      : [];
  if (change === 'changed' && parts.length === 0) return [];
  const [old, current] = [costIn(past, before, asInstalled), costIn(now, after, asInstalled)];
  const compared = (part: keyof TokenCost): BeforeAndAfter => ({ before: old[part], after: current[part] });
  const { command, file } = (after ?? before)!;
  return [
    {
      command,
      change,
      file,
      renamedFrom: change === 'renamed' ? before?.command : undefined,
      tokens: compared('body'),
      listingTokens: compared('listing'),
      invocationTokens: compared('invocation'),
      parts,
    },
  ];
}

function budgetOf(past: AgentView, now: AgentView, viewName: ViewName): RevisionComparison['budget'] {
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
  const root = now.files.gitRoot(now.project.folder);
  if (!root)
    throw new UserError(`${now.project.folder} is in no git repository, so there is nothing to compare it with.`);
  const differences = await differencesFrom(now.files.realPath(root), revision);
  const pastFiles = new FileStore(new PastDisk(differences));
  const past = runNow(now.project.load([now.project.folder], pastFiles)).viewOf(now.agent);

  const pairs = pairEntries(ownEntries(past, asInstalled), ownEntries(now, asInstalled));
  const skills = pairs
    .flatMap((pair) => changeOf(past, now, pair, differences, asInstalled))
    .sort((a, b) => byLocale(a.command, b.command));
  const viewName = asInstalled || onlyPublishes(now) || onlyPublishes(past) ? 'installed' : 'here';
  return {
    view: viewName,
    skills,
    report: reportOf(now.project, newFindings(now, past, pairs), skills.length),
    budget: budgetOf(past, now, viewName),
  };
}
