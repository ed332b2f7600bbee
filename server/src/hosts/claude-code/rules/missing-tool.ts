import type { Fix } from '../../../base/finding';
import { around, lineAt, nextLineStart } from '../../../base/lines';
import { anyOf, sequence } from '../../../base/patterns';
import { insert, replace, type Span, spanOfMatch } from '../../../base/span';
import { isRecord } from '../../../base/values';
import { nearMiss, quoted } from '../../../base/wording';
import { defineRule, type Report } from '../../../lint/rule';
import { hasUsableFrontmatter, valueSpan } from '../../../lint/spans';
import { blockAt, closest } from '../../../markdown/blocks';
import type { Skill } from '../../../skill/skill';
import { codeBlockAt, structureOf } from '../../../skill/structure';
import { isKnownTool, TOOLS } from '../facts';
import { subagentTools, type SubagentTools } from '../subagent';
import type { SubagentContext } from './context';

const nameOf = (rule: string): string => rule.split('(', 1)[0]!;

/** A name in the style of Claude Code's tools may be one that is newer than our list. */
const mayBeTool = (name: string): boolean => /^(?:mcp__|(?!All$|None$|Inherit$)[A-Z]\w+$)/.test(name);

/** Why the subagent has no tool at all, and what to do about it. */
function whyNoTools({ values }: Skill, { allowed, disallowed }: SubagentTools): string | undefined {
  if (!allowed) return undefined;
  if (isRecord(values.tools)) return '"tools" is a map. Write a list, such as "Read, Grep".';
  if (allowed.length === 0) return '"tools" is empty. Remove the key to give it all tools.';
  if (allowed.every((tool) => disallowed.includes(tool)))
    return '"disallowedTools" removes everything that "tools" lists.';
  // `misspelt-tool` reports a name such as `read`.
  const names = allowed.map(nameOf);
  if (names.some((name) => mayBeTool(name) || nearMiss(name, TOOLS))) return undefined;
  return (
    `there is no tool ${quoted(names[0]!)}. Use names such as Read and Bash, or remove the key to give it ` +
    'all tools.'
  );
}

function reportNoTools(skill: Skill, cause: string, report: Report): void {
  const { tools } = skill.values;
  const field = skill.frontmatter!.field('tools');
  const line = field && { start: lineAt(skill.text, field.start).start, end: nextLineStart(skill.text, field.end) };
  report(valueSpan(skill, 'tools'), `The subagent gets no tools, because ${cause}`, {
    // An empty list is how one asks for a subagent without tools.
    severity: Array.isArray(tools) && tools.length === 0 ? 'info' : undefined,
    fixes: line && [{ title: 'Remove "tools" to allow all tools', edits: [replace(line, '')] }],
  });
}

const PROGRAM = anyOf([
  /git|gh|np[mx]|pnpm|yarn|bun|node|deno|python3?|uvx?|pip|pytest|ruff|go|cargo|make|mvn|gradle|dotnet|swift|xcodebuild/,
  /docker|kubectl|terraform|curl|jq|bash|sh|tsc|eslint/,
]);
const COMMAND = new RegExp(
  String.raw`((?:(?:${PROGRAM.source})\b(?![./-])|(?:\.|\$\{\w+\})\/\S+\.(?:sh|py)\b)[^\x60\n]*)`,
);

/** A sentence that tells the subagent to do something. Group 1 is what is reported. */
interface Instruction {
  readonly pattern: RegExp;
  /** The tools of which it needs one. */
  readonly needs: (written: string) => readonly string[];
}

const SHELLS = ['Bash', 'PowerShell'];

/** The other tools with which the model can do the same. */
const STAND_INS: Partial<Record<string, string[]>> = {
  Agent: ['Task'],
  Task: ['Agent'],
  Bash: SHELLS,
  Glob: SHELLS,
  Grep: SHELLS,
  Read: SHELLS,
  Edit: ['Write', 'MultiEdit'],
};

