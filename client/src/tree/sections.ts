import type { ViewName } from '../../../server/src/protocol/common';
import { countOf, formatNumber, rowsOf, windowOf } from '../../../server/src/protocol/labels';
import type { Budget, SidebarTree, SkillRow, Tree } from '../../../server/src/protocol/tree';

/** One view of one project: what is loaded here, or what its users get. */
export interface Section {
  readonly id: string;
  readonly view: ViewName;
  readonly tree: Tree;
  /** The agent and its version. */
  readonly host: string;
  readonly rows: readonly SkillRow[];
  readonly isAbovePublished: boolean;
  readonly followsWindowSetting: boolean;
}

export const sectionId = (project: string, view: ViewName): string => `${project} ${view}`;

/** A skill that is here only to be published appears once, as installed. */
export function sectionsOf(tree: SidebarTree): { published?: Section; here: Section } {
  const { project, published, hostName, hostVersion, followsWindowSetting } = tree;
  const section = (view: ViewName, own: Tree, rows: readonly SkillRow[]): Section => ({
    id: sectionId(project, view),
    view,
    tree: own,
    host: `${hostName} ${hostVersion}`,
    rows,
    isAbovePublished: view === 'here' && published !== undefined,
    followsWindowSetting,
  });
  const publishedFiles = new Set((published ? rowsOf(published) : []).map(({ file }) => file));
  const isLoadedHere = ({ file, status }: SkillRow): boolean =>
    !publishedFiles.has(file) || (status !== 'not-installed' && status !== 'ignored');
  return {
    published: published && section('installed', published, rowsOf(published)),
    here: section('here', tree, rowsOf(tree).filter(isLoadedHere)),
  };
}

export const overflows = ({ wanted, limit }: Budget): boolean => wanted > limit;

export function budgetSentences({ tree: { budget, skills } }: Section): string[] {
  const dropped = skills.filter(({ listed }) => listed === 'dropped').length;
  const { wanted, limit, contextWindow, isUnlimited } = budget;
  const allowance = contextWindow ? `A context window of ${windowOf(contextWindow)} tokens allows` : 'The agent allows';
  return [
    `The list of skills that the model gets at start-up needs ${formatNumber(wanted)} characters.`,
    isUnlimited ? 'This agent sets no limit.' : `${allowance} ${formatNumber(limit)}.`,
    ...(dropped > 0
      ? [`As a result, the model sees only the names of ${countOf(dropped, 'skill')}, and will rarely pick them.`]
      : []),
  ];
}
