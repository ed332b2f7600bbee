import { getOrAdd, groupBy } from '../../../base/collections';
import { lazy, perObject } from '../../../base/memo';
import { replace } from '../../../base/span';
import { asString } from '../../../base/values';
import { nearMiss } from '../../../base/wording';
import type { Catalog, Plugin } from '../../../catalog/model';
import {
  bareName,
  isLikelyName,
  isNameOf,
  isRelatedName,
  isTypoOf,
  nearestName,
  prefixOf,
  sharesMostWords,
  sharesWord,
} from '../../../catalog/names';
import { MANIFEST_FOLDER } from '../../../components/folders';
import { isTestData } from '../../../components/samples';
import type { ReferenceContext } from '../../../lint/context';
import { defineRule, type Report } from '../../../lint/rule';
import type { FileStore } from '../../../platform/file-store';
import { classify } from '../../../references/classify';
import type { Use } from '../../../references/cues';
import { markdownDocument } from '../../../references/documents';
import { namesInBody, namesInDescription, prefixedNamesIn, preloadsOf } from '../../../references/markdown';
import type { Document, NameReference } from '../../../references/model';
import { entriesCalled, type NameScope, resolveSkill, widestCatalog } from '../../../references/resolve';
import { isSuppliedLater } from '../../../references/supplied-files';
import { type Skill, SKILL_FILE } from '../../../skill/skill';
import { type ClaudeCatalog, type ClaudeEntry, statusOf } from '../catalog/model';
import { agentNames, isBuiltIn } from '../catalog/visibility';
import { TOOLS } from '../facts';
import { paths } from '../paths';
import type { ClaudeContext, SubagentContext } from './context';

/** What is wrong with a name, and the name that would work. */
interface BadName {
  readonly reference: NameReference;
  readonly problem: string;
  readonly meant?: string;
  readonly isSure?: boolean;
  readonly isManualOnly?: boolean;
  /** The name may be that of a skill from elsewhere. */
  readonly isGuess?: boolean;
}

/** How a name is used. This parses the text, so it is asked only about names that do not simply work. */
type UseOfName = () => Use;

type Scope<C extends Catalog = ClaudeCatalog> = NameScope & { readonly files: FileStore; readonly catalog: C };

const isStarted = (use: Use): boolean => use === 'instruction' || use === 'followed-by-agent';

const namesByPlugin = perObject<Catalog, Map<string | undefined, string[]>>(() => new Map());

const namesOf = (catalog: Catalog, plugin?: string): readonly string[] =>
  getOrAdd(namesByPlugin(catalog), plugin, () =>
    catalog.entries.filter((entry) => !plugin || entry.plugin?.name === plugin).map(({ command }) => command),
  );

/**
 * Whether a skill is worth suggesting for an unknown name. Test data, skills that never load, and unrelated plugins'
 * skills are not.
 */
export function isWorthSuggesting(scope: Scope<Catalog>, name: string, meant: string): boolean {
  const { files, catalog, plugin } = scope;
  const entry = resolveSkill(scope, meant);
  if (entry && statusOf(entry as ClaudeEntry) === 'ignored') return false;
  const isInOwnPlugin = plugin !== undefined && entry?.plugin?.root === plugin.root;
  if (entry?.level === 'workspace' && !isInOwnPlugin) {
    if (isTestData(files.path, catalog.setup.project, entry.baseDir ?? entry.file)) return false;
  }
  return isRelatedName(name, meant, plugin?.name);
}

/** A plugin in a submodule that was not cloned has an empty folder, so nothing is known of its contents. */
export const isNotCheckedOut = (files: FileStore, { root }: Plugin): boolean => files.list(root).length === 0;

/** As in `/shop:X` or `/shop:NAME`, which stand for any skill of the plugin. */
const PLACEHOLDER = /^(?:[A-Z_]+|x+)$/;

