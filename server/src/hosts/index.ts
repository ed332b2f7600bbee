import { claudeCode } from './claude-code';
import { codex } from './codex';
import { copilot } from './copilot';
import { gemini } from './gemini';
import type { Agent, Host } from './host';
import { opencode } from './opencode';
import type { Route } from './route';
import { skillsCli } from './skills-cli';
import { spec } from './spec';

export { spec as PORTABLE_FORMAT, UPLOAD_SERVICE, VALIDATOR_ONLY_RULE } from './spec';

export const AGENTS: readonly [Agent, ...Agent[]] = [claudeCode, codex, copilot, gemini, opencode];

export const HOSTS: readonly Host[] = [...AGENTS, spec];

/** The route that installs skills for any agent, including one that has no installer. */
export const SHARED_ROUTE: Route = skillsCli;

export const ROUTES: readonly Route[] = [...AGENTS.flatMap(({ route }) => route ?? []), SHARED_ROUTE];

/** The agent that is assumed where neither the user nor the repository points to another. */
export const FALLBACK_AGENT: Agent = claudeCode;

// New skills and bundles use Claude Code's forms, which the other agents read too.
export { pluginFormat as PLUGIN_FORMAT } from './claude-code/plugins/format';
export { TEMPLATES } from './claude-code/templates';
export { uploadObstacles } from './spec/upload';
export { LOCK_FILE } from './skills-cli';
