import { groupBy } from '../../../base/collections';
import { replace } from '../../../base/span';
import { asString } from '../../../base/values';
import { nearMiss } from '../../../base/wording';
import type { Catalog } from '../../../catalog/model';
import {
  bareName,
  isLikelyName,
  isNameOf,
  nearestName,
  prefixOf,
  sharesMostWords,
  sharesWord,
} from '../../../catalog/names';
import { defineRule, type Report } from '../../../lint/rule';
import type { FileStore } from '../../../platform/file-store';
import { classify } from '../../../references/classify';
import type { Use } from '../../../references/cues';
import { namesInBody, preloadsOf } from '../../../references/markdown';
import type { NameReference } from '../../../references/model';
import { entriesCalled, type NameScope, resolveSkill, widestCatalog } from '../../../references/resolve';
import type { ClaudeCatalog } from '../catalog/model';
import { agentNames, isBuiltIn } from '../catalog/visibility';
import { TOOLS } from '../facts';
import type { ClaudeContext, SubagentContext } from './context';

/** What is wrong with a name, and the name that would work. */
interface BadName {
  readonly reference: NameReference;
  readonly problem: string;
  readonly meant?: string;
  readonly isSure?: boolean;
}

/** How a name is used. This parses the text, so it is asked only about names that do not simply work. */
type UseOfName = () => Use;

type Scope = NameScope & { readonly files: FileStore; readonly catalog: ClaudeCatalog };

const isStarted = (use: Use): boolean => use === 'instruction' || use === 'followed-by-agent';

const namesOf = (catalog: Catalog, plugin?: string): string[] =>
  catalog.entries.filter((entry) => !plugin || entry.plugin?.name === plugin).map(({ command }) => command);

function checkPrefixed(scope: Scope, reference: NameReference, prefix: string, use: UseOfName): BadName | undefined {
  const { name, form } = reference;
  const { files, plugin, publication } = scope;
  const all = widestCatalog(scope);
  // `plugin:name` may also be a label or an npm script, so a mere mention needs a slash or the word "skill".
  const isMeantAsSkill = (): boolean => isStarted(use()) || (use() === 'mention' && form !== 'prefixed');
  const named = all.plugins.find((each) => each.name === prefix);
  if (named) {
    if (form !== 'field' && agentNames(all).includes(name)) return undefined;
    const meant = resolveSkill(scope, bareName(name))?.command ?? nearestName(name, namesOf(all, prefix));
    const isTypo = (): boolean => use() === 'mention' && nearMiss(name, namesOf(all, prefix)) !== undefined;
    const problem = `The plugin "${prefix}" has no skill "${bareName(name)}"`;
    return isMeantAsSkill() || isTypo() ? { reference, problem, meant } : undefined;
  }
  // Nothing is known about other plugins, unless the name is that of a skill which comes with this one.
  const own = entriesCalled(scope.catalog, bareName(name)).find(
    (entry) => entry.plugin?.root === plugin?.root && bareName(entry.command) === bareName(name),
  );
  if (!own || !plugin) return undefined;
  const formerNames = [
    plugin.name,
    files.path.basename(plugin.root),
    asString(publication?.marketplace?.json.values.name) ?? '',
  ];
  const isFormerName = formerNames.some((each) => each === prefix || sharesWord(each, prefix));
  return isStarted(use()) || (isFormerName && isMeantAsSkill())
    ? { reference, problem: `No plugin here is called "${prefix}"`, meant: own.command, isSure: true }
    : undefined;
}

function checkBare({ catalog, plugin }: Scope, reference: NameReference, use: UseOfName): BadName | undefined {
  const { name, form } = reference;
  const problem = `There is no skill "${name}"`;
  if (isBuiltIn(catalog, name) || TOOLS.includes(name)) return undefined;
  const candidates = namesOf(catalog, plugin?.name);
  if (form === 'field') return { reference, problem, meant: nearestName(name, candidates) };
  if (!name.includes('-') || agentNames(catalog).map(bareName).includes(name)) return undefined;
  // A name in the text may be that of somebody else's skill, so it is reported only if one of these is close to it.
  const meant = nearestName(name, candidates);
  const isTypo = nearMiss(name, candidates.map(bareName)) !== undefined;
  const isWrong =
    meant &&
    (isStarted(use()) ? isTypo || sharesMostWords(name, meant) : isTypo && use() === 'mention' && form === 'labeled');
  return isWrong ? { reference, problem, meant } : undefined;
}

function checkName(scope: Scope, reference: NameReference, use: UseOfName): BadName | undefined {
  const { name } = reference;
  const entry = resolveSkill(scope, name);
  if (entry) {
    const problem = `"${name}" has "disable-model-invocation: true", so only the user can start it`;
    return !entry.skill.modelInvocable && isStarted(use()) ? { reference, problem } : undefined;
  }
  const prefix = prefixOf(name);
  return prefix ? checkPrefixed(scope, reference, prefix, use) : checkBare(scope, reference, use);
}

function reportBadNames(catalog: Catalog, badNames: readonly BadName[], consequence: string, report: Report): void {
  for (const [problem, same] of groupBy(badNames, (each) => each.problem)) {
    const { reference, meant, isSure } = same[0]!;
    const edits = same.flatMap((each) => (each.meant ? [replace(each.reference, each.meant)] : []));
    const likely = isSure ?? (meant !== undefined && isLikelyName(reference.name, meant, namesOf(catalog)));
    const hint = isSure ? ` Use "${meant}".` : ` Did you mean "${meant}"?`;
    report(reference, `${problem}. ${consequence}${meant ? hint : ''}`, {
      fixes: meant ? [{ title: `Change to "${meant}"`, likely, edits }] : [],
    });
  }
}

export const unknownSkill = defineRule<ClaudeContext>({
  id: 'unknown-skill',
  severity: 'warning',
  target: 'claude-code',
  why: "The body, or a subagent's `skills`, names a skill that was renamed, has another plugin's prefix, or is manual-only. Names of other people's plugins are left alone.",
  check({ skill, entry, catalog, publication, document, files, report }) {
    if (!catalog) return;
    const scope = { files, catalog, plugin: entry.plugin, publication };
    const badNames = namesInBody(skill)
      .filter(({ kind, name }) => kind === 'skill' && !isNameOf(entry, name))
      .flatMap((reference) => checkName(scope, reference, () => classify(files, document, reference).use) ?? []);
    reportBadNames(catalog, badNames, 'The Skill tool refuses it.', report);
  },
});

export const unknownPreload = defineRule<SubagentContext>({
  ...unknownSkill,
  check(context) {
    const badNames = preloadsOf(context.skill).flatMap(
      (each) => checkName(context, each, () => 'followed-by-agent') ?? [],
    );
    reportBadNames(context.catalog, badNames, 'The subagent silently starts without it.', context.report);
  },
});