const INSTRUCTIONS: readonly Instruction[] = [
  // Run `git diff`, or: Use `git diff` to
  {
    pattern: sequence([/\b(?:[Rr]un|[Ee]xecute|[Uu]se(?= `[^`\n]*` to ))\**:? `/, COMMAND, /`/], 'dg'),
    needs: () => SHELLS,
  },
  // "Run the tests:", and then a shell fence
  {
    pattern: sequence(
      [/\b(?:[Rr]un|[Ee]xecute)\b[^\n.]{0,100}:\**\s+/, /```(?:bash|sh|shell)\s+(?:#.*\n\s*){0,3}/, COMMAND],
      'dg',
    ),
    needs: () => SHELLS,
  },
  // Use the WebFetch tool, or: Use WebFetch to
  {
    pattern: /\b(?:[Uu]se|[Cc]all|[Ii]nvoke) (?:the )?[`*]*([A-Z]\w+)[`*]* (?:tool\b(?! or| with:)|to )/dg,
    // Listing `AskUserQuestion` would not help, as no subagent gets it.
    needs: (tool) => (TOOLS.includes(tool) && tool !== 'AskUserQuestion' ? [tool, ...(STAND_INS[tool] ?? [])] : []),
  },
  // Write the report to `review.md`
  {
    pattern: /\b(?:[Ww]rite|[Ss]ave) (?:[\w-]+ ){0,4}to:? `([^`\s]+\.\w+)`/dg,
    needs: () => ['Write', 'Edit', ...SHELLS],
  },
];

/** What may stand between the start of a sentence and the verb of an order. */
const OPENS_ORDER =
  /(?:^[\s>]*(?:(?:[-*+]|\d+[.)]) )?|[.!:]\** )\**(?:(?:first|then|next|now|finally|always|you must|you should),? )?\**$/i;

/** The step is somebody else's, is optional, or is ruled out. */
const NOT_ITS_OWN =
  /\b(?:users?|caller|parent|orchestrator|recommend\w*|suggest\w*|tell|if available|otherwise|not|never|cannot|no)\b|n't\b/i;

const FOR_THE_USER = /\b(?:users?|caller) (?:to|should|must)\W*$/i;

/** Sections whose steps are samples, or advice for the subagent to pass on. */
const SAMPLE_SECTION =
  /example|output|format|template|recommend|next steps|remediation|troubleshoot|practices|pitfalls|\bfix/i;

function isOrder(skill: Skill, match: Span): boolean {
  const { before, after } = around(skill.text, { start: match.start, end: match.start });
  if (!OPENS_ORDER.test(before) || NOT_ITS_OWN.test(before + after.split(/[.!] /, 1)[0]!)) return false;
  const { sections, blocks } = structureOf(skill);
  const list = closest(blockAt(blocks, match.start), 'list');
  // As in "Remind the user to:".
  if (list && FOR_THE_USER.test(skill.text.slice(Math.max(0, list.start - 80), list.start))) return false;
  const section = blockAt(sections, match.start);
  return !codeBlockAt(skill, match.start) && !SAMPLE_SECTION.test(section?.title ?? '');
}

function addTool({ frontmatter }: Skill, tool: string): Fix[] {
  const field = frontmatter!.field('tools');
  // Only a list on one line, in plain words, is sure to stay valid.
  if (!field || !/^\[?\w[^\n#"']*$/.test(field.raw)) return [];
  const end = field.valueSpan.end - Number(field.raw.endsWith(']'));
  return [{ title: `Add ${tool} to "tools"`, edits: [insert(end, `, ${tool}`)] }];
}

function reportInstructions(skill: Skill, { allowed, disallowed }: SubagentTools, report: Report): void {
  if (!allowed && disallowed.length === 0) return;
  // Without `tools` it has all that exist on every system.
  const names = allowed?.map(nameOf) ?? TOOLS.filter((tool) => tool !== 'PowerShell');
  const has = (tool: string): boolean => !disallowed.includes(tool) && names.includes(tool);
  const reported = new Set<string>();
  for (const { pattern, needs } of INSTRUCTIONS)
    for (const match of skill.body.matchAll(pattern)) {
      const written = match[1]!.trimEnd();
      const tools = needs(written);
      const [tool] = tools;
      if (!tool || reported.has(tool) || tools.some(has) || !isOrder(skill, spanOfMatch(match, skill.bodyStart)))
        continue;
      reported.add(tool);
      const start = skill.bodyStart + match.indices![1]![0];
      const isDisallowed = disallowed.includes(tool);
      const purpose = written === tool ? 'is told to use' : `needs for ${quoted(written, 40)}`;
      const advice = isDisallowed ? 'Remove it from "disallowedTools"' : 'Add it to "tools"';
      report(
        { start, end: start + written.length },
        `The subagent does not have the ${tool} tool, which it ${purpose}. ${advice}, or change this step.`,
        {
          fixes: isDisallowed ? [] : addTool(skill, tool),
        },
      );
    }
}

export const missingTool = defineRule<SubagentContext>({
  id: 'missing-tool',
  severity: 'warning',
  target: 'claude-code',
  why: 'A subagent can use only the tools in its `tools` field, so it cannot follow a step that needs another one.',
  check({ skill, report }) {
    if (!hasUsableFrontmatter(skill)) return;
    const tools = subagentTools(skill.values);
    const cause = whyNoTools(skill, tools);
    if (cause) reportNoTools(skill, cause, report);
    // A misspelled name may be the very tool that seems to be missing.
    const hasTypo = tools.allowed?.map(nameOf).some((name) => !isKnownTool(name) && nearMiss(name, TOOLS));
    if (!hasTypo && (!cause || tools.allowed?.length === 0)) reportInstructions(skill, tools, report);
  },
});
