// The words of a summary, for the terminal and for Markdown alike. Text from the repository always goes through a `Style`.
import type { BehaviorChange, Budget, RevisionComparison, RouteChange, SkillChange, VersionChange } from '../../api';
import { groupBy, unique } from '../../base/collections';
import { maskKeys } from '../../base/secrets';
import { countOf, formatNumber, listOf } from '../../base/wording';
import { repositoryPath } from '../paths';
import { changedStretch, clipped, markChangedWords } from './excerpts';

/** How one format shows text from the repository, so that it stays text. */
export interface Style {
  readonly text: (text: string) => string;
  readonly code: (text: string) => string;
  readonly removed: (text: string) => string;
  readonly added: (text: string) => string;
}

export interface Item {
  readonly head: string;
  /** A line break starts a detail of the line, which is indented further. */
  readonly lines: readonly string[];
}

export interface Section {
  readonly title: string;
  readonly items: readonly Item[];
}

export const NO_CHANGE = 'Nothing changes for the model.';

const MOST_NAMES = 8;
const MOST_DESCRIPTIONS = 20;
const SIDE_BY_SIDE_CHARS = 60;

export const placeOf = (file: string): string => maskKeys(repositoryPath(file) ?? file);

const namesOf = (names: readonly string[], { code }: Style): string =>
  listOf([
    ...names.slice(0, MOST_NAMES).map((name) => code(maskKeys(name))),
    ...(names.length > MOST_NAMES ? [`${formatNumber(names.length - MOST_NAMES)} more`] : []),
  ]);

/** Such as "812 → 1,040 (+228)". */
export function development({ before, after }: SkillChange['tokens']): string {
  if (before === after) return formatNumber(after);
  return `${formatNumber(before)} → ${formatNumber(after)} (${after > before ? '+' : '−'}${formatNumber(Math.abs(after - before))})`;
}

const NOUNS: Partial<Record<BehaviorChange['kind'], string>> = {
  'injected-command': 'injected command',
  program: 'command',
  plugin: 'plugin source',
};

const INVOKERS: Record<string, string> = {
  both: 'the model and the user',
  user: 'only the user (manual-only)',
  model: 'only the model',
  nobody: 'nobody',
};

const VERBS = { added: 'New', removed: 'Removed', changed: 'Changed' };

/** `same` are changes that differ only in their values, such as several new rules of one list. */
function behaviorLine(same: readonly BehaviorChange[], { code }: Style): string {
  const { kind, change, name, before = '', after = '' } = same[0]!;
  if (kind === 'script') return `Runs ${code(name!)}, which was edited`;
  if (kind === 'invocation')
    return `Who can invoke it${name ? ` in ${name}` : ''}: ${before && `${INVOKERS[before]} → `}${INVOKERS[after]}`;
  const noun = `${NOUNS[kind] ?? kind}${same.length > 1 ? 's' : ''}`;
  const preposition = { hook: 'on ', grant: 'in ', restriction: 'in ' }[kind as string] ?? '';
  const head = `${VERBS[change]} ${noun}${name ? ` ${preposition}${code(name)}` : ''}`;
  if (change !== 'changed')
    return `${head}: ${same.map((each) => code(clipped(each.after ?? each.before!))).join(', ')}`;
  if (before === after) return `${head}: ${code(clipped(after))}, in which a masked value differs`;
  const [old, current] = changedStretch(before, after).map(code);
  // Long values are easier to compare one above the other.
  return before.length + after.length > SIDE_BY_SIDE_CHARS
    ? `${head}\nBefore: ${old}\nAfter:  ${current}`
    : `${head}: ${old} → ${current}`;
}

/** One item for each skill or file. Those with the same lines share an item, as after a search and replace. */
function itemsOf(
  changes: readonly BehaviorChange[],
  style: Style,
  linesOf: (own: readonly BehaviorChange[]) => string[],
): Item[] {
  const bySubject = [...groupBy(changes, ({ file, subject }) => `${file} ${subject}`).values()];
  const described = bySubject.map((own) => ({ ...own[0]!, lines: linesOf(own) }));
  return [...groupBy(described, ({ lines }) => lines.join('\n')).values()].map((group) => {
    const { subject, file, lines } = group[0]!;
    const names = unique(group.map((each) => each.subject ?? placeOf(each.file)));
    const all = listOf(names.map((name) => style.code(maskKeys(name))));
    const where = group.length > names.length ? countOf(group.length, 'file') : style.text(placeOf(file));
    return { head: subject && (group.length === 1 || group.length > names.length) ? `${all} (${where})` : all, lines };
  });
}

function behaviorItems(changes: readonly BehaviorChange[], style: Style): Item[] {
  const isListed = ({ kind, change }: BehaviorChange): boolean =>
    (kind === 'grant' || kind === 'restriction') && change !== 'changed';
  return itemsOf(changes, style, (own) =>
    [...groupBy(own, (each) => (isListed(each) ? `${each.kind} ${each.change} ${each.name}` : each)).values()].map(
      (same) => behaviorLine(same, style),
    ),
  );
}

