// All that a user can do. The command line and the language server call these, and only parse and print.

// Projects
export { type Agent } from './hosts/host';
export { FALLBACK_AGENT, HOSTS, UPLOAD_SERVICE } from './hosts';
export type { SkillEntry } from './catalog/model';
export { SKILL_FILE } from './skill/skill';
export { skillInFolder, skillNamed } from './catalog/names';
export { usableSettings } from './workspace/config';
export { type OpenOptions, openProject } from './workspace/open';
export type { AgentView, Project } from './workspace/project';
export { editorViewOf, onlyPublishes, readerOf, shownView, skillEntryAt } from './workspace/views';
export { watchesOf } from './workspace/watching';
export { Workspace } from './workspace/workspace';

// Check
export { filesToCheck } from './workspace/file-kinds';
export { checkAndRelease, findingsOf } from './workspace/findings';
export { baselinePlan, checkFiles, writeBaseline } from './features/check/check';
export { type FixPlan, planFixes } from './features/check/fix';
export type { CheckReport } from './workspace/report';
export { ruleHelp, rulesPage, withExample } from './features/check/rule-pages';
export type { RuleFacts } from './lint/rule';
export { BASELINE_FILE } from './workspace/baseline';
export { ruleNamed, RULES } from './workspace/rules';

// Diff
export type { BehaviorChange } from './features/diff/behavior';
export { type Budget, type RevisionComparison, compareWithRevision, type SkillChange } from './features/diff/compare';
export type { RouteChange } from './features/diff/routes';
export type { VersionChange } from './features/diff/versions';

// Install routes
export { installsOf, publishesAnything } from './features/installs/installs';

// Tree
export { sidebarTreeOf, treeOf } from './features/tree/tree';

// Preview
export type { Refusal } from './catalog/invocation';
export {
  costSummaryOf,
  invocationPreview,
  previewWithOutput,
  readableEntry,
  resolveTyped,
} from './features/preview/invocation';
export { previewInEditor, runInEditor } from './features/preview/editor';
export { listedSkills, listedSubagents, listingPreview, startUpPreview } from './features/preview/listing';
export { agentPreview } from './features/preview/outheis';

// Editing
export { pickedSplitPlan, splitOutline, splitPlan } from './features/editing/split';
export { type CodeAction, codeActionsAt, FIX_ALL_KIND } from './features/editing/code-actions';
export { completionsAt } from './features/editing/completion';
export { inlayHintsIn } from './features/editing/inlay-hints';
export { hoverAt } from './features/editing/hover';
export { documentLinks } from './features/editing/links';
export { silencing } from './features/editing/suppression';
export type { Change } from './features/editing/workspace-edit';

// Navigation
export { changesFrom, editsForMoves, type FileEdit, type Move, moverOf } from './features/navigation/moves';
export { renameStartAt, renameSymbol } from './features/navigation/rename';
export { stalePathFixes } from './features/navigation/stale-paths';
export {
  callNamesOf,
  declarationOf,
  declaredIn,
  definitionAt,
  symbolAt,
  usesOf,
  workspaceSymbols,
} from './features/navigation/symbols';

// Changes
export { hasBackups, listBackups, restorePlan } from './features/changes/backups';
export { diffOfPlan, reviewOf } from './features/changes/diffs';
export { applyPlan, effectiveSteps, type Plan, recoverChanges, replacesSomething } from './features/changes/plans';

// Sharing
export { bundlePlan } from './features/sharing/bundle';
export { diffOfCopies } from './features/sharing/comparison';
export { driftOf, syncPlan } from './features/sharing/drift';
export { newSkillPlan, transferPlan } from './features/sharing/place';
export { checkName, checkTypedName } from './features/sharing/place';

// Evals
export { isUnfinished } from './cases/case';
export { loginSettings } from './features/evals/agent';
export { pluginEvalPlan } from './features/evals/plugin-eval/writing';
export { quietingPlan } from './features/evals/quieting';
export { type UsageOptions, usageOf } from './features/evals/usage';
export { tryPrompt } from './features/evals/trial';
export { descriptionPlan } from './features/evals/tune/descriptions';
export { TuningStopped } from './features/evals/tune/measuring';
export { tuningReport } from './features/evals/tune/report';
export { estimateOf, planTuning, tune, type TuningPlan } from './features/evals/tune/tuning';
export { levelOf, verdictSentence, whyNotGraded } from './features/evals/verdict';
export { type AgentOptions, modelAsker } from './features/evals/agent';
export { type CasesUpdate } from './features/evals/case-writing';
export {
  addCases,
  hasAnyCases,
  hasAnyResults,
  initCases,
  listCases,
  saveDrafts,
  skillsWithCases,
} from './features/evals/cases';
export { compareResults, comparisonText } from './features/evals/compare';
export { exportEvals } from './features/evals/export';
export type { Run } from './features/evals/grade';
export {
  casesCutShort,
  configuredCommand,
  planRuns,
  privateFilesNote,
  RUN_DEFAULTS,
  type RunOptions,
} from './features/evals/plan';
export { htmlComparison, htmlReport, junitReport, type LinkOf } from './features/evals/report';
export { activationTable, isIncomplete, levelsOf, type Results, runsByCase, showTally } from './features/evals/results';
export { runPlans } from './features/evals/runner';
export { remoteTraceOf } from './features/evals/services/access';
export { latestPair, latestResults, readResults, saveResults } from './features/evals/store';
export { gradeTraces, recentTurns, summaryOfTurn, tracesOf } from './features/evals/turns';
export { traceText } from './traces/text';
export type { SourcedTrace } from './traces/trace';

// Distill
export { distillationPlan, generalised, proposalsFrom } from './features/distill/distillation';