function checkPrefixed(
  scope: Scope<Catalog>,
  reference: NameReference,
  prefix: string,
  use: UseOfName,
): BadName | undefined {
  const { name, form } = reference;
  const { files, plugin, publication } = scope;
  const all = widestCatalog(scope);
  // `plugin:name` may also be a label or an npm script, so a mere mention needs a slash or the word "skill".
  const isMeantAsSkill = (): boolean => isStarted(use()) || (use() === 'mention' && form !== 'prefixed');
  if (PLACEHOLDER.test(bareName(name))) return undefined;
  const named = all.plugins.find((each) => each.name === prefix);
  if (named) {
    const ownFile = files.path.join(named.root, 'skills', bareName(name), SKILL_FILE);
    if (isNotCheckedOut(files, named) || isSuppliedLater(files, { file: named.root, catalog: all }, ownFile))
      return undefined;
    // In its author's checkout, a plugin's skills may load as the project's, without the prefix.
    if (all.view === 'here' && all.asInstalled().lookUp(name)) return undefined;
    if (form !== 'field' && agentNames(all).includes(name)) return undefined;
    const moved = resolveSkill(scope, bareName(name))?.command;
    const meant = moved && isWorthSuggesting(scope, name, moved) ? moved : nearestName(name, namesOf(all, prefix));
    const isTypo = (): boolean => use() === 'mention' && nearMiss(name, namesOf(all, prefix)) !== undefined;
    const problem = `The plugin "${prefix}" has no skill "${name.slice(prefix.length + 1)}"`;
    return isMeantAsSkill() || isTypo() ? { reference, problem, meant } : undefined;
  }
  // Nothing is known about other plugins, unless the name is that of a skill which comes with this one.
  const own = entriesCalled(scope.catalog, bareName(name)).find(
    (entry) => entry.plugin?.root === plugin?.root && bareName(entry.command) === bareName(name),
  );
  // The prefix may be that of a neighboring plugin, which shares its skills with this one.
  if (!own || !plugin || files.kind(files.path.join(plugin.root, '..', prefix, MANIFEST_FOLDER))) return undefined;
  const formerNames = [
    plugin.name,
    files.path.basename(plugin.root),
    asString(publication?.marketplace?.json.values.name) ?? '',
  ];
  const isFormerName = formerNames.some((each) => each === prefix || sharesWord(each, prefix));
  return isStarted(use()) || (isFormerName && isMeantAsSkill())
    ? { reference, problem: `There is no plugin "${prefix}" here`, meant: own.command, isSure: true }
    : undefined;
}

/** A project may enable plugins that are not installed here, and any name may be that of one of their skills. */
const enablesUnseenPlugins = ({ settings, plugins }: ClaudeCatalog): boolean =>
  [...settings.enabledPlugins].some(
    ([id, { enabled }]) => enabled && !plugins.some((each) => each.id === id && each.root),
  );

function checkBare({ catalog, plugin }: Scope, reference: NameReference, use: UseOfName): BadName | undefined {
  const { name, form } = reference;
  const problem = `There is no skill "${name}"`;
  if (isBuiltIn(catalog, name) || TOOLS.includes(name)) return undefined;
  const candidates = namesOf(catalog, plugin?.name);
  if (form === 'field')
    return enablesUnseenPlugins(catalog) ? undefined : { reference, problem, meant: nearestName(name, candidates) };
  if (!name.includes('-') || agentNames(catalog).map(bareName).includes(name)) return undefined;
  // A name in the text may be that of somebody else's skill, so it is reported only if one of these is close to it.
  const meant = nearestName(name, candidates);
  if (!meant) return undefined;
  const isTypo = isTypoOf(name, meant);
  if (!isTypo && !sharesMostWords(name, meant)) return undefined;
  const isWrong = isStarted(use()) || (isTypo && use() === 'mention' && form === 'labeled');
  return isWrong ? { reference, problem, meant, isGuess: !isTypo } : undefined;
}

function checkName(scope: Scope, reference: NameReference, use: UseOfName): BadName | undefined {
  const { name } = reference;
  const entry = resolveSkill(scope, name);
  if (entry) {
    const problem = `"${name}" has "disable-model-invocation: true", so only the user can start it`;
    return !entry.skill.modelInvocable && isStarted(use()) ? { reference, problem, isManualOnly: true } : undefined;
  }
  const prefix = prefixOf(name);
  return prefix ? checkPrefixed(scope, reference, prefix, use) : checkBare(scope, reference, use);
}

/**
 * Outside a skill's body, a name is checked only if it has the prefix of a plugin that is known here. The description is
 * not Markdown, so a name in it counts as a mention.
 */
