// What a skill costs in tokens. Every view takes its figures from `costOf`, so that they cannot disagree.
import { getOrAdd } from '../base/collections';
import { perObject } from '../base/memo';
import { type Catalog, type Entry, hasMarkdownFile, type Subagent } from '../catalog/model';
import { sha256 } from '../platform/folders';
import { estimateTokens } from '../prose/tokens';
import type { TokenCost, ViewName } from '../protocol/common';
import { bodyTokens, type Skill } from '../skill/skill';
import type { AgentView } from './project';
import { catalogIn, readerOf, viewNameOfFile } from './views';

/** A skill in one catalog of one agent. */
export interface CatalogEntry {
  readonly view: AgentView;
  readonly catalog: Catalog;
  readonly entry: Entry;
}

/** The same skill in another catalog. Commands that are written into a manifest share their file. */
export const sameEntryIn = (catalog: Catalog, entry: Entry): Entry | undefined =>
  hasMarkdownFile(entry)
    ? catalog.entryOf(entry.file)
    : catalog.entries.find(({ file, command }) => file === entry.file && command === entry.command);

/** An entry's file as it is now, which may be ahead of the catalog. */
export const currentSkillOf = (view: AgentView, entry: Entry): Skill =>
  hasMarkdownFile(entry) ? view.skillAt(entry.file) : entry.skill;

/**
 * Where an entry of the catalog `viewName` is really used. A skill that is only published is used as installed, and one
 * in another agent's folder is used by that agent.
 */
export function whereUsed(view: AgentView, entry: Entry, viewName: ViewName = 'here'): CatalogEntry {
  const isOnlyInWorkspace = entry.level === 'workspace' || entry.plugin?.origin === 'workspace';
  if (viewName === 'installed' || !isOnlyInWorkspace) return { view, catalog: catalogIn(view, viewName), entry };
  const reader = readerOf(view, entry.file);
  const catalog = catalogIn(reader, viewNameOfFile(reader, entry.file));
  const used = sameEntryIn(catalog, entry);
  return used ? { view: reader, catalog, entry: used } : { view, catalog: view.catalog, entry };
}

/**
 * The tree asks for all skills after each edit, and only one prompt has changed then.
 * The key is a hash, since the prompts would take as much memory as the skills.
 */
const knownEstimates = perObject<Skill, Map<string, number>>(() => new Map());

export function costOf({ view, catalog, entry }: CatalogEntry): TokenCost {
  const { agent, files } = view;
  const { tokenizer } = view.lintOptions;
  const skill = currentSkillOf(view, entry);
  const prompt = agent.invocation(files, catalog, { ...entry, skill }, '').prompt.text;
  return {
    listing: estimateTokens(agent.listing(catalog).lineOf.get(entry)?.text ?? '', tokenizer),
    invocation: getOrAdd(knownEstimates(skill), tokenizer + sha256(prompt), () => estimateTokens(prompt, tokenizer)),
    body: bodyTokens(skill, tokenizer),
  };
}

/** A subagent's body is its system prompt, which is sent each time it starts, in a context of its own. */
export function costOfSubagent({ agent, lintOptions: { tokenizer } }: AgentView, subagent: Subagent): TokenCost {
  const line = subagent.status === 'active' ? agent.subagents?.lineOf(subagent) : undefined;
  const body = bodyTokens(subagent.skill, tokenizer);
  return { listing: estimateTokens(line ?? '', tokenizer), invocation: body, body };
}
