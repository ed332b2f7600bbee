import { groupBy, uniqueBy } from '../../../base/collections';
import type { Finding } from '../../../base/finding';
import { spanAt } from '../../../base/span';
import type { ShowPath } from '../../../catalog/model';
import { hooksOfSkill, type Server, serversAt } from '../../../components/hooks';
import { defineRule, type Rule, type RuleFacts, runRules } from '../../../lint/rule';
import { REFERENCE_RULES } from '../../../lint/rules';
import { linkAsText, linkAsTextMessage } from '../../../lint/rules/link-as-text';
import type { FileStore } from '../../../platform/file-store';
import type { JsonPart } from '../../../platform/json-file';
import type { ClaudeCatalog } from '../catalog/model';
import { fileOfProblem } from '../catalog/problems';
import { commandDocumentsOf, type Owner, ownersIn, projectServersOf } from '../documents';
import { paths } from '../paths';
import { hookProblems } from '../plugins/validation';
import { budgetProblems } from '../publishing/budget';
import { unlistedFiles } from '../publishing/unlisted-files';
import { forgottenPlugins, unpublishedProblems } from '../publishing/unpublished';
import { accidentalArgument } from './accidental-argument';
import { agentWithoutFork } from './agent-without-fork';
import { aliasConflict } from './alias-conflict';
import { brokenHook } from './broken-hook';
import { brokenPlugin } from './broken-plugin';
import { brokenServer } from './broken-server';
import { commandInExample } from './command-in-example';
import { commandNotAllowed } from './command-not-allowed';
import type { ClaudeContext, HookContext, SetupContext } from './context';
import { costlyCommand } from './costly-command';
import { descriptionDropped, publishedOverBudget } from './description-dropped';
import { descriptionTooLong } from './description-too-long';
import { disabledPlugin } from './disabled-plugin';
import { droppedWorkflow } from './dropped-workflow';
import { failingCommand } from './failing-command';
import { forkAsksUser } from './fork-asks-user';
import { frontmatterCut } from './frontmatter-cut';
import { HOOK_RULES } from './hook-rules';
import { ignoredFile } from './ignored-file';
import { inactiveSkill } from './inactive-skill';
import { ineffectiveEntry } from './ineffective-entry';
import { ineffectiveGrant } from './ineffective-grant';
import { invalidSettings } from './invalid-settings';
import { manifestSchema } from './manifest-schema';
import { misplacedManifest } from './misplaced-manifest';
import { misspeltName } from './misspelt-name';
import { misspeltTool } from './misspelt-tool';
import { nobodyCanInvoke } from './nobody-can-invoke';
import { pluginVariable } from './plugin-variable';
import { replacesCommand } from './replaces-command';
import { searchesPluginCache } from './searches-plugin-cache';
import { serverFolder } from './server-folder';
import { shadowedSkill } from './shadowed-skill';
import { skippedArgument } from './skipped-argument';
import { formerPrefix, staleRelatedSkill } from './stale-skill-name';
import { SUBAGENT_RULES } from './subagent-checks';
import { unguardedSideEffect } from './unguarded-side-effect';
import { unknownSkill } from './unknown-skill';
import { unknownSubagent } from './unknown-subagent';
import { unportableName } from './unportable-name';
import { skillsLeftOut, unpublishedSkill } from './unpublished-skill';
import { unsetVariable } from './unset-variable';

const onHooksOfSkill = (rule: Rule<HookContext>): Rule<ClaudeContext> => ({
  ...rule,
  check(context) {
    const hookGroups = hooksOfSkill(context.skill);
    if (hookGroups.length > 0) rule.check({ ...context, hookGroups, plugin: context.entry.plugin });
  },
});

const textLinkInSkills = defineRule<SetupContext>({
  ...linkAsText,
  check({ problems, files, report }) {
    for (const { file, target } of problems.filter((problem) => problem.kind === 'link-as-text'))
      report(spanAt(0, target.length), linkAsTextMessage(files.path.basename(file), target));
  },
});

