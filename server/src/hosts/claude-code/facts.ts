import { wordList } from '../../base/patterns';

/** Facts about Claude Code. docs/claude-code.md says which were measured and which come from its documentation. */
export const HOST_VERSION = '2.1.358';

export const HOST = {
  descriptionChars: 1536,
  fallbackDescriptionChars: 100,
  budgetFraction: 0.01,
  /** How much of the listing's budget the bundled skills use. They come before all other skills. */
  bundledSkillChars: 6315,
  workflowBytes: 512 * 1024,
  tokensKeptByCompaction: 5000,
  defaultEffort: 'medium',
  largeWindow: 1_000_000,
  smallWindow: 200_000,
} as const;

export const BUILT_IN_COMMANDS = wordList(`
  compact clear goal usage context doctor agents color config output-style effort fast focus init mcp model rename
  security-review insights recap reload-skills reload-plugins help
  auto-mode-setup autocompact heapdump list-agents team-onboarding`);

export const BUNDLED_SKILLS = wordList(`
  code-review loop deep-research dataviz update-config verify debug simplify batch run claude-api
  fewer-permission-prompts keybindings-help workflow-authoring run-skill-generator plugin-authoring`);

/** A project cannot have a skill of these names, in any letter case. Other levels can. */
export const RESERVED_IN_PROJECTS = wordList('claude-api workflow-authoring anthropic-skills');

/** This list grows with each release, so a name that is missing from it is never an error. */
export const TOOLS = wordList(`
  Agent Artifact AskUserQuestion Bash CronCreate CronDelete CronList Edit EndConversation EnterPlanMode EnterWorktree
  ExitPlanMode ExitWorktree Glob Grep ListAgents ListMcpResourcesTool LSP Monitor NotebookEdit PowerShell
  PushNotification Read ReadMcpResourceTool RemoteTrigger ReportFindings ScheduleWakeup SendMessage SendUserFile
  ShareOnboardingGuide Skill Task TaskCreate TaskGet TaskList TaskOutput TaskStop TaskUpdate TodoWrite ToolSearch
  WaitForMcpServers WebFetch WebSearch Workflow Write`);

export const BUILT_IN_AGENTS = ['Explore', 'Plan', 'general-purpose'] as const;

/** Tools of earlier releases. These names are not typos. */
const FORMER_TOOLS = [
  'LS',
  'MultiEdit',
  'NotebookRead',
  'TodoRead',
  'BashOutput',
  'KillShell',
  'KillBash',
  'SlashCommand',
];

export const isKnownTool = (name: string): boolean => TOOLS.includes(name) || FORMER_TOOLS.includes(name);