function checkKnownPrefixes(
  scope: Scope<Catalog>,
  names: readonly NameReference[],
  useOf: (reference: NameReference) => Use = () => 'mention',
): BadName[] {
  return names.flatMap((reference) => {
    const prefix = prefixOf(reference.name)!;
    const isKnown = widestCatalog(scope).plugins.some(({ name }) => name === prefix);
    if (!isKnown || resolveSkill(scope, reference.name)) return [];
    return checkPrefixed(scope, reference, prefix, () => useOf(reference)) ?? [];
  });
}

const checkOtherBody = (scope: Scope<Catalog>, { text, bodyStart }: Skill, document: () => Document): BadName[] =>
  checkKnownPrefixes(scope, prefixedNamesIn(text, bodyStart), (name) => classify(scope.files, document(), name).use);

function consequenceOf({ reference: { form }, isManualOnly }: BadName): string {
  if (form === 'field') return 'The subagent silently starts without it.';
  if (isManualOnly) return 'Have the model ask the user to run it, or remove that field.';
  return form === 'slash' ? 'The command is not found.' : 'The model cannot load it.';
}

function reportBadNames(scope: Scope<Catalog>, badNames: readonly BadName[], report: Report): void {
  for (const [problem, same] of groupBy(badNames, (each) => each.problem)) {
    const first = same[0]!;
    const { reference, isSure, isGuess } = first;
    const meant = first.meant && isWorthSuggesting(scope, reference.name, first.meant) ? first.meant : undefined;
    const edits = same.flatMap((each) => (each.meant ? [replace(each.reference, each.meant)] : []));
    const likely = isSure ?? (meant !== undefined && isLikelyName(reference.name, meant, namesOf(scope.catalog)));
    const hint = isSure ? ` Use "${meant}".` : ` Did you mean "${meant}"?`;
    report(reference, `${problem}. ${consequenceOf(first)}${meant ? hint : ''}`, {
      severity: isGuess ? 'info' : undefined,
      fixes: meant ? [{ title: `Change to "${meant}"`, likely, edits }] : [],
    });
  }
}

export const unknownSkill = defineRule<ClaudeContext>({
  id: 'unknown-skill',
  severity: 'warning',
  target: 'claude-code',
  why: 'The text refers to a skill that does not exist, has the wrong plugin prefix, or is manual-only.',
  check({ skill, entry, catalog, publication, document, files, report }) {
    if (!catalog) return;
    const scope = { files, catalog, plugin: entry.plugin, publication };
    const badNames = namesInBody(skill)
      .filter(({ kind, name }) => kind === 'skill' && !isNameOf(entry, name))
      .flatMap((reference) => checkName(scope, reference, () => classify(files, document, reference).use) ?? []);
    // The model can still read the file of a skill that it may not start.
    const isManualButReadable = ({ isManualOnly, reference }: BadName): boolean =>
      isManualOnly === true && skill.body.includes(`/${bareName(reference.name)}/${SKILL_FILE}`);
    const inBody = badNames.filter((each) => !isManualButReadable(each));
    reportBadNames(scope, [...checkKnownPrefixes(scope, namesInDescription(skill)), ...inBody], report);
  },
});

export const unknownSkillInDocument = defineRule<ReferenceContext>({
  ...unknownSkill,
  check({ document, files, report }) {
    const { catalog, plugin, publication } = document.origin;
    if (!catalog) return;
    const scope = { files, catalog, plugin, publication };
    const badNames = checkOtherBody(scope, document.markdown!, () => document);
    reportBadNames(scope, badNames, report);
  },
});

export const unknownSkillInSubagent = defineRule<SubagentContext>({
  ...unknownSkill,
  check(context) {
    const { files, skill, catalog, plugin, publication, report } = context;
    const origin = { file: skill.source.file, role: 'skill', catalog, plugin, publication } as const;
    const inBody = checkOtherBody(
      context,
      skill,
      lazy(() => markdownDocument(files, skill, origin, paths)),
    );
    reportBadNames(context, [...checkKnownPrefixes(context, namesInDescription(skill)), ...inBody], report);
  },
});

export const unknownPreload = defineRule<SubagentContext>({
  ...unknownSkill,
  check(context) {
    const badNames = preloadsOf(context.skill).flatMap(
      (each) => checkName(context, each, () => 'followed-by-agent') ?? [],
    );
    reportBadNames(context, badNames, context.report);
  },
});
