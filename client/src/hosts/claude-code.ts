/** What the editor must know of Claude Code before the server has started. */
export const CLAUDE_CODE = {
  name: 'Claude Code',
  skillsFolder: '.claude/skills',
  uploadService: 'claude.ai',
  commandPatterns: ['**/.claude/commands/**/*.md'],
  /** Files that show that there is something to check, even without a skill. */
  componentSigns: ['.claude/agents/*.md', '.claude-plugin/plugin.json', '.claude-plugin/marketplace.json'],
  subagentPatterns: ['**/agents/**/*.md'],
  setupPatterns: [
    '**/{.claude/settings,.claude/settings.local,managed-settings,managed-settings.d/*,plugin,marketplace,hooks,.mcp}.json',
    '**/workflows/*.js',
  ],
};
