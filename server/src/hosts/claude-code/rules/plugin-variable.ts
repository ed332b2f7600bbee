import { groupBy } from '../../../base/collections';
import { replace, type Span, spanHolding, touches } from '../../../base/span';
import { isUsedOrShown } from '../../../lint/path-findings';
import { defineRule } from '../../../lint/rule';
import { findVariables } from '../../common/placeholders';
import type { ClaudeContext } from './context';

export const pluginVariable = defineRule<ClaudeContext>({
  id: 'plugin-variable',
  severity: 'warning',
  target: 'claude-code',
  why:
    '`${CLAUDE_PLUGIN_ROOT}` and `${CLAUDE_PLUGIN_DATA}` are replaced only in plugins. Elsewhere they stay ' +
    'as plain text, so paths that use them are not found.',
  check({ skill, entry, catalog, document, files, report }) {
    if (!catalog || entry.plugin || !skill.text.includes('${CLAUDE_PLUGIN_')) return;
    // The same file may be installed in this project and published in a plugin.
    if (catalog.publicationOf(entry.file)?.plugin) return;
    const grants = skill.frontmatter?.field('allowed-tools');
    const isNeeded = ({ start }: Span): boolean => {
      if (start < skill.bodyStart) return grants !== undefined && touches(grants, start);
      const path = spanHolding(document.paths, start);
      return path !== undefined && isUsedOrShown(files, document, path);
    };
    // A text may speak of the variable without building a path on it. Hooks get other variables than the body.
    const variables = findVariables(skill.text).filter(
      (each) => each.name.startsWith('CLAUDE_PLUGIN_') && isNeeded(each),
    );
    if (entry.level === 'workspace' && catalog.plugins.some(({ root }) => entry.file.startsWith(root + files.path.sep)))
      return;
    for (const [name, spans] of groupBy(variables, (variable) => variable.name)) {
      const edits = spans.map((span) => replace(span, '${CLAUDE_SKILL_DIR}'));
      // A command file has no folder of its own, and a skill's folder is no place for data.
      const canUseSkillFolder = name === 'CLAUDE_PLUGIN_ROOT' && entry.baseDir !== undefined;
      const advice = canUseSkillFolder
        ? "For the skill's own files, use ${CLAUDE_SKILL_DIR}."
        : 'Use a path in the project.';
      report(spans[0]!, `\${${name}} is not replaced, because this ${entry.kind} is not in a plugin. ${advice}`, {
        fixes: canUseSkillFolder ? [{ title: 'Change to ${CLAUDE_SKILL_DIR}', edits }] : [],
      });
    }
  },
});
