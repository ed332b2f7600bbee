import { groupBy } from '../../../base/collections';
import { replace, touches } from '../../../base/span';
import { defineRule } from '../../../lint/rule';
import { findVariables } from '../../common/placeholders';
import type { ClaudeContext } from './context';

export const pluginVariable = defineRule<ClaudeContext>({
  id: 'plugin-variable',
  severity: 'warning',
  target: 'claude-code',
  why: '`${CLAUDE_PLUGIN_ROOT}` and `${CLAUDE_PLUGIN_DATA}` are set only in plugins. Elsewhere they stay as written, and paths built on them lead nowhere.',
  check({ skill, entry, catalog, files, report }) {
    if (!catalog || entry.plugin || !skill.text.includes('${CLAUDE_PLUGIN_')) return;
    // Hooks get other variables than the body.
    const hooks = skill.frontmatter?.field('hooks');
    const variables = findVariables(skill.text).filter(
      ({ name, start }) => name.startsWith('CLAUDE_PLUGIN_') && !(hooks && touches(hooks, start)),
    );
    if (entry.level === 'workspace' && catalog.plugins.some(({ root }) => entry.file.startsWith(root + files.path.sep)))
      return;
    for (const [name, spans] of groupBy(variables, (variable) => variable.name)) {
      const edits = spans.map((span) => replace(span, '${CLAUDE_SKILL_DIR}'));
      const fixes = name === 'CLAUDE_PLUGIN_ROOT' ? [{ title: 'Change to ${CLAUDE_SKILL_DIR}', edits }] : [];
      report(
        spans[0]!,
        `This is not in a plugin, so \${${name}} stays as written. For the skill's own files use \${CLAUDE_SKILL_DIR}.`,
        { fixes },
      );
    }
  },
});
