import { groupBy, uniqueBy } from '../../../base/collections';
import type { Finding } from '../../../base/finding';
import { spanAt } from '../../../base/span';
import type { ShowPath } from '../../../catalog/model';
import { hooksOfSkill } from '../../../components/hooks';
import { defineRule, type Rule, runRules } from '../../../lint/rule';
import { REFERENCE_RULES } from '../../../lint/rules';
import { linkAsText, linkAsTextMessage } from '../../../lint/rules/link-as-text';
import type { FileStore } from '../../../platform/file-store';
import type { ClaudeCatalog } from '../catalog/model';
import { fileOfProblem } from '../catalog/problems';
import { commandDocumentsOf, type Owner, ownersIn } from '../documents';
import { readSkill } from '../frontmatter';
import { paths } from '../paths';
import { hookProblems } from '../plugins/validation';
import { budgetProblems } from '../publishing/budget';
import { forgottenPlugins, unpublishedProblems } from '../publishing/unpublished';
import { accidentalArgument } from './accidental-argument';
import { agentWithoutFork } from './agent-without-fork';
import { aliasConflict } from './alias-conflict';
import { brokenHook } from './broken-hook';
import { brokenPlugin } from './broken-plugin';
import { commandInExample } from './command-in-example';
import { commandNotAllowed } from './command-not-allowed';
import type { ClaudeContext, HookContext, SetupContext, SubagentContext } from './context';
import { costlyCommand } from './costly-command';
import { deadMatcher } from './dead-matcher';
import { descriptionDropped, publishedOverBudget } from './description-dropped';
import { descriptionTooLong } from './description-too-long';
import { disabledPlugin } from './disabled-plugin';
import { droppedWorkflow } from './dropped-workflow';
import { failingCommand } from './failing-command';
import { forkAsksUser } from './fork-asks-user';
import { frontmatterCut } from './frontmatter-cut';
import { ignoredFile } from './ignored-file';
import { inactiveSkill } from './inactive-skill';
import { ineffectiveEntry } from './ineffective-entry';
import { ineffectiveGrant, ineffectiveSubagentTools } from './ineffective-grant';
import { invalidSettings } from './invalid-settings';
import { manifestSchema } from './manifest-schema';
import { misplacedManifest } from './misplaced-manifest';
import { misspeltName } from './misspelt-name';
import { misspeltTool } from './misspelt-tool';
import { nobodyCanInvoke } from './nobody-can-invoke';
import { pluginVariable } from './plugin-variable';
import { replacesCommand } from './replaces-command';
import { shadowedSkill } from './shadowed-skill';
import { skippedArgument } from './skipped-argument';
import { unguardedSideEffect } from './unguarded-side-effect';
import { unknownPreload, unknownSkill } from './unknown-skill';
import { unknownSubagent } from './unknown-subagent';
import { unportableName } from './unportable-name';
import { skillsLeftOut, unpublishedSkill } from './unpublished-skill';
import { unquotedPath } from './unquoted-path';
import { unsetInHook } from './unset-in-hook';
import { unsetVariable } from './unset-variable';

const HOOK_RULES: readonly Rule<HookContext>[] = [unsetInHook, unquotedPath, deadMatcher];

const SUBAGENT_RULES: readonly Rule<SubagentContext>[] = [unknownPreload, ineffectiveSubagentTools, misspeltTool];

const onHooksOfSkill = (rule: Rule<HookContext>): Rule<ClaudeContext> => ({
  ...rule,
  check: (context) => rule.check({ ...context, hookGroups: hooksOfSkill(context.skill), plugin: context.entry.plugin }),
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
  ...HOOK_RULES.map(onHooksOfSkill),
  ineffectiveGrant,
  unknownSkill,
  unknownSubagent,
  forkAsksUser,
  unportableName,
  unguardedSideEffect,
];

export const SETUP_RULES: readonly Rule<SetupContext>[] = [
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

/** Checks the hooks, MCP servers and subagents of a plugin or of the project. */
function checkOtherComponents(files: FileStore, owner: Owner, show: ShowPath): Finding[] {
  const { plugin, components } = owner;
  const ofCommands = commandDocumentsOf(files, owner).flatMap(({ document, hookGroups }) => {
    const context = { document, hookGroups, plugin, earlier: [], spell: paths.spell, files, show };
    return runRules([...REFERENCE_RULES, ...HOOK_RULES], document.origin.file, context);
  });
  const ofSubagents = components.subagentFiles().flatMap((file) => {
    const context = { ...owner, files, skill: readSkill(files.source(file)), toolKeys: ['tools', 'disallowedTools'] };
    return runRules(SUBAGENT_RULES, file, context);
  });
  return [...ofCommands, ...ofSubagents];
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
  ];
  const findings = [...groupBy(problems, fileOfProblem)].flatMap(([file, own]) =>
    runRules(SETUP_RULES, file, { problems: own, files }),
  );
  // A manifest that several marketplace entries share has been read once for each.
  return uniqueBy(
    [...findings, ...ownersIn(files, catalog).flatMap((owner) => checkOtherComponents(files, owner, show))],
    ({ file, span, message }) => `${file} ${span.start} ${message}`,
  );
}
