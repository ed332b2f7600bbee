import type { ValidateFunction } from 'ajv';

/** Written by the build from `schemas/`, since compiling them at start-up would cost more than a check. */
export const claudeCodeSkill: ValidateFunction;
export const claudeCodeSubagent: ValidateFunction;
export const specSkill: ValidateFunction;
export const plugin: ValidateFunction;
export const marketplace: ValidateFunction;
export const codexPlugin: ValidateFunction;
export const codexMarketplace: ValidateFunction;
export const copilotPlugin: ValidateFunction;
export const copilotMarketplace: ValidateFunction;
export const geminiExtension: ValidateFunction;
export const agentPlugin: ValidateFunction;
export const claudeSettings: ValidateFunction;
export const evalCases: ValidateFunction;
export const config: ValidateFunction;

export const hookEvents: ValidateFunction;
export const mcpServer: ValidateFunction;
