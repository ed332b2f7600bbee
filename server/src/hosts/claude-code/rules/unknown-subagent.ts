import { groupBy } from '../../../base/collections';
import { replace, type Span } from '../../../base/span';
import { asString } from '../../../base/values';
import { nearMiss } from '../../../base/wording';
import { bareName, isLikelyName, isRelatedName, nearestName, prefixOf } from '../../../catalog/names';
import { defineRule } from '../../../lint/rule';
import { valueSpan } from '../../../lint/spans';
import { blockAt } from '../../../markdown/blocks';
import type { FileStore } from '../../../platform/file-store';
import { classify } from '../../../references/classify';
import { namesInBody } from '../../../references/markdown';
import { widestCatalog } from '../../../references/resolve';
import type { Skill } from '../../../skill/skill';
import { structureOf } from '../../../skill/structure';
import { agentNames } from '../catalog/visibility';
import { BUILT_IN_AGENTS } from '../facts';
import type { ClaudeContext } from './context';
import { isNotCheckedOut } from './unknown-skill';

/** Further built-in subagents, and placeholders for any name. */
const NOT_REPORTED =
  /^(?:claude|claude-code-guide|statusline-setup|Bash|fork|string|name|type|agent|(?:my|your|custom|some|example)-.*|.*[-_](?:name|type)|[A-Z_]+)$/;

/** A repository may keep subagents for another agent, as in `.cursor/agents`, or for users to copy along with its skills. */
function hasSubagentFile(files: FileStore, repository: string, name: string): boolean {
  const otherAgents = files
    .list(repository)
    .map((each) => each.name)
    .filter((each) => each.startsWith('.') && each !== '.claude');
  return ['', ...otherAgents].some(
    (folder) => files.kind(files.path.join(repository, folder, 'agents', `${name}.md`)) === 'file',
  );
}

/** Other agents have a `subagent_type` too, and subagents of their own. */
function isForOtherAgent(skill: Skill, { start }: Span): boolean {
  const section = blockAt(structureOf(skill).sections, start);
  const passage = skill.text.slice(Math.min(section?.start ?? start, Math.max(skill.bodyStart, start - 600)), start);
  return /\b(?:OpenCode|Cursor|Copilot|Droid)\b/.test(passage);
}

export const unknownSubagent = defineRule<ClaudeContext>({
  id: 'unknown-subagent',
  severity: 'warning',
  target: 'claude-code',
  why:
    "A subagent is called by its `name`, and a plugin's subagent only as `plugin:name`, even from the same plugin. " +
    'With an unknown `agent`, a skill silently runs in the general-purpose subagent, with every tool.',
  check({ skill, entry, catalog, publication, document, files, report }) {
    const agent = skill.forks ? asString(skill.values.agent) : undefined;
    const inBody = namesInBody(skill).filter(
      (each) => each.kind === 'subagent' && classify(files, document, each).use === 'instruction',
    );
    // A typo in the name of a built-in `agent` has a rule of its own.
    const inField = agent && !nearMiss(agent, BUILT_IN_AGENTS) ? [{ ...valueSpan(skill, 'agent'), name: agent }] : [];
    if (!catalog || inField.length + inBody.length === 0) return;

    const all = widestCatalog({ catalog, publication });
    const subagents = all.subagents();
    const names = agentNames(all);
    const isOwn = (name: string): boolean => prefixOf(name) === entry.plugin?.name;
    for (const [name, spans] of groupBy([...inField, ...inBody], (each) => each.name)) {
      const prefix = prefixOf(name);
      const sameName = subagents
        .filter((each) => [bareName(each.name), files.path.basename(each.file, '.md')].includes(bareName(name)))
        .map((each) => each.name);
      const isForeign =
        prefix !== undefined &&
        !all.plugins.some((plugin) => plugin.name === prefix && !isNotCheckedOut(files, plugin)) &&
        !sameName.some(isOwn);
      // Claude Code takes the name of a built-in subagent in any letter case.
      const isBuiltIn = BUILT_IN_AGENTS.some((each) => each.toLowerCase() === name.toLowerCase());
      const isWrittenBySkill = skill.body.includes(`.claude/agents/${name}.md`) && sameName.length > 0;
      if (names.includes(name) || isBuiltIn || isWrittenBySkill || isForeign || NOT_REPORTED.test(name)) continue;
      // If the plugin has the file, a finding on its manifest says why it does not load.
      const hasFile = (): boolean =>
        entry.plugin && isOwn(name)
          ? hasSubagentFile(files, entry.plugin.root, bareName(name))
          : hasSubagentFile(files, publication?.repository ?? catalog.setup.project, name);
      if (sameName.length === 0 && hasFile()) continue;
      const isRelated = (other: string): boolean => isRelatedName(name, other, entry.plugin?.name);
      const meant = sameName.find(isOwn) ?? sameName.find(isRelated) ?? nearestName(name, names.filter(isRelated));
      const effect =
        spans[0] === inField[0] ? 'the skill runs in the general-purpose subagent, with every tool' : 'the call fails';
      const isMisspelling = sameName.length > 0 || nearMiss(name, names) !== undefined;
      const isGuess = spans[0] !== inField[0] && !isMisspelling && isForOtherAgent(skill, spans[0]!);
      report(
        spans[0]!,
        `There is no subagent "${name}", so ${effect}. ${meant ? `Did you mean "${meant}"?` : 'Add it to agents/, or use an existing one.'}`,
        {
          severity: isGuess ? 'info' : undefined,
          fixes: meant
            ? [
                {
                  title: `Change to "${meant}"`,
                  likely: isLikelyName(name, meant, names),
                  edits: spans.map((span) => replace(span, meant)),
                },
              ]
            : [],
        },
      );
    }
  },
});