export const SKILL_RULES: readonly Rule<ClaudeContext>[] = [
  frontmatterCut,
  misspeltTool,
  misspeltName,
  agentWithoutFork,
  nobodyCanInvoke,
  descriptionTooLong,
  descriptionDropped,
  shadowedSkill,
  replacesCommand,
  aliasConflict,
  ignoredFile,
  inactiveSkill,
  unpublishedSkill,
  accidentalArgument,
  skippedArgument,
  commandInExample,
  commandNotAllowed,
  costlyCommand,
  failingCommand,
  pluginVariable,
  unsetVariable,
  searchesPluginCache,
  ...HOOK_RULES.map(onHooksOfSkill),
  ineffectiveGrant,
  unknownSkill,
  staleRelatedSkill,
  formerPrefix,
  unknownSubagent,
  forkAsksUser,
  unportableName,
  unguardedSideEffect,
];

const PROBLEM_RULES: readonly Rule<SetupContext>[] = [
  invalidSettings,
  brokenPlugin,
  brokenHook,
  droppedWorkflow,
  ineffectiveEntry,
  misplacedManifest,
  manifestSchema,
  disabledPlugin,
  publishedOverBudget,
  skillsLeftOut,
  textLinkInSkills,
];

export const SETUP_RULES: readonly RuleFacts[] = [...PROBLEM_RULES, brokenServer, ...SUBAGENT_RULES];

function checkServers(files: FileStore, catalog: ClaudeCatalog, owners: readonly Owner[]): Finding[] {
  // A wrong server in a manifest can break the whole plugin, which is reported already.
  const isInBrokenManifest = ({ json, at }: JsonPart): boolean =>
    catalog.problems.some(
      (problem) =>
        problem.kind === 'wrong-manifest' &&
        problem.json.file === json.file &&
        at.every((step, index) => step === problem.violation.path[index]),
    );
  return owners.flatMap(({ plugin, components }) => {
    const parts = (plugin ? components.servers : projectServersOf(files, catalog)).filter(
      (part) => !isInBrokenManifest(part),
    );
    const serversIn = ({ json, at, value }: JsonPart): Server[] => serversAt(value, at, json.locate);
    const allServers = plugin ? parts.flatMap(serversIn) : [];
    return parts.flatMap((part) => {
      const { file } = part.json;
      const context = { servers: serversIn(part), allServers, text: files.source(file).text, plugin, files };
      return runRules([brokenServer, serverFolder], file, context);
    });
  });
}

/** Checks the commands that hooks and MCP servers run, for a plugin or of the project. */
function checkCommands(files: FileStore, owner: Owner, show: ShowPath): Finding[] {
  const { plugin } = owner;
  return commandDocumentsOf(files, owner).flatMap(({ document, hookGroups }) => {
    const context = { document, hookGroups, plugin, earlier: [], spell: paths.spell, files, show };
    return runRules([...REFERENCE_RULES, ...HOOK_RULES], document.origin.file, context);
  });
}

export function checkSetup(files: FileStore, catalog: ClaudeCatalog, show: ShowPath): Finding[] {
  // What the host does with a settings file that has a wrong hook was not measured, so only the hook counts as lost.
  const ofSettings = catalog.settings.hooks
    .flatMap(hookProblems)
    .map((problem) => ({ ...problem, loss: 'value' as const }));
  const problems = [
    ...catalog.problems,
    ...ofSettings,
    ...budgetProblems(catalog),
    ...unpublishedProblems(files, catalog),
    ...forgottenPlugins(files, catalog),
    ...unlistedFiles(files, catalog),
  ];
  const findings = [...groupBy(problems, fileOfProblem)].flatMap(([file, own]) =>
    runRules(PROBLEM_RULES, file, { problems: own, files }),
  );
  const owners = ownersIn(files, catalog);
  // A manifest that several marketplace entries share has been read once for each.
  return uniqueBy(
    [
      ...findings,
      ...checkServers(files, catalog, owners),
      ...owners.flatMap((owner) => checkCommands(files, owner, show)),
    ],
    ({ file, span, message }) => `${file} ${span.start} ${message}`,
  );
}
