// Runs the rules on a subagent's file. Like a skill, it is checked as it is now, against the last catalog.
import type { Finding } from '../../../base/finding';
import { LIMITS } from '../../../base/limits';
import { perObject } from '../../../base/memo';
import { asList } from '../../../base/values';
import { sameProblemInOthers } from '../../../base/wording';
import type { ShowPath } from '../../../catalog/model';
import { hooksOfSkill, serversAt } from '../../../components/hooks';
import { type Rule, runRules } from '../../../lint/rule';
import { cutByComment } from '../../../lint/rules/cut-by-comment';
import { duplicateKey } from '../../../lint/rules/duplicate-key';
import { frontmatterNotRead } from '../../../lint/rules/frontmatter-not-read';
import { invalidValue } from '../../../lint/rules/invalid-value';
import { invalidYaml } from '../../../lint/rules/invalid-yaml';
import { misspeltKey } from '../../../lint/rules/misspelt-key';
import { unknownKey } from '../../../lint/rules/unknown-key';
import { wrongEncoding } from '../../../lint/rules/wrong-encoding';
import type { FileStore } from '../../../platform/file-store';
import { isText, type Source } from '../../../platform/source';
import { markdownDocument } from '../../../references/documents';
import type { SubagentChecks } from '../../host';
import type { ClaudeCatalog } from '../catalog/model';
import { looseEntry } from '../catalog/workspace-entries';
import { originIn, type Owner, ownersIn } from '../documents';
import { readSkill } from '../frontmatter';
import { paths } from '../paths';
import { readPluginSubagent, readSubagent } from '../subagent';
import { subagentDialect, subagentSchema } from '../subagent-dialect';
import { brokenServer } from './broken-server';
import { brokenSubagent } from './broken-subagent';
import type { SubagentContext } from './context';
import { frontmatterCut } from './frontmatter-cut';
import { HOOK_RULES } from './hook-rules';
import { ignoredInPlugin } from './ignored-in-plugin';
import { ineffectiveSubagentTools } from './ineffective-grant';
import { missingTool } from './missing-tool';
import { misspeltName } from './misspelt-name';
import { misspeltTool } from './misspelt-tool';
import { unknownPreload, unknownSkillInSubagent } from './unknown-skill';

/** Authors copy frontmatter from one subagent to the next, so these often find the same mistake in many files. */
const COPIED_MISTAKE_RULES: readonly Rule<SubagentContext>[] = [
  misspeltKey,
  invalidValue,
  brokenSubagent,
  ignoredInPlugin,
  ineffectiveSubagentTools,
  misspeltTool,
  misspeltName,
];

const OTHER_RULES: readonly Rule<SubagentContext>[] = [
  wrongEncoding,
  frontmatterNotRead,
  frontmatterCut,
  invalidYaml,
  cutByComment,
  duplicateKey,
  unknownKey,
  unknownPreload,
  unknownSkillInSubagent,
  missingTool,
];

export const SUBAGENT_RULES = [...COPIED_MISTAKE_RULES, ...OTHER_RULES];

const ownersByFile = perObject((files: FileStore) =>
  perObject((catalog: ClaudeCatalog): Map<string, Owner> => {
    const owners = ownersIn(files, catalog);
    const local = owners.find(({ plugin }) => !plugin)!;
    const ofLevels = catalog.subagents().flatMap(({ file, plugin }) => (plugin ? [] : [[file, local] as const]));
    // A file that is both a plugin's and the project's is checked as users get it.
    const ofOwners = owners
      .toReversed()
      .flatMap((owner) => owner.components.subagentFiles().map((file) => [file, owner] as const));
    return new Map([...ofLevels, ...ofOwners]);
  }),
);

function contextOf(files: FileStore, owner: Owner, source: Source): SubagentContext {
  const { plugin } = owner;
  const skill = readSkill(source);
  const { name } = files.path.parse(source.file);
  const subagent = plugin ? readPluginSubagent(skill, name, plugin.name, []) : readSubagent(skill, name);
  const dialect = subagentDialect(subagent, plugin !== undefined);
  const entry = looseEntry(files, source.file);
  return { ...owner, files, skill, subagent, dialect, entry, toolKeys: ['tools', 'disallowedTools'] };
}

const copiedMistakesIn = perObject((files: FileStore) =>
  perObject((owner: Owner) =>
    perObject((source: Source): Finding[] =>
      isText(source) ? runRules(COPIED_MISTAKE_RULES, source.file, contextOf(files, owner, source)) : [],
    ),
  ),
);

/** Such a file is there to be copied and filled in. */
const isTemplate = (file: string): boolean => /[\\/._]template\.md$/i.test(file);

/** If many subagents of one owner share a warning, it stays a warning only in the first of them. */
function withoutRepeats(files: FileStore, owner: Owner, finding: Finding): Finding {
  if (finding.severity !== 'warning') return finding;
  const mistakesIn = copiedMistakesIn(files)(owner);
  const [first, ...others] = owner.components
    .subagentFiles()
    .filter((file) => !isTemplate(file))
    .filter((file) => mistakesIn(files.source(file)).some(({ message }) => message === finding.message));
  if (others.length < LIMITS.warningsPerDecision) return finding;
  if (first !== finding.file) return { ...finding, severity: 'info' };
  return {
    ...finding,
    message: finding.message + sameProblemInOthers(others.length, 'subagent'),
    related: others.map((file) => ({ file, message: 'The same problem' })),
  };
}

/** The hooks and MCP servers in the frontmatter of a subagent outside plugins. */
function checkHooksAndServers(owner: Owner, { files, skill }: SubagentContext, show: ShowPath): Finding[] {
  const { file, text, values, frontmatter } = skill;
  if (!frontmatter || !(values.hooks ?? values.mcpServers)) return [];
  const servers = asList(values.mcpServers).flatMap((each, index) =>
    serversAt(each, ['mcpServers', index], (path, part) => frontmatter.locate(path, part)),
  );
  const document = markdownDocument(files, skill, originIn(owner, file, 'skill'), paths);
  const context = { document, hookGroups: hooksOfSkill(skill), earlier: [], spell: paths.spell, files, show };
  return [...runRules(HOOK_RULES, file, context), ...runRules([brokenServer], file, { servers, text, files })];
}

export const subagentChecks: SubagentChecks<ClaudeCatalog> = {
  schema: subagentSchema,
  filesIn: (files, catalog) => ownersByFile(files)(catalog),
  check(files, catalog, source, show) {
    const owner = ownersByFile(files)(catalog).get(source.file);
    if (!owner) return [];
    const context = contextOf(files, owner, source);
    if (!isText(source)) return runRules([wrongEncoding], source.file, context);
    const findings = [
      ...copiedMistakesIn(files)(owner)(source).map((finding) => withoutRepeats(files, owner, finding)),
      ...runRules(OTHER_RULES, source.file, context),
      ...(owner.plugin ? [] : checkHooksAndServers(owner, context, show)),
    ];
    return isTemplate(source.file) ? findings.map((finding) => ({ ...finding, severity: 'info' })) : findings;
  },
};