async function descriptionItems(changes: readonly BehaviorChange[], style: Style): Promise<Item[]> {
  const { diffArrays } = await import('diff');
  const editsFirst = changes.toSorted((a, b) => Number(a.change === 'added') - Number(b.change === 'added'));
  const items = itemsOf(editsFirst, style, ([first]) => {
    const { before, after = '' } = first!;
    if (before === undefined) return [`New: ${style.text(clipped(after, 300))}`];
    const [old, current] = markChangedWords(before, after, style, diffArrays);
    return [`Before: ${old || '(none)'}`, `After:  ${current || '(none)'}`];
  });
  const more = items.length - MOST_DESCRIPTIONS;
  const rest = { head: `${countOf(more, 'more description')}, which --format json lists.`, lines: [] };
  return more > 1 ? [...items.slice(0, MOST_DESCRIPTIONS), rest] : items;
}

function routeLines({ gained, lost }: RouteChange, style: Style): string[] {
  const losses = [...groupBy(lost, ({ reason }) => reason)].map(([reason, group]) => {
    const names = namesOf(
      group.map(({ name }) => name),
      style,
    );
    return `Lost: ${names}${reason ? `. ${style.text(reason)}` : ''}`;
  });
  return [...losses, ...(gained.length > 0 ? [`Gained: ${namesOf(gained, style)}`] : [])];
}

const routeItems = (routes: readonly RouteChange[], style: Style): Item[] =>
  [...groupBy(routes, (each) => routeLines(each, style).join('\n')).values()].map((group) => ({
    head: listOf(group.map(({ name }) => name)),
    lines: routeLines(group[0]!, style),
  }));

/** What has happened to a plugin's version. It follows the plugin's name. */
function versionSentence({ manifests, contentChanged }: VersionChange, style: Style): string {
  const version = (text: string): string => style.text(maskKeys(text));
  const raised = manifests.filter(({ before, after }) => before !== undefined && before !== after);
  if (raised.length === 0) {
    const versions = listOf(unique(manifests.map(({ after }) => version(after))));
    return `changed, but the version is still ${versions}. Users who have that version may get no update.`;
  }
  const steps = listOf(unique(raised.map(({ before, after }) => `${version(before!)} → ${version(after)}`)));
  const behind = manifests.filter(({ after }) => !raised.some((each) => each.after === after));
  const left = behind.map(({ file, after }) => `${style.code(placeOf(file))} still has ${version(after)}`);
  if (left.length > 0)
    return `${steps} in ${namesOf(
      raised.map(({ file }) => placeOf(file)),
      style,
    )}, but ${listOf(left)}.`;
  return `${steps}${contentChanged ? '' : ', with the same content'}.`;
}

const versionItems = (versions: readonly VersionChange[], style: Style): Item[] =>
  [...groupBy(versions, (each) => versionSentence(each, style))].map(([sentence, group]) => ({
    head: `${namesOf(unique(group.map(({ plugin }) => plugin)), style)}: ${sentence}`,
    lines: [],
  }));

/** What a reviewer must know first. Sections without content are left out. */
export async function sectionsOf({ behavior, routes, versions }: RevisionComparison, style: Style): Promise<Section[]> {
  const descriptions = behavior.filter(({ kind }) => kind === 'description');
  const others = behavior.filter(({ kind }) => kind !== 'description');
  return [
    { title: 'Behavior', items: behaviorItems(others, style) },
    { title: 'Install routes', items: routeItems(routes, style) },
    { title: 'Plugin versions', items: versionItems(versions, style) },
    { title: 'Descriptions', items: await descriptionItems(descriptions, style) },
  ].filter(({ items }) => items.length > 0);
}

/** The cells of the table of skills and subagents: name, change, listing tokens, invocation tokens and details. */
export function rowsOf({ skills, subagents }: RevisionComparison, { text }: Style): string[][] {
  const name = (written: string): string => text(maskKeys(written));
  const rowOf = (each: SkillChange, note: string): string[] => [
    name(each.command) + note,
    each.change,
    development(each.listingTokens),
    development(each.invocationTokens),
    [
      ...(each.renamedFrom ? [`was ${name(each.renamedFrom)}`] : []),
      ...(each.replacedBy ? [`the name now runs ${text(placeOf(each.replacedBy))}`] : []),
      ...each.parts.map((part) => (part === 'frontmatter' ? `${part} (${text(each.fields.join(', '))})` : part)),
    ].join(', '),
  ];
  return [...skills.map((each) => rowOf(each, '')), ...subagents.map((each) => rowOf(each, ' (subagent)'))];
}

function budgetSentence(label: string, budget: Budget): string {
  const share = Math.round((100 * budget.after) / budget.limit);
  const size = Number.isFinite(budget.limit)
    ? `${development(budget)} of ${formatNumber(budget.limit)} characters, ${share}%`
    : `${development(budget)} characters`;
  const { dropped } = budget;
  return `${label}: ${size}.${dropped.before + dropped.after > 0 ? ` Descriptions dropped: ${development(dropped)}.` : ''}`;
}

/** The users' listing comes first, and the author's own follows if it has changed. */
export function budgetSentences({ budget, installedBudget, view }: RevisionComparison): string[] {
  if (!installedBudget) return [budgetSentence('Listing', budget)];
  const { plugins } = installedBudget;
  return [
    budgetSentence(`Listing as installed${plugins > 1 ? `, with its ${plugins} plugins` : ''}`, installedBudget),
    ...(view === 'here' && budget.before !== budget.after ? [budgetSentence('Listing in this checkout', budget)] : []),
  ];
}
