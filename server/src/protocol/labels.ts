import { groupBy, unique } from '../base/collections';
import { messageOf } from '../base/errors';
import { capitalise, countOf, formatNumber, listOf, markdownText, shorten } from '../base/wording';
import type { Level } from './common';
import type { Template } from './sharing';
import type { Budget, SkillRow, Tree } from './tree';
import type { SkillUsage, Usage } from './usage';

export { capitalise, markdownText, countOf, formatNumber, messageOf, shorten };

/** The words of the tree, shared by the sidebar and the command line. */
export const LEVEL_TITLES: Record<Level, string> = {
  enterprise: 'Enterprise',
  personal: 'Personal',
  project: 'Project',
  plugin: 'Plugins',
  workspace: 'Not installed',
};

export const TEMPLATE_TITLES: Record<Template, string> = {
  knowledge: 'facts that the model should know',
  style: 'a style guide with modes, references and a validator script',
  task: 'a task with side effects, which only you can start',
  summary: 'a summary of context that a command injects',
  research: 'research that runs as a subagent',
};

const STATUS_WORDS = {
  active: '',
  shadowed: 'shadowed',
  conditional: 'conditional',
  off: 'off',
  'not-installed': 'not installed',
  ignored: 'ignored',
};
const INVOKER_WORDS = { both: '', user: 'manual-only', model: 'model-only', nobody: 'nobody can invoke it' };

const KINDS: readonly SkillRow['kind'][] = ['skill', 'command', 'workflow', 'subagent'];

export const isSkillOrCommand = ({ kind }: SkillRow): boolean => kind === 'skill' || kind === 'command';

export const rowsOf = ({ skills, subagents }: Tree): SkillRow[] => [...skills, ...subagents];

/** Such as "3 skills, 1 command". */
export function countByKind(rows: readonly Pick<SkillRow, 'kind'>[]): string {
  const byKind = groupBy(rows, ({ kind }) => kind);
  const counts = KINDS.flatMap((kind) => (byKind.has(kind) ? countOf(byKind.get(kind)!.length, kind) : []));
  return counts.join(', ') || countOf(0, 'skill');
}

/** What a group says of its rows. The count names their kinds already. */
export const groupTraits = (rows: readonly SkillRow[], shared: readonly string[]): string[] => [
  countByKind(rows),
  ...shared.filter((trait) => !KINDS.some((kind) => kind === trait)),
];

export const shortTokens = (tokens: number): string =>
  tokens < 1000 ? `~${tokens}` : `~${(tokens / 1000).toFixed(1)}k`;

export function problemsOf({ problems: { errors, warnings } }: Pick<SkillRow, 'problems'>): string {
  return [errors && countOf(errors, 'error'), warnings && countOf(warnings, 'warning')].filter(Boolean).join(', ');
}

/** Tells for each of these rows what sets it apart from a plain active skill. */
export function traitsAmong(rows: readonly SkillRow[]): (row: SkillRow) => string[] {
  const byFile = new Map(rows.map((row) => [row.file, row]));
  const losersOf = groupBy(rows, ({ shadowedBy }) => shadowedBy);
  return (row) => {
    const hidden = unique((losersOf.get(row.file) ?? []).map((loser) => rivalOf(row, loser)));
    const winner = byFile.get(row.shadowedBy ?? '');
    const status = row.level === 'workspace' ? '' : STATUS_WORDS[row.status];
    return [
      winner ? `shadowed by ${rivalOf(row, winner)}` : status,
      hidden.length > 0 ? `hides ${listOf(hidden)}` : '',
      row.status === 'ignored' || row.kind === 'subagent' ? '' : INVOKER_WORDS[row.invokedBy],
      row.listed === 'dropped' ? 'description dropped' : '',
      row.listed === 'name-only' ? 'name only' : '',
      row.kind === 'skill' ? '' : row.kind,
      row.drift ?? '',
    ].filter(Boolean);
  };
}

const rivalOf = (row: SkillRow, { level, kind }: SkillRow): string => (kind === row.kind ? level : `${level} ${kind}`);

/**
 * What holds for all of several rows is said once, for their group. Shadowing is between two skills, and stays with
 * them.
 */
export function sharedTraits(rows: readonly SkillRow[], traitsOf: (row: SkillRow) => string[]): string[] {
  const [first, ...others] = rows.map(traitsOf);
  const isShared = (trait: string): boolean =>
    !/^(?:hides|shadowed)/.test(trait) && others.every((own) => own.includes(trait));
  return others.length > 0 ? first!.filter(isShared) : [];
}

export const percentOf = ({ wanted, limit }: Budget): number => Math.round((100 * wanted) / Math.max(1, limit));

export function gaugeOf(budget: Budget, cells: number): string {
  const filled = Math.min(cells, Math.ceil((cells * percentOf(budget)) / 100));
  return `${'▰'.repeat(filled)}${'▱'.repeat(cells - filled)} ${percentOf(budget)}%`;
}

export const windowOf = (contextWindow: number): string =>
  contextWindow >= 1e6 ? `${contextWindow / 1e6}M` : `${Math.round(contextWindow / 1000)}k`;

/** Skills that one agent does not read may be there for another. */
export function levelTitle(level: Level, rows: readonly SkillRow[]): string {
  const isReadByAnother = ({ agents = {} }: SkillRow): boolean =>
    Object.values(agents).some(({ state }) => state !== 'not read');
  return level === 'workspace' && rows.every(isReadByAnother) ? 'For other agents' : LEVEL_TITLES[level];
}

export const dayOf = (time: string): string => time.slice(0, 10);

export function periodOf({ sessions, from, to }: Usage): string {
  const counted = countOf(sessions, 'session');
  return from && to ? `${counted} from ${dayOf(from)} to ${dayOf(to)}` : counted;
}

/** Which sessions the counts of usage come from. */
export function coverageOf({ agent, otherAgents, sessions }: Usage): string {
  const read =
    sessions === 0
      ? `There are no transcripts of ${agent} on this machine, so nothing can be counted.`
      : `Only the sessions of ${agent} are counted.`;
  return otherAgents.length > 0 ? `${read} Uses in ${listOf(otherAgents)} cannot be read.` : read;
}

export function usageSentence({ byModel, byUser, lastUsed }: SkillUsage): string {
  if (byModel + byUser === 0) return 'Never used';
  const picked = byModel === 0 ? 'Never picked by the model' : `Picked by the model ${countOf(byModel, 'time')}`;
  return [picked, byUser > 0 && `typed ${countOf(byUser, 'time')}`, lastUsed && `last on ${dayOf(lastUsed)}`]
    .filter(Boolean)
    .join(', ');
}
